//! The world map.

use bb_engine::input::Key::Left;
use bb_engine::prelude::{IVec2, ivec2};
use hbf::screens::{LevelScene, Runner, WorldMap};

use super::*;

/// Progress in which the levels in these places have been won, each with its three gems.
pub fn won(places: impl IntoIterator<Item = usize>) -> String {
    let files = campaign::files();
    let record = |place: usize| {
        let name = files[place].file_stem().unwrap().display();
        let best = "best = { ticks = 3000, assist = false, rewind = false }";
        format!("[levels.{name}]\ngems = [1, 2, 3]\ndeaths = 2\nunaided_ticks = 3000\n{best}\n")
    };
    format!("version = 2\n{}", String::from_iter(places.into_iter().map(record)))
}

impl Player {
    pub fn on_the_map(progress: &str, settings: &str) -> Self {
        let settings = format!("version = 1\n{settings}");
        let mut player = Self::new(&[("progress.toml", progress), ("settings.toml", &settings)]);
        player.tap(&[Down, Enter]).reach(Screen::Levels);
        assert_eq!(player.notice(), None);
        player
    }

    pub fn cursor(&self) -> usize {
        self.top::<WorldMap>().unwrap().cursor()
    }

    fn stop(&self, place: usize) -> IVec2 {
        self.top::<WorldMap>().unwrap().on_screen(place)
    }

    /// Takes the cursor to a level by the arrow keys, from the first level on.
    pub fn go_to(&mut self, place: usize) -> &mut Self {
        let is_side = campaign::pack().levels[place].is_side();
        self.tap(&vec![Left; campaign::files().len()]);
        for _ in campaign::files() {
            let main = self.cursor();
            if is_side && self.tap(&[Up]).cursor() != place {
                self.tap(&[Down]);
                if self.cursor() != main {
                    self.tap(&[Right]);
                }
            }
            if self.cursor() == place {
                return self;
            }
            self.tap(&[Right]);
        }
        panic!("the keys do not reach place {place}")
    }

    pub fn click_on(&mut self, place: usize) -> &mut Self {
        let at = self.wait(60).stop(place);
        self.click(at.x, at.y - 20)
    }

    fn opens(&mut self) -> bool {
        let file = campaign::files()[self.cursor()];
        let played = self.tap(&[Enter]).wait(60).run().map(|run| run.level.file.clone());
        played.inspect(|played| assert_eq!(played, file)).is_some()
    }
}

#[test]
fn a_level_is_shut_until_the_one_before_is_won_or_an_assist_is_on() {
    let mains = Vec::from_iter(campaign::pack().main_levels());
    let opens = |nth: &usize| Player::on_the_map(&won([mains[3]]), "").go_to(mains[*nth]).opens();
    assert_eq!(Vec::from_iter((0..7).filter(opens)), [0, 3, 4]);
    assert!(Player::on_the_map(&won([]), "speed = 90").go_to(mains[mains.len() - 1]).opens());
}

#[test]
fn the_map_opens_at_the_next_level_to_win_and_has_all_its_art_from_end_to_end() {
    let mains = Vec::from_iter(campaign::pack().main_levels());
    let half = mains.len() / 2;
    let mut player = Player::on_the_map(&won(mains[..half].iter().copied()), "");
    assert_eq!(player.cursor(), mains[half]);
    for &place in mains.iter().step_by(4).chain(mains.last()) {
        player.go_to(place).wait(200).look(&format!("map-{place:02}"));
        assert!((0..480).contains(&player.stop(place).x));
    }
}

/// One would be taken for the number that `hbf play` goes by.
#[test]
fn the_card_gives_a_level_no_number_from_its_place_in_play() {
    let is_alike = |names: [&str; 2]| {
        let [first, second] = names.map(|name| {
            let mut player = Player::on_the_map(&won([]), "");
            let picture = player.go_to(campaign::place(name).unwrap()).wait(30).look("map-shut");
            let card = (216..246).flat_map(|y| (30..400).map(move |x| (x, y)));
            Vec::from_iter(card.filter(|&pixel| picture[pixel][1] > 100))
        });
        first == second
    };
    assert!(is_alike(["03-tomb", "21-cannonade"]) && !is_alike(["03-tomb", "01-meadow"]));
}

#[test]
fn a_finger_drags_the_map_without_choosing_and_two_taps_play_a_level() {
    let fifth = campaign::pack().main_levels().nth(4).unwrap();
    let mut player = Player::on_the_map(&won([]), "speed = 90");
    let [first, far] = [0, fifth].map(|place| player.stop(place));
    assert!(far.x > 480);
    player.touch(&[first.into(), (first.x - 100, first.y), (first.x - 220, first.y)]).wait(40);
    assert_eq!((player.cursor(), player.stop(fifth)), (0, far - ivec2(220, 0)));
    for _ in 0..2 {
        let at = player.stop(fifth);
        player.look("map-touch");
        player.touch(&[at.into()]).wait(60);
    }
    assert_eq!(player.run().unwrap().level.file, campaign::files()[fifth]);
}

#[test]
fn a_pad_plays_a_level_and_leaving_it_comes_back_to_its_place() {
    let second = campaign::pack().after(0).unwrap();
    let mut player = Player::on_the_map(&won([0, second]), "");
    player.tap(&[Pad::Left, Pad::South]).reach(Screen::Playing).wait(5);
    player.tap(&[Pad::Start, Pad::Up, Pad::South]).reach(Screen::Levels);
    assert_eq!(player.cursor(), second);
    player.tap(&[Pad::East]).reach(Screen::Title);
}

#[test]
fn the_gold_ghost_of_an_open_level_is_raced_from_the_map() {
    let mut player = Player::on_the_map(&won([]), "");
    assert_eq!(player.tap(&[Right, Key::G]).screen(), Screen::Levels);
    player.tap(&[Left, Key::G]).see(Screen::Ghosts, "map-ghosts").tap(&[Enter]);
    let level = player.reach(Screen::Playing).scene::<LevelScene>().unwrap();
    assert_eq!(
        (level.ghost(), &*level.run().level.file),
        (Some(Runner::Gold), campaign::files()[0])
    );
}
