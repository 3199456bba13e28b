//! Any intents at all, in a room with everything in it.

use bb_engine::platformer::{Controller, Intent, State};
use bb_engine::prelude::*;

use crate::rig::{ALL_MOVES, in_every_gravity};

const ROOM: &[&str] = &[
    "############",
    "#..........#",
    "#.==.H#....#",
    "#....H#..#.#",
    "#.@..H...#.#",
    "#/##\\H.#~~~#",
    "########~~~#",
    "############",
];
const AXES: [f32; 8] = [-1.0, 1.0, 0.0, 0.0, 0.3, -0.7, f32::NAN, f32::INFINITY];

fn intent(random: &mut Kiss, last: Intent) -> Intent {
    let mut axis =
        |last| if random.range(0..12) == 0 { AXES[random.range(0..8) as usize] } else { last };
    let steer = vec2(axis(last.steer.x), axis(last.steer.y));
    let jump_held = last.jump_held ^ (random.range(0..10) == 0);
    let dash_pressed = random.range(0..50) == 0;
    Intent { steer, jump_held, jump_pressed: jump_held && !last.jump_held, dash_pressed }
}

#[test]
fn the_same_intents_give_the_same_track_in_every_gravity_and_never_lead_into_a_wall() {
    let first = std::cell::OnceCell::new();
    in_every_gravity(ROOM, ALL_MOVES, |rig| {
        let (mut random, mut last) = (Kiss::new(3), Intent::default());
        let track = Vec::from_iter((0..20_000).map(|_| {
            last = intent(&mut random, last);
            rig.want(last);
            assert!(!rig.world.is_solid(rig.sprite().rect()) && rig.sprite().vel.is_finite());
            (rig.rect(), rig.state())
        }));
        let states: std::collections::HashSet<State> = track.iter().map(|step| step.1).collect();
        assert_eq!(states.len(), 8);
        let first = first.get_or_init(|| track.clone());
        assert_eq!(track.iter().zip(first).position(|(a, b)| a != b), None);
    });
}

#[derive(Clone, serde::Serialize)]
struct Monkey(Controller);

impl Behaviour<()> for Monkey {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        let intent = intent(&mut world.random, Intent { steer: Vec2::X, ..Intent::default() });
        self.0.advance(me, intent, world);
    }
}

#[test]
fn a_clone_of_the_world_goes_on_as_the_world_does() {
    in_every_gravity(ROOM, ALL_MOVES, |rig| {
        let mut world = rig.world.clone();
        world.spawn(rig.sprite().clone(), Monkey(Controller::new(ALL_MOVES)));
        for _ in 0..100 {
            let (mut twin, before) = (world.clone(), world.state_hash());
            for world in [&mut world, &mut twin] {
                (0..7).for_each(|_| world.step(Buttons::NONE));
            }
            assert!(world.state_hash() == twin.state_hash() && world.state_hash() != before);
        }
    });
}
