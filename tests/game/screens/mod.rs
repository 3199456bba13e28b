//! The game from its title to its credits, with no window.

mod codes;
mod editor;
mod editor_files;
mod level_select;
mod map;
mod medals;
mod options;
mod packs;
mod player;
mod pointing;
mod reloading;
mod resuming;
mod screen;
mod speedruns;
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
    for (saves, file) in [(&[][..], files[0]), (&[won], files[1 % files.len()])] {
        let mut player = Player::new(saves);
        player.wait(20).down(Pad::South).wait(9).look("wipe");
        player.reach(Screen::Playing).wait(5);
        assert_eq!(player.run().unwrap().level.file, file);
        assert!(!player.run().unwrap().replay_text().contains("jump"));
    }
}

#[test]
fn losing_focus_pauses_and_the_key_that_resumes_does_not_jump() {
    let mut player = alone(WALK, "");
    let ticks = player.wait(10).play().ticks();
    player.frame(&[DeviceEvent::FocusLost]).see(Screen::Pause, "pause");
    assert_eq!(player.play().ticks(), ticks);
    player.down(Key::Space).down(Key::Space).wait(10);
    assert!(player.play().ticks() > ticks && !player.run().unwrap().replay_text().contains("jump"));
}

#[test]
fn the_pause_retries_restarts_and_leaves() {
    let mut player = Player::new(&[]);
    player.tap(&[Pad::Start]).reach(Screen::Playing).wait(60);
    player.tap(&[Pad::Start, Pad::Down, Pad::South]).wait(2);
    assert_eq!((player.screen(), player.play().returns()), (Screen::Playing, 1));
    player.tap(&[Pad::Start, Pad::Down, Pad::Down]).look("pause-pad");
    assert_eq!(player.tap(&[Pad::South]).reach(Screen::Playing).play().ticks(), Ticks::ZERO);
    player.tap(&[Pad::Start, Pad::Up, Pad::South]).reach(Screen::Levels);
    player.tap(&[Pad::East]).reach(Screen::Title);
    player.tap(&[Pad::East, Pad::South]).until(|player| player.is_over());
}

#[test]
fn a_level_from_the_command_line_is_quit_by_escape_and_then_q() {
    let mut player = alone(WALK, "");
    assert!(!player.tap(&[Key::Q, Escape]).is_over());
    assert!(player.tap(&[Key::Q]).is_over());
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
fn holding_the_game_or_stepping_it_marks_the_run_as_assisted() {
    for (key, assisted) in [(Key::F1, false), (Key::F2, true), (Key::F3, true)] {
        assert_eq!(
            alone(WALK, "").wait(5).tap(&[key]).run().unwrap().assisted,
            assisted,
            "{key:?}"
        );
    }
}

#[test]
fn a_held_game_shows_its_way_out_and_goes_on_after_any_choice_in_the_pause() {
    let [resume, retry, restart] =
        [0, 1, 2].map(|row| [&[Escape][..], &[Down; 2][..row], &[Enter]].concat());
    for keys in [vec![Key::F2], vec![Escape, Key::F2, Escape], resume, retry, restart] {
        let mut player = alone(WALK, "");
        let words =
            |picture: image::RgbaImage| Vec::from_iter((190..290).map(|x| picture[(x, 38)]));
        let running = words(player.wait(300).look("running"));
        let ticks = player.tap(&[Key::F2]).play().ticks();
        assert!(words(player.wait(9).look("held")) != running && player.play().ticks() == ticks);
        let ticks = player.tap(&keys).reach(Screen::Playing).play().ticks();
        assert!(player.wait(5).play().ticks() > ticks, "{keys:?}");
    }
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
