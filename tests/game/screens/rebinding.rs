//! The page of controls.

use hbf::rules::buttons::{JUMP, LEFT, SHOOT};
use hbf::settings;

use super::options::at_options;
use super::*;

#[test]
fn a_rebound_key_works_at_once_and_is_remembered() {
    let mut player = at_options();
    player.tap(&[Enter, Down, Down, Down, Down, Enter]).see(Screen::Controls, "controls");
    player.tap(&[Key::J, Escape, Escape, Down, Down, Key::J]).reach(Screen::Playing);
    assert!(!player.tap(&[Key::Space]).run().unwrap().replay_text().contains("jump"));
    assert!(player.tap(&[Key::J]).run().unwrap().replay_text().contains("jump"));
    let bindings = &player.start_again().settings().bindings;
    assert_eq!(bindings.of(JUMP, Device::Keys), [Key::J.into(), Key::Z.into()]);
}

#[test]
fn the_menus_still_work_when_their_keys_are_bound_to_other_things_and_all_can_be_reset() {
    let mut player = at_options();
    player.tap(&[Enter, Enter, Enter, Down, Down, Down, Down, Enter, Down, Down, Enter, Escape]);
    player.tap(&[Key::Delete]);
    let bindings = &player.settings().bindings;
    let jobs = [Enter, Down, Key::X, Escape].map(|key| bindings.button(key.into()));
    assert_eq!(jobs, [Some(LEFT), Some(JUMP), Some(SHOOT), None]);
    player.tap(&[Down, Down, Down, Enter]);
    assert_eq!(*player.settings(), settings::usual());
}

#[test]
fn waiting_for_a_press_that_never_comes_ends_by_itself() {
    let mut player = at_options();
    player.tap(&[Enter, Enter]).wait(310).tap(&[Key::J]);
    assert_eq!(*player.settings(), settings::usual());
}
