//! The measure for work that no peer does: macroquad-platformer's movement alone, on the plain course.

use super::course::{Course, Features};
use super::movers::{Driver, Platformer};
use super::{FALLING_ROUNDS, TICKS};
use crate::race::{Plan, Race, Role, time};

const NAME: &str = "macroquad-platformer, plain course";

/// Times `tick` for each of the race's sprites, in turns with the yardstick.
pub fn race_against(race: &mut Race, plan: &Plan, mut tick: impl FnMut()) {
    let course = Course::new(race.n, Features::PLAIN);
    let mut peer = Driver::new(Platformer::new(&course), &course);
    for round in 0..FALLING_ROUNDS + plan.rounds(5) {
        let timed = |tick: &mut dyn FnMut()| {
            time(|| (0..TICKS).for_each(|_| tick())) / (TICKS * race.n) as f64
        };
        let times = [timed(&mut || peer.tick()), timed(&mut tick)];
        if round >= FALLING_ROUNDS {
            race.record(Role::Peer, NAME, times[0]);
            race.record(Role::Ours, "bb-engine", times[1]);
        }
    }
}
