//! A whole `World::step` of walkers that touch, off the plain course.

use bb_engine::prelude::*;

use super::course::{Course, Features};
use super::movers::Engine;
use super::yardstick::race_against;
use super::{check_contacts, rapier};
use crate::race::{Plan, Race, by_size};

const PLAIN: Features = Features::PLAIN;

/// Each workload with its name.
pub const WORKLOADS: [(&str, Features); 8] = [
    ("step-slopes", Features { slopes: true, ..PLAIN }),
    ("step-ledges", Features { ledges: true, ..PLAIN }),
    ("step-24px", Features { tile: 24, ..PLAIN }),
    ("step-upward", Features { down: Dir::Up, ..PLAIN }),
    ("step-sideways", Features { down: Dir::Left, ..PLAIN }),
    ("step-lifts", Features { lifts: true, ..PLAIN }),
    ("step-dirt", Features { dirt: true, ..PLAIN }),
    ("step-mixed", Features { slopes: true, ledges: true, lifts: true, dirt: true, ..PLAIN }),
];

pub fn run((workload, features): (&'static str, Features), n: usize, plan: &Plan) -> Race {
    let is_mixed = features.slopes && features.lifts;
    let mut race = Race::new(workload, n, if is_mixed { 1.0 } else { by_size(n, [1.6, 1.3]) });
    let mut ours = Engine::new(&Course::new(n, features));
    race_against(&mut race, plan, || ours.world.step(Buttons::NONE));

    if features.slopes != features.lifts {
        rapier::join(&mut race, Course::new(n, features), &ours, plan);
    }

    let Engine { world, ids } = &ours;
    assert!(ids.iter().all(|&id| !world.is_solid(world[id].rect())), "a body is in the ground");
    if features.down != Dir::Down {
        let mut upright =
            Engine::new(&Course::new(n, Features { down: Dir::Down, ..features })).world;
        (0..world.tick().0).for_each(|_| upright.step(Buttons::NONE));
        let turned =
            |id: SpriteId| Course::turn(upright[id].rect(), upright.tiles.bounds(), features.down);
        assert!(
            ids.iter().all(|&id| world[id].rect() == turned(id)),
            "it is not the upright scene, turned"
        );
    }
    let is_odd =
        |id: &&SpriteId| world[**id].ground().is_some_and(|on| on != Obstacle::Tile(Shape::Solid));
    let odd = ids.iter().filter(is_odd).count() as f64 * 100.0 / n as f64;
    let pairs = check_contacts(&mut ours) as f64 / n as f64;
    race.note = format!(
        "{odd:.1}% stand on other than a block; {pairs:.2} pairs a sprite, equal to broccoli's"
    );
    race
}
