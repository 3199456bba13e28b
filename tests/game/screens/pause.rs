//! The pause, and holding the game.

use super::*;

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
