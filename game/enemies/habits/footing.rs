//! Judging the ground: where there is room to walk, and where a leap would end.

use bb_engine::prelude::*;

use crate::rules::World;

/// With less floor than this on both sides there is nowhere to walk, in pixels.
const PACE: i32 = 8;
/// A leap that has not landed after this many ticks is a fall.
const LONGEST_LEAP: u32 = 60;

/// Whether a sprite stands on something too narrow to walk on, where it should keep still rather
/// than turn every tick.
pub fn is_perched(me: SpriteId, world: &World) -> bool {
    let sprite = &world[me];
    let is_incline =
        |obstacle| matches!(obstacle, Obstacle::Tile(Shape::Slope(_)) | Obstacle::Terrain);
    let has_room = |side| {
        let side = sprite.to_screen(side);
        let toe = sprite.rect().beside(side, PACE).edge(side, 1);
        // A box on a slope stands on one corner, so the ground under the other is its width lower.
        let floor = || {
            world.probe_from(me, toe, sprite.down(), 2 * PACE + sprite.rect().size().max_element())
        };
        match world.probe(me, side, PACE) {
            Some(wall) => is_incline(wall.obstacle),
            None => floor().is_some_and(|floor| {
                floor.distance <= PACE
                    || is_incline(floor.obstacle)
                    || sprite.ground().is_some_and(is_incline)
            }),
        }
    };
    sprite.on_ground() && !has_room(Dir::Left) && !has_room(Dir::Right)
}

/// How far from here, in its own frame, a sprite would land if it leapt at `vel` and kept its pace.
pub fn landing(me: SpriteId, mut vel: Vec2, world: &World) -> Option<Vec2> {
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
    for _ in 0..LONGEST_LEAP {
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
