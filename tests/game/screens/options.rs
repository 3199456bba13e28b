//! Changing the options, and saving them.

use bb_engine::input::Key::Left;
use bb_engine::store::{Folders, Settings, Store};
use hbf::rules::buttons::LEFT;
use hbf::settings::{self, *};

use super::*;

pub fn at_options() -> Player {
    let mut player = Player::new(&[]);
    player.tap(&[Up, Up, Enter]).reach(Screen::Options);
    player
}

#[test]
fn every_option_is_changed_by_pad_alone_and_remembered() {
    let mut player = Player::new(&[]);
    player.tap(&[Pad::Up, Pad::Up, Pad::South]);
    (0..12).for_each(|_| _ = player.tap(&[Pad::StickDown, Pad::Left]));
    player.tap(&[Pad::Up; 3]).see(Screen::Options, "options-pad").tap(&[Pad::East]);
    let now = player.start_again().settings();
    let numbers = [Settings::MUSIC, Settings::EFFECTS, Settings::SCALE, SPEED];
    assert_eq!(numbers.map(|it| now.get(it)), [90, 90, 1, 90]);
    assert!(
        [Settings::FULLSCREEN, TIMER, INVINCIBLE, ENDLESS_AIR, ENDLESS_LIVES]
            .into_iter()
            .all(|it| now.get(it))
    );
    assert!(![SHAKE, FLASHES, BLOOD].into_iter().any(|it| now.get(it)));
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_stops_at_the_end() {
    let mut player = at_options();
    player.tap(&[Down]).down(Left).down(Left).wait(10);
    assert_eq!(player.settings().get(Settings::MUSIC), 90);
    player.wait(25).look("options");
    assert_eq!(player.wait(100).up(Left).settings().get(Settings::MUSIC), 0);
    assert!(player.down(Down).wait(200).up(Down).tap(&[Enter]).settings().get(ENDLESS_LIVES));
}

#[test]
fn shake_flashes_and_blood_each_change_the_picture_and_not_the_play() {
    let floor = "#".repeat(40);
    let sketch = format!("[legend]\nm = 'mummy'\nd = 'hover'\n---\n.......\n@....m....d\n{floor}");
    let film = |settings| {
        let mut player = alone(&sketch, settings);
        let frames: Vec<_> = (0..24).map(|_| player.tap(&[Key::X]).wait(2).look("fight")).collect();
        (frames, player.play().state_hash())
    };
    let usual = film("");
    for option in ["shake = false", "flashes = false", "blood = false"] {
        let calmer = film(option);
        assert!(calmer.0 != usual.0 && calmer.1 == usual.1, "{option}");
    }
}

pub fn on_disk(player: &Player) -> Settings {
    Store::open(Folders::within(player.home.path())).get_or(settings::usual).clone()
}

#[test]
fn each_change_is_saved_as_it_is_made() {
    let mut player = at_options();
    assert_eq!(on_disk(player.tap(&[Down]).down(Left)).get(Settings::MUSIC), 90);
    assert!(on_disk(player.up(Left).down(Key::F11)).get(Settings::FULLSCREEN));
    let bindings = on_disk(player.tap(&[Up, Enter, Enter]).down(Key::J)).bindings;
    assert_eq!(bindings.button(Key::J.into()), Some(LEFT));
}

#[test]
fn a_save_that_fails_is_told_once_and_tried_again_soon_or_when_the_window_is_left() {
    for (frames, events) in [(61, &[][..]), (0, &[DeviceEvent::FocusLost])] {
        let mut player = at_options();
        let in_the_way = player.home.path().join(".settings.lock");
        std::fs::create_dir(&in_the_way).unwrap();
        assert!(player.tap(&[Down, Left]).notice().unwrap().contains("cannot be saved"));
        assert_eq!(
            on_disk(player.until(|player| player.notice().is_none()).wait(5)).get(Settings::MUSIC),
            100
        );
        std::fs::remove_dir(&in_the_way).unwrap();
        assert_eq!(on_disk(player.wait(frames).frame(events)).get(Settings::MUSIC), 90);
    }
}
