//! Prints what the engine allocates. It is a program of its own, so that counting slows no contender.

use allocation_counter::measure;
use bb_benchmarks::bodies::course::{Course, Features};
use bb_benchmarks::bodies::movers;
use bb_benchmarks::spatial::scene::{Bounds, Scene};
use bb_benchmarks::spatial::work::Live;
use bb_benchmarks::spatial::{Kind, ours};
use bb_benchmarks::terrain;
use bb_engine::prelude::*;

/// What `make` gives, and the bytes that it leaves allocated.
fn held<T>(make: impl FnOnce() -> T) -> (T, i64) {
    let mut made = None;
    let bytes = measure(|| made = Some(make())).bytes_current;
    (made.expect("it was just made"), bytes)
}

/// A clone has no room to spare and no scratch lists, so it shows what is in use.
fn report(name: &str, make: impl FnOnce() -> World<()>) {
    let (world, reserved) = held(|| {
        let mut world = make();
        (0..60).for_each(|_| world.step(Buttons::NONE));
        world
    });
    let n = world.count() as i64;
    let (used, reserved) = (held(|| world.clone()).1 / n, reserved / n);
    println!("{name} at {n}: {used} bytes a sprite in use, {reserved} with spare capacity");
}

fn main() {
    for n in [1000, 10_000, 100_000] {
        let (start, course) = (Scene::new(Kind::Pairs, n).now(), Course::new(n, Features::PLAIN));
        report("pairs", || {
            let mut engine = ours::Engine::default();
            (0..).zip(Rect::all(&start)).for_each(|(number, &rect)| engine.insert(number, rect));
            engine.world
        });
        report("whole-tick", || movers::Engine::new(&course).world);
    }
    let holes = terrain::holes();
    let ours = held(|| terrain::our_ground(&holes)).1 >> 10;
    let peer = held(|| terrain::peer_ground(&holes)).1 >> 10;
    println!("carved terrain: {ours} KiB, and {peer} KiB as a pointer quadtree");
}
