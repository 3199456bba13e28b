//! Finding the way out of a pit of any depth.

use bb_engine::prelude::*;

use super::{landing, speed_to_rise};
use crate::rules::{TILE, World};

/// The side of a pit is looked at every so many pixels up, and this far away.
const RUNG: i32 = 4;
const REACH: i32 = 32 * TILE;
/// Where the side falls back by the first within three rungs there is a ledge, and by the second
/// the open ground at the top. In pixels.
const LEDGE: i32 = 12;
const OPEN: i32 = 2 * TILE;
/// The heights by which a leap may clear the rim, in pixels, and its paces, in pixels a tick.
const CLEARANCES: [f32; 3] = [10.0, 24.0, 48.0];
const PACES: [f32; 5] = [0.8, 0.35, 1.3, 2.0, 3.0];

/// A leap ahead, as a pace and a rising speed, that ends on the rim and over `above` pixels higher.
pub(crate) fn leap_out(me: SpriteId, above: i32, world: &World) -> Option<Vec2> {
    let (sprite, rim) = (&world[me], rim(me, above, world)?);
    let ahead = vec2(sprite.facing.sign(), -1.0);
    let speeds = CLEARANCES.map(|more| speed_to_rise(sprite, rim.y as f32 + more));
    let mut leaps = speeds.into_iter().flat_map(|speed| PACES.map(|pace| vec2(pace, speed)));
    leaps.find(|leap| {
        let end = landing(me, *leap * ahead, world).map(|end| (end * ahead).as_ivec2());
        end.is_some_and(|end| end.x >= rim.x + LEDGE / 2 && end.y > above.max(rim.y - TILE))
    })
}

/// How far ahead and how high the side of the pit opens out, or else its highest ledge.
fn rim(me: SpriteId, above: i32, world: &World) -> Option<IVec2> {
    let sprite = &world[me];
    let (rect, up) = (sprite.rect(), sprite.down().opposite());
    let sky = world.tiles.bounds().front(up) - rect.front(up) + 2 * TILE;
    let headroom = world.probe(me, up, sky).map_or(sky, |hit| hit.distance);
    let side = |height: i32| {
        let wall = world.probe_from(me, rect.moved(up.vec() * height), sprite.ahead(), REACH);
        wall.map_or(REACH, |hit| hit.distance)
    };
    let (mut below, mut ledge) = ([side(0); 3], None);
    for height in (RUNG..=headroom).step_by(RUNG as usize) {
        let (here, edge) = (side(height), below[0]);
        if height > above && here - edge >= OPEN {
            return Some(ivec2(edge, height));
        } else if height > above && here - edge >= LEDGE {
            ledge = Some(ivec2(edge, height));
        }
        below = [below[1], below[2], here];
    }
    ledge
}
