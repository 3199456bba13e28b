//! What allocates, counted by the allocator.

use allocation_counter::measure;
use bb_engine::prelude::*;
use serde::Serialize;

use crate::scene::{BODY, SOLID, Walker, body, run, scene, solid};

/// Walks to and fro, hops, and looks around.
#[derive(Clone, Serialize)]
struct Busy;

impl<G: Game> Behaviour<G> for Busy {
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        if world.walk(me, 1.5).hit_wall() {
            world[me].turn_round();
        }
        if world[me].on_ground() && world.random.chance(0.05) {
            world.launch(me, 5.0);
        }
        world.each_at(world[me].rect().grown(8), BODY, |world, other| {
            world.set_variable(other, "seen by", me)
        });
    }
}

#[test]
fn a_steady_tick_and_a_query_allocate_nothing() {
    let air = ".".repeat(60);
    let mut world = scene(&[&air, &air, &air, &air, &"#".repeat(60)]);
    world.tiles = world.tiles.clone().with_walls(&Dir::ALL);
    world.matrix.touch(BODY, BODY);
    for n in 0..200 {
        let id = world.spawn(body(n * 4, 0), Busy);
        world.every(id, Ticks(5), |me, world| world.emit(world[me].serial() as u32));
    }
    world.spawn(solid(Rect::new(300, 40, 12, 4)).with_surface(Surface::Landing), ());
    run(&mut world, 4000);

    assert_eq!(measure(|| run(&mut world, 300)).count_total, 0);
    let mut found = 0;
    let queries = measure(|| {
        found += world.sprites_at(world.tiles.bounds(), BODY | SOLID).count();
        found += world.count_kind("solid") + usize::from(world.find("solid").is_some());
    });
    assert_eq!((found, queries.count_total), (203, 0));
}

#[test]
fn a_hundred_thousand_spawns_and_deaths_with_observers_leave_memory_flat() {
    let mut world = World::new((), TileMap::default(), 0);
    world.matrix.touch(BODY, BODY);
    let elder = world.spawn(body(0, 0), ());
    let mut living = std::collections::VecDeque::new();
    let mut churn = |count| {
        for n in 0..count {
            let id = world.spawn(body(n % 50 * 37, n % 7 * 90), Walker(1.0));
            world.observe(id, elder);
            world.observe(elder, id);
            world.observe(id, *living.back().unwrap_or(&elder));
            world.on_death(id, |_, world| world.emit(()));
            world.set_variable(id, "number", n);
            world.every(id, Ticks(3), |_, _| {});
            living.push_back(id);
            if living.len() > 100 {
                assert!(world.kill(living.pop_front().unwrap()));
            }
            if n % 10 == 0 {
                world.step(Buttons::NONE);
            }
        }
    };
    churn(14_000);
    let growth = measure(|| churn(100_000)).bytes_current;
    // A table may still double once, but a leak of one byte in ten sprites would show.
    assert!(growth < 10_000, "{growth} bytes");
}

#[test]
fn a_clone_shares_the_tiles_and_sizes_its_index_by_the_living() {
    let mut world = World::new((), TileMap::new(2000, 2000, 16), 0);
    for n in 0..10 {
        world.spawn(body(n * 3000, n * 3000), Walker(1.0));
    }
    let cost = measure(|| drop(world.clone())).bytes_total;
    assert!(cost < 8_000, "{cost} bytes");
}
