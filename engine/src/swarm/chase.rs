//! Crowds: members that follow a flow field to sprites, and keep apart.

use std::ops::Range;

use serde::Serialize;
use wide::f32x8;

use super::buckets::Buckets;
use super::columns::LANES;
use super::member::sane;
use super::step::Scratch;
use super::{AtSprite, AtWall, Member, Swarm};
use crate::Name;
use crate::geom::{IVec2, Vec2, vec2};
use crate::limits::IMAGE_SIDE;
use crate::tiles::TileMap;

/// How hard two members push each other off, in pixels a tick for each pixel that they are too near.
const PUSH: f32 = 0.35;
/// A member stops pressing on when those ahead are one part in this many of the spacing too near. So
/// a crowd queues, and its middle is not crushed however deep it is.
const QUEUE: f32 = 8.0;
const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Has a swarm's members walk round the tiles to the nearest sprite of a kind, and keep apart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Chase {
    /// The kind of sprite that they go for. While there is none, they only keep apart.
    pub target: Name,
    /// Their top speed, in pixels a tick. Below 0 they flee.
    pub speed: f32,
    /// The share of the way to the speed that it wants which each makes up in a tick, from 0 to 1. With
    /// less, a knock carries further.
    pub grip: f32,
    /// How far apart their middles keep, in pixels. With 0 they pass through each other.
    pub spacing: f32,
    /// The longest way that they can find, in tiles. From further off they go straight.
    pub range: u32,
}

impl Swarm {
    /// Makes it a crowd that [chases](Chase) sprites of a kind at this speed. Its members keep their
    /// longer side apart, slide along walls, and [touch](AtSprite::Touch) the sprites that they meet.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::from_text((), "..#.@\n.....", |world, _, cell| {
    ///     Some(world.spawn(Sprite::standing("hero", cell, 8, 8), ()))
    /// })?;
    /// let rats = world.add_swarm(Swarm::new("rat", 4, 4).chasing("hero", 1.0));
    /// world.swarms[rats].extend([Member::new(vec2(8.0, 8.0), Vec2::ZERO); 10]);
    /// (0..200).for_each(|_| world.step(Buttons::NONE));
    /// assert!(world.swarms[rats].members().all(|rat| rat.at.x > 48.0));
    /// # Ok::<(), bb_engine::tiles::TextError>(())
    /// ```
    pub fn chasing(self, target: &str, speed: f32) -> Self {
        let spacing = self.rules.size.max_element() as f32;
        let chase = Some(Chase { target: target.into(), speed, grip: 0.25, spacing, range: 128 });
        Self { chase, ..self.at_wall(AtWall::Bounce(0.0)).at_sprite(AtSprite::Touch) }
    }

    /// Sets each member's speed for this tick, from where all of them were in the last.
    pub(super) fn steer(&mut self, chase: Chase, tiles: &TileMap, goals: &[Vec2]) {
        let (members, Scratch { field, buckets, .. }) = (&mut self.members, &mut self.scratch);
        field.update(tiles, goals.iter().copied(), chase.range);
        let held =
            |n: f32, least: f32, most: f32| if n.is_nan() { 0.0 } else { n.clamp(least, most) };
        let speed = held(chase.speed, -Member::TOP_SPEED, Member::TOP_SPEED);
        let (grip, spacing) =
            (held(chase.grip, 0.0, 1.0), held(chase.spacing, 0.0, IMAGE_SIDE as f32));
        buckets.fill(members, spacing.max(1.0), |place, at| at + scatter(place));
        for (nth, &place) in buckets.places.iter().enumerate() {
            let (at, vel) = members.motion(place as usize);
            let mut wish = field.direction(at) * speed;
            if spacing >= 1.0 {
                let heading = wish * (1.0 / speed.abs().max(f32::EPSILON));
                let (push, ahead) = press(buckets, nth, spacing, heading);
                wish = wish * (1.0 - ahead * QUEUE / spacing).max(0.0) + push * PUSH;
            }
            let (block, lane) = (place as usize / LANES, place as usize % LANES);
            members.blocks[block].set(lane, at, rested(sane(vel + (wish - vel) * grip)));
        }
    }
}

/// Up to an eighth of a pixel each way, so that members on one spot have a way to part.
#[inline(always)]
fn scatter(place: usize) -> Vec2 {
    let part = |ratio: u32| ((place as u32).wrapping_mul(ratio) as i32 >> 16) as f32 / 262_144.0;
    vec2(part(0xc13f_a9a9), part(0x91e1_0da5))
}

/// Stops what is nearly still, before its speed is a slow subnormal number.
#[inline(always)]
fn rested(vel: Vec2) -> Vec2 {
    if vel.length_squared() < 1e-12 { Vec2::ZERO } else { vel }
}

/// The sum of the pixels by which a member's neighbours are too near, as a push away from them, and
/// the part of that which lies in its way. In a pile it looks at eight of each row of cells.
#[inline(always)]
fn press(buckets: &Buckets, nth: usize, spacing: f32, heading: Vec2) -> (Vec2, f32) {
    let [xs, ys] = &buckets.at;
    let at = vec2(xs[nth], ys[nth]);
    let (mut across, mut down, mut ahead) = (f32x8::ZERO, f32x8::ZERO, f32x8::ZERO);
    let corner = buckets.cell(at) - 1;
    for row in 0..3 {
        for Range { start, end } in buckets.row(corner + IVec2::Y * row, 3) {
            let count = end - start;
            if count == 0 {
                continue;
            }
            let start = if count > LANES { start + nth % (count - LANES + 1) } else { start };
            let (x, y) =
                (f32x8::splat(at.x) - load(xs, start), f32x8::splat(at.y) - load(ys, start));
            let distance = (x * x + y * y + f32x8::splat(1e-6)).sqrt();
            let is_member = f32x8::from_array(LANE_NUMBERS).simd_lt(f32x8::splat(count as f32));
            let share = (f32x8::splat(spacing) / distance - f32x8::ONE).fast_max(f32x8::ZERO);
            let (x, y) = (x * (share & is_member), y * (share & is_member));
            let back = x * f32x8::splat(-heading.x) + y * f32x8::splat(-heading.y);
            (across, down, ahead) = (across + x, down + y, ahead + back.fast_max(f32x8::ZERO));
        }
    }
    (vec2(total(across), total(down)).clamp_length_max(spacing), total(ahead))
}

#[inline(always)]
fn load(axis: &[f32], start: usize) -> f32x8 {
    f32x8::from_array(axis[start..].first_chunk().copied().unwrap_or_default())
}

/// `reduce_add` adds in another order on each kind of processor.
#[inline(always)]
fn total(parts: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = parts.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
