//! Playing a level that came as a link.

use bb_engine::input::{DeviceEvent, Key};
use bb_engine::prelude::*;
use hbf::authoring::to_code;
use hbf::level::code::Contents;
use hbf::screens::{Challenge, EnterCode, Programme};
use hbf::store::Wins;

use super::player::Player;
use super::screen::Screen;
use crate::codes::holding;
use crate::scene::{LEFT, NONE, RIGHT, level};

const LEVEL: &str =
    "name = 'Short walk'\n---\n................\n.@............D.\n################";

fn following(code: &str) -> Player {
    Player::of(Programme { link: Some(format!("#level={code}")), ..Programme::default() }, &[])
}

#[test]
fn a_link_shows_the_time_to_beat_and_its_ghost_can_be_watched_raced_and_beaten() {
    let level = level(LEVEL).unwrap();
    let shared = to_code(&level, [holding(&[(60, NONE), (300, RIGHT.into())])]).unwrap();
    let start = |keys: &[Key]| {
        let mut player = following(&shared.code);
        player.until(|it| it.top().and_then(Challenge::time_to_beat).is_some());
        assert_eq!(player.top().and_then(Challenge::time_to_beat), shared.time);
        player.see(Screen::Challenge, "challenge").tap(keys).reach(Screen::Playing);
        player
    };

    let mut watcher = start(&[Key::Down, Key::Down, Key::Enter]);
    watcher.until(|it| it.run().unwrap().is_over()).reach(Screen::Challenge);
    assert_eq!(watcher.context().store.get::<Wins>().of(&level), None);

    let (mut alone, mut racer) = (start(&[Key::Enter]), start(&[Key::Down, Key::Enter]));
    let is_midway = |it: &Player| it.play().ticks() == Ticks(100);
    let shots = [alone.until(is_midway).look("no-ghost"), racer.until(is_midway).look("ghost")];
    assert!(shots[0] != shots[1] && alone.play().state_hash() == racer.play().state_hash());

    racer.down(Key::Right).reach(Screen::Complete).up(Key::Right).wait(40).tap(&[Key::Enter]);
    racer.reach(Screen::Playing).down(Key::Right).see(Screen::Complete, "beaten");
    let best = racer.context().store.get::<Wins>().of(&level).unwrap().duration();
    assert!(best == racer.play().ticks() && Some(best) < shared.time);
}

#[test]
fn a_win_with_a_rewind_in_it_is_not_kept_for_a_code() {
    let level = level(LEVEL).unwrap();
    let mut player = following(&to_code(&level, []).unwrap().code);
    player.reach(Screen::Playing).down(Key::Right).wait(30).down(Key::V).wait(5).up(Key::V);
    assert!(player.reach(Screen::Complete).run().unwrap().rewound);
    assert_eq!(player.context().store.get::<Wins>().of(&level), None);
}

#[test]
fn a_run_that_does_not_win_clears_nothing_and_a_level_with_none_starts_at_once() {
    let code = |run| Contents { sketch: LEVEL.into(), run }.encode().unwrap();
    let mut player = following(&code(Some(holding(&[(90, LEFT.into())]))));
    player.see(Screen::Challenge, "not-cleared");
    assert_eq!(player.top().map(Challenge::time_to_beat), Some(None));
    player.down(Key::Right).reach(Screen::Complete);
    following(&code(None)).down(Key::Right).reach(Screen::Complete);
}

#[test]
fn a_link_that_is_cut_short_says_so_and_takes_the_rest_as_a_paste() {
    let code = to_code(&level(LEVEL).unwrap(), []).unwrap().code;
    let mut player = following(&code[..50]);
    player.see(Screen::EnterCode, "cut-short");
    let said = player.top().and_then(EnterCode::complaint).unwrap();
    assert!(said.starts_with("The code is cut short: it has 50 of its"), "{said}");
    player.frame(&Vec::from_iter(code[50..].chars().map(DeviceEvent::Typed)));
    assert_eq!(player.reach(Screen::Playing).run().unwrap().level.about.name, "Short walk");
}
