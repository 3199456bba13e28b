//! `bodies` and `whole-tick`: boxes of 12 x 14 px that walk, turn, jump and fall on 16 px tiles.

pub mod course;
pub mod movers;
pub mod rapier;
pub mod steps;
pub mod yardstick;

use bb_engine::prelude::*;
use bb_engine::{Contact, Phase};

use self::course::{Course, Features};
use self::movers::{Driver, Engine, Mover, Platformer, Walker, Witness};
use crate::race::{Plan, Race, Role, by_size, time};
use crate::spatial::ours::number_of;
use crate::spatial::peers::Broccoli;
use crate::spatial::work::Batch;
use crate::spatial::{scene::Edges, sorted};

pub const TICKS: usize = 20;
/// The first rounds are mostly free fall, so they are not counted.
pub const FALLING_ROUNDS: usize = 2;
const PEER: &str = "macroquad-platformer";
/// The peer rounds in its own way, but as many of its bodies must be on the ground, give or take this.
const GROUNDED_SLACK: f64 = 0.05;

pub fn run(n: usize, plan: &Plan) -> [Race; 2] {
    let (mut bodies, mut whole) =
        (Race::new("bodies", n, 4.0), Race::new("whole-tick", n, by_size(n, [2.5, 2.0])));
    let course = Course::new(n, Features::PLAIN);
    let mut peer = Driver::new(Platformer::new(&course), &course);
    let mut witness = Driver::new(Witness::new(&course), &course);
    let (mut ours, mut stepped) =
        (Driver::new(Engine::new(&course), &course), Engine::new(&course));
    for round in 0..FALLING_ROUNDS + plan.rounds(7) {
        let timed =
            |tick: &mut dyn FnMut()| time(|| (0..TICKS).for_each(|_| tick())) / (TICKS * n) as f64;
        let peer_ns = timed(&mut || peer.tick());
        let ours_ns = timed(&mut || ours.tick());
        let step_ns = timed(&mut || stepped.world.step(Buttons::NONE));
        if round >= FALLING_ROUNDS {
            for (race, ns) in [(&mut bodies, ours_ns), (&mut whole, step_ns)] {
                race.record(Role::Ours, "bb-engine", ns);
                race.record(Role::Peer, PEER, peer_ns);
            }
        }
        (0..TICKS).for_each(|_| witness.tick());
        for body in 0..n {
            let corners = [ours.mover.corner(body), stepped.corner(body)];
            assert_eq!(corners, [witness.mover.corner(body); 2], "body {body} of {n} has strayed");
        }
    }

    let grounded = [&ours.bodies, &peer.bodies]
        .map(|bodies| bodies.iter().filter(|body| body.1).count() as f64 / n as f64);
    assert!((grounded[0] - grounded[1]).abs() < GROUNDED_SLACK, "on the ground: {grounded:?}");
    let [ours, theirs] = grounded.map(|share| share * 100.0);
    bodies.note =
        format!("{ours:.0}% on the ground, {theirs:.0}% of the peer's; places equal the witness's");
    rapier::join(&mut whole, course, &stepped, plan);
    let pairs = check_contacts(&mut stepped);
    whole.note = format!("{:.2} pairs a sprite, equal to broccoli's", pairs as f64 / n as f64);
    [bodies, whole]
}

/// Takes one more step, and returns how many pairs it told of.
fn check_contacts(Engine { world, ids }: &mut Engine) -> usize {
    let touches = |world: &World<()>| -> u64 {
        ids.iter()
            .filter_map(|&id| world.behaviour::<Walker>(id))
            .map(|walker| walker.touches)
            .sum()
    };
    let before = touches(world);
    world.step(Buttons::NONE);
    let boxes: Vec<Edges> = ids.iter().map(|&id| world[id].rect().into()).collect();
    let mut expected = Vec::new();
    Broccoli::default().pairs(&boxes, &mut expected);
    let bodies =
        |pair: &&Contact| pair.phase != Phase::End && (number_of(pair.b) as usize) < ids.len();
    let touching = world.contacts().iter().filter(bodies);
    let pairs: Vec<_> = touching.map(|pair| (number_of(pair.a), number_of(pair.b))).collect();
    assert!(pairs == sorted(expected, true), "the contacts are not broccoli's pairs");
    let all = world.contacts().iter().filter(|pair| pair.phase != Phase::End);
    let sides = all.flat_map(|pair| [pair.a, pair.b]).filter(|&id| world[id].kind() == "body");
    assert_eq!(touches(world) - before, sides.count() as u64, "each hears of each touch");
    pairs.len()
}
