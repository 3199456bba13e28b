//! Judging the ground: where there is room to walk, and where a leap would end.

use bb_engine::Hit;
use bb_engine::prelude::*;
use bb_engine::terrain::STEP;

use crate::rules::{TILE, World};

/// With less floor than this on both sides there is nowhere to walk, in pixels.
const PACE: i32 = 8;
/// A leap that has not landed this many ticks after its top is a fall.
const LONGEST_DESCENT: u32 = 45;

/// Whether a sprite stands with a drop of a tile or more just ahead.
pub(crate) fn at_edge(me: SpriteId, world: &World) -> bool {
    world[me].on_ground()
        && !world.floor_ahead(me, TILE - 1)
        && !world.floor_ahead(me, TILE - 1 + 2 * sag(me, world))
}

/// Whether a sprite stands on something too narrow to walk on, where it should keep still rather
/// than turn every tick.
pub(crate) fn is_perched(me: SpriteId, world: &World) -> bool {
    let sprite = &world[me];
    let has_room = |side| {
        let side = sprite.to_screen(side);
        let toe = sprite.rect().beside(side, PACE).edge(side, 1);
        let is_walkable = |floor: Hit| {
            is_slope(floor.obstacle)
                || floor.distance <= PACE
                || [Some(floor.obstacle), sprite.ground()].into_iter().flatten().any(is_incline)
                    && floor.distance < TILE + 4 * sag(me, world)
        };
        match world.probe(me, side, PACE) {
            Some(wall) => is_incline(wall.obstacle) && can_climb(me, side, world),
            None => world.probe_from(me, toe, sprite.down(), 3 * TILE).is_some_and(is_walkable),
        }
    };
    sprite.on_ground() && !has_room(Dir::Left) && !has_room(Dir::Right)
}

/// Whether a sprite could not get a [`PACE`] from where it is, by any way round what is near it.
pub(crate) fn is_boxed_in(me: SpriteId, world: &World) -> bool {
    const SIDE: usize = 2 * PACE as usize;
    if Dir::ALL.into_iter().any(|dir| world.probe(me, dir, PACE).is_none()) {
        return false;
    }
    let (mut seen, mut open) = ([[false; SIDE]; SIDE], vec![IVec2::ZERO]);
    while let Some(offset) = open.pop() {
        if offset.abs().max_element() == PACE {
            return false;
        }
        let at = (offset + PACE).as_uvec2();
        if !std::mem::replace(&mut seen[at.y as usize][at.x as usize], true) {
            let is_open =
                |dir: &Dir| world.probe_from(me, world[me].rect().moved(offset), *dir, 1).is_none();
            open.extend(Dir::ALL.into_iter().filter(is_open).map(|dir| offset + dir.vec()));
        }
    }
    true
}

fn is_incline(obstacle: Obstacle) -> bool {
    obstacle == Obstacle::Terrain || is_slope(obstacle)
}

fn is_slope(obstacle: Obstacle) -> bool {
    matches!(obstacle, Obstacle::Tile(shape) if shape.is_slope())
}

/// A box on an incline stands on one corner. This is how far the ground is under its middle, in
/// pixels, and so half of how far it is under the other corner.
fn sag(me: SpriteId, world: &World) -> i32 {
    let sprite = &world[me];
    let width = sprite.rect().turned(sprite.down().quarters()).w;
    let half = sprite.rect().edge(sprite.ahead(), width / 2 + 1);
    let middle = half.edge(sprite.ahead().opposite(), 2);
    let below = world.probe_from(me, middle, sprite.down(), width + STEP);
    let slopes = |hit: &Hit| is_incline(hit.obstacle) || sprite.ground().is_some_and(is_incline);
    below.filter(slopes).map_or(0, |hit| hit.distance)
}

/// Whether the slope or dirt on one side rises gently enough to be walked up for a [`PACE`].
fn can_climb(me: SpriteId, side: Dir, world: &World) -> bool {
    let up = world[me].down().opposite();
    let step = |rect: Rect, _| {
        (0..=STEP)
            .map(|by| rect.moved(side.vec() + up.vec() * by))
            .find(|&next| !world.is_solid(next))
    };
    (0..PACE).try_fold(world[me].rect(), step).is_some()
}

/// The speed at which a sprite must leave the ground to rise by `height` pixels.
pub(crate) fn speed_to_rise(sprite: &Sprite, height: f32) -> f32 {
    (2.0 * sprite.weight.pull * height).sqrt() + sprite.weight.pull / 2.0
}

/// How far from here, in its own frame, a sprite would land if it leapt at `vel` and kept its pace.
pub(crate) fn landing(me: SpriteId, mut vel: Vec2, world: &World) -> Option<Vec2> {
    let sprite = &world[me];
    let (mut rect, mut owed) = (sprite.rect(), Vec2::ZERO);
    let mut go = |speed: f32, owed: &mut f32, axis: Dir| {
        let pixels = (speed + *owed).round();
        *owed += speed - pixels;
        let dir = sprite.to_screen(if pixels < 0.0 { axis.opposite() } else { axis });
        let hit = world.probe_from(me, rect, dir, pixels.abs() as i32);
        rect = rect.moved(dir.vec() * hit.map_or(pixels.abs() as i32, |hit| hit.distance));
        hit.map(|_| rect)
    };
    for _ in 0..(-vel.y / sprite.weight.pull) as u32 + LONGEST_DESCENT {
        vel.y = (vel.y + sprite.weight.pull).min(sprite.weight.top_speed);
        go(vel.x, &mut owed.x, Dir::Right);
        match go(vel.y, &mut owed.y, Dir::Down) {
            Some(rect) if vel.y > 0.0 => return Some(sprite.offset_to(rect)),
            Some(_) => vel.y = 0.0,
            None => {}
        }
    }
    None
}
