//! The options, the assists and rebinding.

use bb_engine::input::Key::Left;
use bb_engine::store::{Folders, Settings, Store};
use hbf::play::Verdict;
use hbf::rules::buttons::{JUMP, LEFT, SHOOT};
use hbf::store::settings::{self, *};

use super::*;

fn at_options() -> Player {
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
fn half_speed_runs_half_as_many_of_the_same_ticks() {
    let [mut usual, mut slow] = [alone(WALK, ""), alone(WALK, "speed = 50")];
    usual.down(Right).wait(19);
    slow.down(Right).wait(39);
    assert_eq!(
        (slow.play().ticks(), slow.play().state_hash()),
        (Ticks(20), usual.play().state_hash())
    );
    assert!(slow.run().unwrap().assisted && !usual.run().unwrap().assisted);
}

#[test]
fn a_recording_holds_an_assist_that_was_turned_on_part_of_the_way_through() {
    let mut player = alone(SPIKED, "");
    player.down(Right).until(|player| player.play().deaths() == 1).up(Right);
    player.tap(&[Escape, Up, Up, Enter, Up, Up, Up, Enter, Escape, Escape]);
    player.down(Right).reach(Screen::Complete);
    let run = player.run().unwrap();
    assert!(run.assisted && run.replay_text().contains("right invincible\n"));
    let recording = Recording::parse(&run.replay_text(), "a.replay".as_ref()).unwrap();
    let end = recording.run(&run.level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!((end.outcome(), end.deaths()), (Outcome::Won, 1));
    assert_eq!(recording.verdict(&run.level, end.state_hash()), Verdict::Matches);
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

fn on_disk(player: &Player) -> Settings {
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

#[test]
fn endless_lives_turned_on_at_game_over_goes_on_from_the_flag_and_is_in_the_replay() {
    let mut player = alone(&SPIKED.replace("@...x...D\n", "@.!...x#D\n"), "");
    player.down(Right).reach(Screen::GameOver).up(Right);
    player.tap(&[Down, Enter, Down, Down, Down, Enter]).down(Key::V).wait(60).up(Key::V);
    assert_eq!((player.screen(), player.play().outcome()), (Screen::Options, Outcome::Lost));
    assert!(on_disk(&player).get(ENDLESS_LIVES));

    let run = player.tap(&[Escape]).see(Screen::Playing, "gone-on").run().unwrap();
    let world = &run.play().world;
    assert_eq!(world[world.state.hero].foot(), world[world.state.checkpoint.unwrap()].foot());
    assert!(run.assisted && !run.rewound && run.play().deaths() == 3);
    let recording = Recording::parse(&run.replay_text(), "a.replay".as_ref()).unwrap();
    let end = recording.run(&run.level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(end.state_hash(), run.play().state_hash());
}

#[test]
fn an_invincible_hero_who_stays_in_spikes_is_offered_the_retry_by_his_own_key() {
    let offer = |key: &str| {
        let sketch = SPIKED.replace("@...x...D", "@xx#....D");
        let mut player =
            alone(&sketch, &format!("invincible = true\nbindings.keys.retry = '{key}'"));
        let words =
            |picture: image::RgbaImage| Vec::from_iter((140..340).map(|x| picture[(x, 60)]));
        let before = words(player.down(Right).wait(145).look("not-stuck"));
        let after = words(player.wait(40).look("stuck"));
        assert!(before != after);
        after
    };
    assert!(offer("R") != offer("Tab"));
}
