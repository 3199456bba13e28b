//! Packs in "My levels", Next, and dropping files on the window.

use std::sync::Arc;

use bb_engine::files::{Dropped, Folder, Memory};
use hbf::level::Pack;
use hbf::screens::LevelSelect;

use super::*;
use crate::command_line::Desk;
use crate::packs::{walk, zip};

fn dropped(name: &str, bytes: impl Into<Vec<u8>>) -> [Dropped; 1] {
    [Dropped { path: name.into(), files: Arc::new(Memory::default().with(name, bytes)) }]
}

/// A pack of walks, each with its file's name and its length.
fn hills(levels: &[(&str, usize)]) -> [Dropped; 1] {
    let names = Vec::from_iter(levels.iter().map(|level| level.0));
    let manifest = format!(
        "name = 'Three hills'\nauthor = 'Ada'\nversion = 2\ndescription = 'Up, over and down.'\nlevels = {names:?}"
    );
    let texts = Vec::from_iter(levels.iter().map(|level| walk(level.1)));
    let files = names.into_iter().zip(texts.iter().map(String::as_str));
    dropped("download.zip", zip(&Vec::from_iter(files.chain([("pack.toml", &*manifest)]))))
}

impl Player {
    /// Wins the level that is opening by holding right, and gives its name.
    fn walk(&mut self) -> String {
        self.reach(Screen::Playing).down(Right).reach(Screen::Complete).up(Right);
        self.run().unwrap().level.about.name.clone()
    }

    /// The levels won in the pack under the cursor.
    fn won(&mut self, shot: &str) -> usize {
        let tally = |player: &Self| player.top().and_then(LevelSelect::tally);
        self.reach(Screen::MyLevels).wait(15).look(shot);
        self.until(|player| tally(player).is_some()).look(shot);
        tally(self).unwrap().won
    }
}

#[test]
fn my_levels_puts_3_before_10_and_next_passes_over_what_is_broken() {
    let text = walk(2);
    let names = ["levels/Hill 10.txt", "levels/hill 3.txt", "levels/hill 20.txt"];
    let files = names.map(|name| (name, &*text));
    let mut player = Player::new(&[&files[..], &[("levels/hill 4.txt", "?")]].concat());
    player.tap(&MY_LEVELS);
    let played = [(); 4].map(|()| player.tap(&[Enter]).walk());
    assert_eq!(played, ["Hill 3", "Hill 10", "Hill 20", "Hill 20"]);
    player.tap(&[Escape, Enter]).reach(Screen::MyLevels);
    assert_eq!(player.tap(&[Enter]).walk(), "Hill 20");
}

#[test]
fn a_dropped_pack_is_played_through_and_its_records_last_where_its_levels_do() {
    let mut player = Player::new(&[("levels/alone.txt", WALK)]);
    player.tap(&[Enter]).reach(Screen::Playing);
    assert_eq!(
        player.bring(&hills(&[("up.txt", 2), ("over.txt", 3), ("down.txt", 4)])).won("pack-new"),
        0
    );
    player.tap(&[Enter]).wait(15).look("pack-open");
    assert_eq!([(); 3].map(|()| player.tap(&[Enter]).walk()), ["Up", "Over", "Down"]);
    player.see(Screen::Complete, "pack-last").tap(&[Enter]).see(Screen::MyLevels, "pack-records");
    assert_eq!(player.tap(&[Escape]).won("pack-won"), 3);

    // One is new, one is as it was, one is edited and one is renamed.
    let second = hills(&[("new.txt", 9), ("up.txt", 2), ("over.txt", 8), ("last.txt", 4)]);
    assert_eq!(player.start_again().bring(&second).won("pack-second"), 2);
    assert_eq!(std::fs::read_dir(player.home.path().join("levels")).unwrap().count(), 2);
}

#[test]
fn a_drop_that_is_refused_says_why_and_leaves_the_game_as_it_was() {
    for (drop, why) in [
        (dropped("a.zip", zip(&[("../pack.toml", "")])), "is a path outside it"),
        (dropped("a.txt", "@?"), "a.txt:1: "),
        (dropped("cat.png", "x"), "a level is a Tiled map"),
    ] {
        let mut player = Player::new(&[]);
        player.bring(&drop).wait(20).look("drop-refused");
        assert!(player.notice().unwrap().contains(why), "{:?}", player.notice());
        assert!(player.screen() == Screen::Title && !player.home.path().join("levels").exists());
    }
}

#[test]
fn continue_goes_on_in_the_level_of_a_zip_that_was_left() {
    let mut player = Player::new(&[]);
    player.bring(&hills(&[("up.txt", 2), ("over.txt", 9), ("down.txt", 4)]));
    player.tap(&[Enter, Down, Enter]).reach(Screen::Playing).down(Right).wait(20).up(Right);
    let hash = player.play().state_hash();
    player.start_again().tap(&[Enter]).reach(Screen::Waiting);
    assert_eq!(player.play().state_hash(), hash);
    assert_eq!([player.tap(&[Right]).walk(), player.tap(&[Enter]).walk()], ["Over", "Down"]);
}

#[test]
fn my_levels_offers_every_level_of_an_ldtk_project() {
    let desk = Desk::new();
    desk.two_level_project("w.ldtk");
    let mut player = Player::new(&[]);
    player.bring(&[Dropped::on_disk(desk.at("w.ldtk"))]).tap(&[Enter, Down, Enter]);
    assert_eq!(player.reach(Screen::Playing).run().unwrap().level.about.name, "Deep end");

    let mut player = Player::new(&[("levels/w.ldtk", &desk.read("w.ldtk"))]);
    desk.ok(&format!("convert a.txt -o {}", player.home.path().join("levels/x.ldtk").display()));
    player.tap(&MY_LEVELS).tap(&[Enter, Down, Enter]);
    assert_eq!(player.reach(Screen::Playing).run().unwrap().level.about.name, "Deep end");
}

#[test]
fn a_pack_from_the_command_line_starts_at_once_and_is_left_by_its_list() {
    let desk = Desk::new().with("pack.toml", "levels = ['b.txt', 'c.txt']");
    let desk = desk.with("b.txt", &walk(2)).with("c.txt", &walk(3));
    let pack = Pack::open(Arc::new(Folder::default()), desk.0.path()).unwrap();
    let programme =
        Programme { level: pack.load(0).ok(), listed: Some((pack, 0)), ..Programme::default() };
    let mut player = Player::of(programme, &[]);
    assert_eq!([player.walk(), player.tap(&[Enter]).walk()], ["B", "C"]);
    assert!(!player.tap(&[Enter]).see(Screen::MyLevels, "pack-alone").is_over());
    assert!(player.tap(&[Escape]).is_over());
}
