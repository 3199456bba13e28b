//! Sticks, the pointer, values and several players, from devices to a world, a replay and a search.

use bb_engine::arcade::prelude::*;
use bb_engine::input::{Mouse, PadAxis, PadEvent, PadId, Players, Replay, TouchPhase};
use bb_engine::search::{Puzzle, Search, Settings, Standing, Survey};
use proptest::prelude::*;

use crate::driver::Driver;

const CHOICE: InputValue = InputValue(3);

fn empty() -> World<Score> {
    World::new(Score(0), TileMap::default(), 0)
}

fn pad(id: u8, event: PadEvent) -> DeviceEvent {
    DeviceEvent::Pad(PadId(id), event)
}

fn inputs() -> impl Strategy<Value = TickInput> {
    let player = (
        any::<bool>(),
        -1.5..1.5_f32,
        prop::option::of(any::<(i32, i32)>()),
        prop::option::of(any::<i32>()),
    );
    let player = player.prop_map(|(jumps, lean, at, value)| {
        let mut input = PlayerInput::from(Buttons::from_iter(jumps.then_some(JUMP)));
        (input.pointer, input.value) = (at.map(Into::into), value.map(|value| (CHOICE, value)));
        input.with_axis(PadAxis::RightY, lean)
    });
    prop::array::uniform8(prop::option::weighted(0.3, player))
        .prop_map(|players| TickInput { players })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_replay_holds_all_of_each_tick_through_its_text_and_a_rewind(
        runs in prop::collection::vec((inputs(), 1..4_usize), 0..12),
        taken_back in 0..6_usize,
    ) {
        let mut ticks = Vec::from_iter(runs.into_iter().flat_map(|(input, count)| vec![input; count]));
        let mut replay = Replay::default();
        ticks.iter().for_each(|&input| replay.push(input));
        (0..taken_back).for_each(|_| (_, _) = (replay.pop(), ticks.pop()));
        let text = replay.to_text("demo", &[JUMP]).to_uppercase().replace('\n', "\r\n");
        let read = Replay::parse(&text, "a".as_ref(), "demo", &[JUMP]).unwrap();
        prop_assert_eq!(Vec::from_iter(read.inputs()), ticks);
        prop_assert_eq!(read, replay);
    }
}

#[test]
fn a_fault_in_a_stick_or_a_pointer_is_named_with_its_line() {
    for (line, cause) in [
        ("1 left_x=128", "from -127 to 127"),
        ("1 lft_x=3", "did you mean `left_x`?"),
        ("1 pointer=3", "pointer=120,45"),
        ("1 left_x=1 left_x=2", "given twice"),
        ("1 ||||||||", "limit of 8 players"),
    ] {
        let fault =
            Replay::parse(&format!("demo 2\n{line}"), "a".as_ref(), "demo", &[JUMP]).unwrap_err();
        assert!(fault.line == 2 && fault.cause.contains(cause), "{fault}");
    }
}

#[test]
fn a_stick_at_rest_gives_nothing_and_a_full_lean_gives_one() {
    let mut players = Players::new(1, Controls::default().with_sticks());
    let leans = [2000, i16::MAX, i16::MIN].map(|lean| {
        let mut world = empty();
        players.handle(pad(0, PadEvent::Axis(PadAxis::LeftX, lean)));
        world.step(players.next_tick());
        world.input().direction(MOVE).x
    });
    assert_eq!(leans, [0.0, 1.0, -1.0]);
}

#[test]
fn a_second_pad_joins_as_a_player_and_leaves_when_it_is_unplugged_which_pauses() {
    let mut arcade = Arcade::plain("", empty()).players(2).aiming();
    arcade.app().tap(&[Key::Z, Key::Z]).frame(&[pad(4, PadEvent::Down(Pad::South))]);
    let [first, second] = [0, 1].map(|player| arcade.world().input_of(Player(player)));
    assert!(second.joined() && second.pressed(JUMP) && !first.held(JUMP));

    arcade.app().frame(&[pad(4, PadEvent::Axis(PadAxis::RightY, i16::MAX))]);
    let aims = Vec::from_iter(arcade.world().players().map(|(_, input)| input.aim(Vec2::ZERO)));
    assert_eq!(aims, [None, Some(Vec2::Y)]);

    let tick = arcade.world().tick();
    arcade.app().frame(&[pad(4, PadEvent::Disconnected)]).wait(5);
    assert_eq!(arcade.world().tick(), tick);
    arcade.app().down(Key::Z);
    assert!(arcade.world().input_of(Player(1)).left());
}

#[test]
fn the_mouse_and_a_finger_point_at_the_world_through_the_camera_and_fire() {
    let level = format!("{}@\n{}", ".".repeat(99), "#".repeat(100));
    let fox = |world: &mut World<Score>, _, cell| {
        Some(world.spawn(Sprite::standing("fox", cell, 8, 8), ()))
    };
    let at = ivec2(10, 20);
    let mouse = [DeviceEvent::Pointer(at), DeviceEvent::Down(Mouse::Left.into())];
    for events in [&mouse[..], &[DeviceEvent::Touch(0, TouchPhase::Began, at)]] {
        let mut arcade = Arcade::plain("", World::from_text(Score(0), &level, fox).unwrap())
            .follow("fox")
            .aiming();
        let corner = arcade.app().tap(&[Key::Q]).draw().view().min();
        arcade.app().frame(events);
        let input = arcade.world().input();
        assert!(corner.x > 1000 && input.pointer() == Some(corner + at) && input.pressed(FIRE));
    }
}

/// Opens to the answer 2, given with the stick to the left.
#[derive(Clone)]
struct Lock;

impl Puzzle<PlayerInput> for Lock {
    type State = World<Score>;

    fn step(&self, world: &mut World<Score>, input: PlayerInput) -> Standing {
        world.step(input);
        let input = world.input();
        if input.value(CHOICE) == Some(2) && input.stick(Stick::Left).x < 0.0 {
            Standing::Won
        } else {
            Standing::Open
        }
    }

    fn choices(&self, _: &World<Score>) -> Vec<PlayerInput> {
        let leaning = |x| PlayerInput::default().with_stick(Stick::Left, vec2(x, 0.0));
        (0..3).flat_map(|value| [1.0, -1.0].map(|x| leaning(x).with_value(CHOICE, value))).collect()
    }

    fn survey(&self, _: &World<Score>) -> Survey {
        Survey::default()
    }

    fn position(&self, _: &World<Score>) -> IVec2 {
        IVec2::ZERO
    }

    fn bytes(&self, world: &World<Score>) -> usize {
        world.footprint()
    }
}

#[test]
fn a_search_finds_a_route_that_needs_a_stick_and_a_value() {
    let mut search = Search::new(Lock, empty(), Settings::default());
    (0..100).for_each(|_| _ = search.advance());
    let text = search.route().unwrap().to_text("demo", &[]);
    assert!(text.ends_with(" left_x=-127 value=3,2\n"), "{text}");
}
