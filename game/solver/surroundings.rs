//! What goes on round the hero, as far as it tells one state from another.

use bb_engine::hash;
use bb_engine::prelude::*;

use super::choices::RANGE;
use crate::elements::{bomb, flood, spawner, timer, wind};
use crate::hero::{self, arrow};
use crate::rules::harm::hits_left;
use crate::rules::{TILE, World, kind_of, layers};

/// The grain of other sprites' places in a scene, in pixels.
const SCENE_GRAIN: i32 = 12;
/// Sprites within this many pixels of the hero make up the scene.
const NEARBY: i32 = 4 * TILE;
/// A lit bomb within this many pixels tells one region from another.
const EARSHOT: i32 = 7 * TILE;
/// The grain of a bomb's fuse in a region, and in a scene.
const FUSE: Ticks = Ticks(45);
const SPARK: Ticks = Ticks(6);
/// Each so many ticks of a fuse seem a tick of distance, so waiting for a blast is progress.
const FUSE_A_TICK: u32 = 3;
const LONGEST_WAIT: u32 = 60;
/// Each pixel that he is short of this far outside a coming blast seems a tick.
const BERTH: f32 = 14.0;
/// A carrier within this many pixels is within a jump, and this is the grain of its place.
const BOARDING: i32 = 5 * TILE;
const CARRIER_GRAIN: i32 = 3 * TILE;
/// While he stands still each such time is a new scene, up to so many, so that he can wait for
/// what is still far off.
const WAIT: Ticks = Ticks::seconds(2.0);
const WAITS: u32 = 16;

/// An arrow that is on its way to a switch or a bomb.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub target: SpriteId,
    pub ticks: u32,
}

/// The first arrow that nothing is yet in the way of.
pub(crate) fn shot(world: &World) -> Option<Shot> {
    let mut flying =
        world.find_all(arrow::KIND.name).filter(|&id| world[id].layer() == layers::ARROW);
    flying.find_map(|id| {
        let (rect, dir) = (world[id].rect(), world[id].ahead());
        let clear = world.probe(id, dir, RANGE).map_or(RANGE, |wall| wall.distance);
        let gap = |target: SpriteId| rect.gap_to(world[target].rect(), dir).max(0);
        let targets = world.sprites_at(rect.beside(dir, clear), layers::TARGETS);
        let target = targets.min_by_key(|&it| (gap(it), world[it].serial()))?;
        let is_worked = (layers::SWITCH | layers::BOMB).has(world[target].layer());
        is_worked.then(|| Shot { target, ticks: (gap(target) as f32 / arrow::SPEED) as u32 })
    })
}

/// The bombs that are lit near the hero.
#[derive(Default)]
pub(crate) struct Fuses {
    /// Where they are and how far they have burnt, for a region and for a scene.
    pub rough: u64,
    pub fine: u64,
    /// What they add to the distance.
    pub ticks: u32,
}

/// Whether a bomb is lit, or about to be.
pub(crate) fn burns(world: &World, id: SpriteId, shot: Option<Shot>) -> bool {
    bomb::fuse_left(world, id).is_some() || shot.is_some_and(|it| it.target == id)
}

pub(crate) fn fuses(world: &World, hero: &Sprite, shot: Option<Shot>) -> Fuses {
    let (mut fuses, mut longest, mut exposure) = (Fuses::default(), 0, 0.0_f32);
    let near = world.sprites_at(hero.rect().grown(EARSHOT), layers::BOMB);
    for id in near.filter(|&id| burns(world, id, shot)) {
        let Some((blast, mut left)) = bomb::coming_blast(world, id) else { continue };
        let unlit = shot.filter(|_| bomb::fuse_left(world, id).is_none());
        left.0 += unlit.map_or(0, |it| it.ticks);
        let cell = world.tiles.cell_at(world[id].rect().centre());
        fuses.rough = fuses.rough.wrapping_add(hash::of(&(cell, left.0 / FUSE.0)).0);
        fuses.fine += u64::from(left.0 / SPARK.0);
        longest = longest.max(left.0);
        exposure = exposure.max(blast.radius + BERTH - blast.centre.distance(hero.rect().middle()));
    }
    Fuses { ticks: (longest / FUSE_A_TICK).min(LONGEST_WAIT) + exposure as u32, ..fuses }
}

/// About where the nearest carrier is that a standing hero might jump to. Its coming then counts
/// as progress.
pub(crate) fn next_carrier(world: &World, hero: &Sprite) -> Option<IVec2> {
    hero.on_ground().then_some(())?;
    let near = world
        .sprites_at(hero.rect().grown(BOARDING), layers::PLATFORM | layers::BUBBLE | layers::PROP);
    let others = near.filter(|&id| hero.carrier() != Some(id));
    let offsets = others.map(|id| world[id].rect().centre() - hero.rect().centre());
    let nearest = offsets.min_by_key(|offset| (offset.length_squared(), offset.to_array()))?;
    Some(nearest.div_euclid(IVec2::splat(CARRIER_GRAIN)))
}

/// Whether he rides something, or has been thrown faster than he can jump.
pub(crate) fn is_carried(world: &World) -> bool {
    let hero = &world[world.state.hero];
    hero.carrier().is_some() || hero.vel.y < -hero::KIND.jump
}

/// A ball rolls on under one who jumps from it, and is then all that he can come down on.
pub(crate) fn is_over_a_ball(world: &World, hero: &Sprite) -> bool {
    world.first_at(hero.rect().beside(hero.down(), BOARDING).grown(TILE), layers::PROP).is_some()
}

/// A hash of the signals that are on.
pub(crate) fn signals(world: &World) -> u64 {
    let signals = &world.state.signals;
    let on = signals.all().filter(|&it| signals.is_on(it));
    on.fold(0, |all, signal| hash::of(&(all, signal.index())).0)
}

/// How far each timer and spawner that sends a signal has come, however far off it is, and each
/// wind and flood that is near the hero.
pub(crate) fn clocks(world: &World) -> u64 {
    let near = world[world.state.hero].rect().grown(NEARBY);
    let weather = [&wind::KIND, &flood::KIND].into_iter().fold(0, |all, kind| {
        let zones = world.find_all(kind.name).filter(|&id| world[id].rect().overlaps(near));
        zones.fold(all, |all, id| hash::of(&(all, (kind.phase)(world, id))).0)
    });
    [&timer::KIND, &spawner::KIND].into_iter().fold(weather, |all, kind| {
        let senders =
            world.find_all(kind.name).filter(|&id| world.state.signals.sends(id).is_some());
        senders.fold(all, |all, id| hash::of(&(all, (kind.phase)(world, id))).0)
    })
}

/// A sum, so that the order of the sprites does not count.
pub(crate) fn scene(world: &World, hero: &Sprite) -> u64 {
    let waited = if hero.vel == Vec2::ZERO { world.tick().0 / WAIT.0 % WAITS } else { 0 };
    let inert = layers::HERO | layers::MARKER | layers::ZONE | layers::PLANT;
    let near = world.sprites_at(hero.rect().grown(NEARBY), Layers::ALL);
    near.filter(|&id| !inert.has(world[id].layer())).fold(waited.into(), |sum: u64, id| {
        let sprite = &world[id];
        let place = sprite.rect().centre().div_euclid(IVec2::splat(SCENE_GRAIN));
        let motion = (sprite.facing, sprite.vel.x != 0.0, sprite.vel.y < 0.0, sprite.on_ground());
        let phase = ((kind_of(world, id).phase)(world, id), hits_left(world, id));
        let seen = (place, sprite.layer(), sprite.surface, motion, phase);
        sum.wrapping_add(hash::of(&seen).0)
    })
}
