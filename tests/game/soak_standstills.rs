//! The soak's random sketches with one button held, in which nothing may flicker or get stuck.

use std::collections::HashMap;

use bb_engine::prelude::*;
use fastrand::Rng;
use hbf::play::{Outcome, Play};
use hbf::rules::{TILE, World, buttons, layers};

use crate::scene::level;
use crate::soak::{random_sketch, ticks_wanted};

const TICKS_A_LEVEL: u32 = 900;
/// So many changes of animation, each within two ticks of the last and all on one spot, are a flicker.
const SWAPS: u32 = 8;
/// A walker that has not moved for so many ticks has stopped for ever.
const FOR_EVER: u32 = 400;
const WALKERS: [&str; 5] = ["blob", "droid", "mummy", "titan", "weird"];

/// What a sprite has done since it came to where it is.
struct Stay {
    rect: Rect,
    since: u32,
    animation: &'static str,
    changed: u32,
    swaps: u32,
}

/// Whether a sprite could walk a tile and a half to either side, with fixed ground under its toe
/// all the way.
fn has_a_way(id: SpriteId, world: &World) -> bool {
    [Facing::Left, Facing::Right].into_iter().any(|facing| {
        let mut trial = world.clone();
        trial[id].facing = facing;
        (0..TILE * 3 / 2).all(|_| {
            let moved = trial.walk(id, 1.0);
            !moved.hit_wall()
                && trial.floor_ahead(id, TILE / 4)
                && moved.floor.is_some_and(|floor| floor.sprite().is_none())
        })
    })
}

fn standstills(seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    // A droid with no speed is a guard, and is meant to stand.
    let text = random_sketch(&mut rng)
        .replace("'droid', speed = 0,", "'droid',")
        .replace("'droid', speed = 0 ", "'droid' ");
    let Ok(level) = level(&text) else { return Vec::new() };
    let held = rng.choice([buttons::LEFT, buttons::RIGHT, buttons::UP, buttons::DOWN]).unwrap();
    let (mut play, mut stays, mut faults) = (Play::new(&level, seed), HashMap::new(), Vec::new());
    for tick in 0..TICKS_A_LEVEL {
        play.step(held | buttons::INVINCIBLE);
        if play.outcome() != Outcome::Playing {
            break;
        }
        for (id, sprite) in play.world.sprites() {
            let (rect, animation) = (sprite.rect(), sprite.look.animation.as_str());
            let new = || Stay { rect, since: tick, animation, changed: tick, swaps: 0 };
            let stay = stays.entry((id, play.returns())).or_insert_with(new);
            // A droid stands still for as long as it has someone to fire at.
            if stay.rect != rect || animation == "aim" {
                *stay = new();
            } else if stay.animation != animation {
                let swaps = if tick - stay.changed <= 2 { stay.swaps + 1 } else { 1 };
                *stay = Stay { animation, changed: tick, swaps, ..*stay };
                faults.extend((swaps == SWAPS).then(|| format!("flickers: {sprite:?}")));
            }
            let has_stopped = tick - stay.since == FOR_EVER && WALKERS.contains(&sprite.kind());
            let is_held_back = sprite.vel.x != 0.0 && play.world.count_kind("black_hole") > 0;
            if has_stopped
                && !is_held_back
                && sprite.carrier().is_none()
                && has_a_way(id, &play.world)
            {
                faults.push(format!("has stopped with a way open: {sprite:?}"));
            }
        }
    }
    faults
        .iter()
        .take(1)
        .map(|fault| format!("seed {seed}, holding {held:?}, {fault}\n{text}"))
        .collect()
}

fn seeds() -> std::ops::Range<u64> {
    0..u64::from(ticks_wanted() / TICKS_A_LEVEL)
}

#[test]
fn nothing_flickers_at_rest_and_no_walker_stops_with_a_way_open() {
    let faults = Vec::from_iter(seeds().flat_map(standstills));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_platform_goes_as_it_would_with_no_ledge_or_ladder_in_the_level() {
    let mut platforms = 0;
    for seed in seeds() {
        let Ok(level) = level(&random_sketch(&mut Rng::with_seed(seed))) else { continue };
        let mut world = level.world(seed);
        let others = world.sprites().filter(|(_, sprite)| sprite.layer() != layers::PLATFORM);
        Vec::from_iter(others.map(|(id, _)| id)).into_iter().for_each(|id| _ = world.kill(id));
        let mut bare = world.clone();
        for cell in bare.tiles.cells_in(bare.tiles.bounds()) {
            if matches!(bare.tiles.get(cell).shape, Shape::OneWay(_) | Shape::Ladder) {
                bare.tiles.set(cell, Tile::EMPTY);
            }
        }
        for tick in 0..TICKS_A_LEVEL {
            world.step(Buttons::NONE);
            bare.step(Buttons::NONE);
            let same = world.sprites().all(|(id, sprite)| sprite.rect() == bare[id].rect());
            assert!(same, "seed {seed}, tick {tick}");
        }
        platforms += world.count();
    }
    assert!(platforms > 0);
}

/// In the first a black hole draws the hero back up a ladder, and in the second a fish out of water.
#[test]
fn what_a_black_hole_holds_on_one_spot_does_not_flicker() {
    assert_eq!([39, 164].map(standstills).concat(), [""; 0]);
}
