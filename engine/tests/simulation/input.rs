//! The latch between devices and ticks, and the text of replays.

use bb_engine::input::{Bindings, Controls, Device, DeviceEvent, Input, Key, Replay};
use bb_engine::input::{Pad, PadAxis, PadEvent, PadId, Players};
use bb_engine::prelude::*;
use bb_engine::time::Clock;

const JUMP: Button = Button::new(0, "jump");
const RIGHT: Button = Button::new(1, "right");

fn controls() -> Controls {
    Controls::default().bind(JUMP, [Key::Space, Key::Z]).bind(RIGHT, [Key::Right])
}

fn parse(text: &str) -> Result<Replay, String> {
    Replay::parse(text, "a.replay".as_ref(), "test-replay", &[RIGHT, JUMP])
        .map_err(|error| error.to_string())
}

#[test]
fn no_press_is_lost_or_doubled_at_any_frame_rate() {
    for frames_a_second in [5, 30, 60, 144, 1000] {
        let (mut controls, mut clock, mut input) = (controls(), Clock::default(), Input::default());
        let space = Key::Space.into();
        // Taps of 3 ms to 51 ms, each with a key repeat in it, 70 ms apart.
        let taps = (0..25).flat_map(|n| {
            let (start, end) = (n * 70, n * 70 + 3 + n * 2);
            [
                (start, DeviceEvent::Down(space)),
                (start + 1, DeviceEvent::Down(space)),
                (end, DeviceEvent::Up(space)),
            ]
        });
        let (mut taps, mut presses) = (taps.peekable(), 0);
        for frame in 1..=3 * frames_a_second {
            while let Some((_, event)) = taps.next_if(|tap| tap.0 < frame * 1000 / frames_a_second)
            {
                controls.handle(event);
            }
            for _ in 0..clock.advance(1.0 / f64::from(frames_a_second)) {
                input = input.then(controls.next_tick());
                presses += u32::from(input.pressed(JUMP));
            }
        }
        assert_eq!(presses, 25, "at {frames_a_second} frames a second");
    }
}

#[test]
fn a_button_stays_down_while_any_of_its_keys_is_and_comes_up_with_lost_focus() {
    let mut controls = controls();
    controls.handle(DeviceEvent::Down(Key::Space.into()));
    controls.handle(DeviceEvent::Down(Key::Z.into()));
    controls.handle(DeviceEvent::Up(Key::Space.into()));
    let held: Vec<_> = (0..5).map(|_| controls.next_tick().has(JUMP)).collect();
    assert_eq!(held, [true, false, true, true, true]);
    controls.handle(DeviceEvent::FocusLost);
    assert_eq!(controls.next_tick(), Buttons::NONE);
}

#[test]
fn a_stick_that_leant_as_its_player_left_does_not_steer_the_next_player() {
    let mut players = Players::new(2, controls().with_sticks());
    let pad = |id, event| DeviceEvent::Pad(PadId(id), event);
    let lean = |players: &mut Players| {
        Input::default().then(players.next_tick().of(Player(1)).unwrap()).stick(Stick::Left)
    };
    (0..2).for_each(|id| players.handle(pad(id, PadEvent::Down(Pad::South))));
    players.handle(pad(1, PadEvent::Axis(PadAxis::LeftX, i16::MAX)));
    assert_eq!(lean(&mut players), Vec2::X);
    players.leave(Player(1));
    players.handle(pad(2, PadEvent::Down(Pad::South)));
    assert_eq!(lean(&mut players), Vec2::ZERO);
}

#[test]
fn moving_a_shared_key_to_another_slot_of_its_button_changes_no_other_button() {
    let usual = Controls::default().bind(RIGHT, [Key::X]).bind(JUMP, [Key::X, Key::Y]);
    let mut bindings = Bindings::new(usual);
    bindings.bind(JUMP, 1, Key::X.into()).unwrap();
    assert_eq!(bindings.of(JUMP, Device::Keys), [Key::Y.into(), Key::X.into()]);
    assert_eq!(bindings.of(RIGHT, Device::Keys), [Key::X.into()]);
}

#[test]
fn a_replay_typed_loosely_reads_as_a_clean_one() {
    let loose = parse("# mine\n\n Test-Replay  1 \n2\tJUMP  Right # both\n\n 1 \n").unwrap();
    assert_eq!(loose.to_text("test-replay", &[RIGHT, JUMP]), "test-replay 1\n2 right jump\n1\n");
}

#[test]
fn a_fault_in_a_replay_is_given_with_its_line_and_cause() {
    for (text, message) in [
        ("", "a.replay:1: the file is empty"),
        ("\n30 right", "a.replay:2: a replay starts with the line `test-replay 1`"),
        ("test-replay 3", "a.replay:1: cannot read version `3`"),
        ("test-replay 1\n3 rihgt", "a.replay:2: unknown button `rihgt`; did you mean `right`?"),
        ("test-replay 1\nright 3", "a.replay:2: the number of ticks comes first"),
        ("test-replay 1\n-3 right", "a.replay:2: `-3` is not a number of ticks"),
        ("test-replay 1\n5184000\n1", "a.replay:3: the replay is over the limit of 24 hours"),
        ("test-replay 1\n99999999999999999999999", "a.replay:2: the replay is over the limit"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
