//! `carve` and `terrain-query`: 1,000 holes of 10 to 60 px radius in 4096 x 4096 px of dirt, and then
//! whether squares of 16 x 16 px hold any.

mod quadtree;

use std::hint::black_box;

use bb_engine::prelude::*;
use bb_engine::terrain::CELL;
use fastrand::Rng;

use self::quadtree::{Area, Hole, Quadtree};
use crate::race::{Plan, Race, Role, time};

/// In cells.
const SIDE: i32 = 4096 / CELL;
const PROBE: i32 = 16 / CELL;
const HOLES: usize = 1000;
const QUERIES: usize = 100_000;
const PEER: &str = "pointer quadtree";

pub fn holes() -> Vec<Hole> {
    let mut random = Rng::with_seed(13);
    let hole = |_| Hole {
        centre: ivec2(random.i32(0..SIDE), random.i32(0..SIDE)),
        radius: random.i32(10..=60) / CELL,
        round: random.bool(),
    };
    (0..HOLES).map(hole).collect()
}

pub fn our_ground(holes: &[Hole]) -> Terrain {
    let mut ground = Terrain::solid(SIDE * CELL, SIDE * CELL);
    for hole in holes {
        let (centre, radius) = (hole.centre * CELL, hole.radius * CELL);
        if hole.round {
            ground.remove(Circle { centre: centre.as_vec2(), radius: radius as f32 });
        } else {
            ground.remove(Rect::between(centre - radius, centre + radius));
        }
    }
    ground
}

pub fn peer_ground(holes: &[Hole]) -> Quadtree {
    let mut ground = Quadtree::solid(SIDE);
    holes.iter().for_each(|&hole| ground.carve(hole));
    ground
}

/// Times carving and then asking, and returns the ground and the answers.
fn contend<G>(
    (role, name): (Role, &str),
    [carve, query]: &mut [Race; 2],
    make: impl Fn() -> G,
    ask: impl Fn(&G, &mut Vec<bool>),
) -> (G, Vec<bool>) {
    let (mut ground, mut answers) = (None, Vec::with_capacity(QUERIES));
    carve.record(role, name, time(|| ground = Some(make())) / HOLES as f64);
    let ground = ground.expect("it was just made");
    query.record(role, name, time(|| ask(&ground, &mut answers)) / QUERIES as f64);
    (ground, answers)
}

pub fn run(plan: &Plan) -> [Race; 2] {
    let mut races = [Race::new("carve", HOLES, 8.0), Race::new("terrain-query", QUERIES, 3.0)];
    let (holes, mut random) = (holes(), Rng::with_seed(17));
    let area = |_| Area::square(random.i32(0..SIDE - PROBE), random.i32(0..SIDE - PROBE), PROBE);
    let areas: Vec<_> = (0..QUERIES).map(area).collect();
    let rects: Vec<_> = areas.iter().map(|area| area.pixels()).collect();
    for round in 0..plan.rounds(15) {
        let (ours, answers) = contend(
            (Role::Ours, "bb-engine"),
            &mut races,
            || our_ground(black_box(&holes)),
            |ground, out| out.extend(rects.iter().map(|&rect| ground.is_solid(rect))),
        );
        let (peer, expected) = contend(
            (Role::Peer, PEER),
            &mut races,
            || peer_ground(black_box(&holes)),
            |ground, out| out.extend(areas.iter().map(|&area| ground.is_solid(area))),
        );
        assert!(answers == expected, "the terrain and the quadtree answer differently");
        if round == 0 {
            for cell in (0..SIDE * SIDE).map(|at| Area::square(at % SIDE, at / SIDE, 1)) {
                assert_eq!(
                    ours.is_solid(cell.pixels()),
                    peer.is_solid(cell),
                    "{:?}",
                    cell.pixels()
                );
            }
            let solid = answers.iter().filter(|&&solid| solid).count();
            races[0].note = "equal in every cell".into();
            races[1].note = format!("{}% meet dirt, all equal", 100 * solid / QUERIES);
        }
    }
    races
}
