//! The game from its title to its credits, with no window.

mod assists;
mod codes;
mod editor;
mod ghosts;
mod level_select;
mod map;
mod medals;
mod options;
mod packs;
mod pause;
mod player;
mod pointing;
mod rebinding;
mod reloading;
mod resuming;
mod screen;
mod speedruns;
mod spell;
mod story;

use std::path::Path;

use bb_engine::input::Key::{self, Down, Enter, Escape, Right, Up};
use bb_engine::input::{Device, DeviceEvent, Pad};
use bb_engine::prelude::Ticks;
use hbf::assets::MAPS;
use hbf::level::campaign;
use hbf::play::{Outcome, Recording};
use hbf::screens::Programme;

use self::player::Player;
use self::screen::{Screen, Shown};
use crate::scene::level;

/// The keys that lead there from the title.
const MY_LEVELS: [Key; 4] = [Down, Down, Down, Enter];
/// Won by holding right.
const WALK: &str = "$.........\n@..$.....D\n##########";
/// Lost by holding right.
const SPIKED: &str = "[legend]\nx = { kind = 'spike', hides = false }\n---\n@...x...D\n#########";

fn alone(sketch: &str, settings: &str) -> Player {
    let programme = Programme { level: level(sketch).ok(), ..Programme::default() };
    Player::of(programme, &[("settings.toml", &format!("version = 1\n{settings}"))])
}

#[test]
fn one_press_gets_from_the_title_into_the_first_level_not_yet_won() {
    let won = ("progress.toml", include_str!("../saves/format-1/progress.toml"));
    let files = campaign::files();
    for (saves, file) in [(&[][..], files[0]), (&[won], files[1])] {
        let mut player = Player::new(saves);
        player.wait(20).down(Pad::South).wait(9).look("wipe");
        player.reach(Screen::Playing).wait(5);
        assert_eq!(player.run().unwrap().level.file, file);
        assert!(!player.run().unwrap().replay_text().contains("jump"));
    }
}

#[test]
fn game_over_can_be_rewound_out_of_or_tried_again() {
    let mut player = alone(SPIKED, "");
    player.down(Right).see(Screen::GameOver, "game-over");
    player.down(Key::V).wait(30).up(Key::V);
    assert_eq!((player.screen(), player.play().outcome()), (Screen::Playing, Outcome::Playing));
    player.reach(Screen::GameOver).tap(&[Enter]).reach(Screen::Playing);
    assert_eq!((player.play().deaths(), player.run().unwrap().rewound), (0, false));
}

#[test]
fn level_one_shows_the_keys_that_move_the_hero_before_any_is_pressed() {
    let [usual, own] = ["", "bindings.keys.left = 'J'"].map(|keys| {
        let mut player = Player::new(&[("settings.toml", &format!("version = 1\n{keys}"))]);
        player.tap(&[Enter]).reach(Screen::Playing).wait(60).look("first-sign")
    });
    assert!(usual != own);
}

#[test]
fn a_replay_that_stops_short_holds_its_last_tick_and_then_ends() {
    let replay = Recording::parse("hbf-replay 1\n7 right", "a.replay".as_ref()).ok();
    let mut player =
        Player::of(Programme { level: level(WALK).ok(), replay, ..Programme::default() }, &[]);
    assert_eq!(player.until(|player| player.is_over()).play().ticks().0, 7);
}

#[test]
fn trouble_with_a_save_is_shown_for_a_while_and_play_goes_on() {
    let mut player = Player::new(&[("progress.toml", "?"), ("settings.toml", "version = 9")]);
    player.see(Screen::Title, "notice");
    assert!(player.notice().unwrap().contains("newer"));
    player.tap(&[Enter]).reach(Screen::Cutscene).tap(&[Enter]);
    player.until(|player| player.notice().unwrap().contains("set aside"));
    assert_eq!(player.until(|player| player.notice().is_none()).screen(), Screen::Playing);
}
