//! What trap doors, colour blocks, gates and locks share: being solid only at times.

use bb_engine::draw::{Depth, DrawList};
use bb_engine::prelude::*;

use crate::rules::{TILE, World};

/// Opens a sprite at once, or makes it solid unless a body is inside it. Returns whether it changed.
pub(super) fn set_solid(me: SpriteId, solid: bool, world: &mut World) -> bool {
    let surface = if solid { Surface::Solid } else { Surface::Open };
    let changes =
        world[me].surface != surface && !(solid && world.would_trap(me, world[me].rect()));
    if changes {
        world[me].surface = surface;
    }
    changes
}

/// Fills a sprite's box with its animation, a tile at a time. A last tile that is cut short keeps
/// both its ends, so the box has its frame on every side.
pub(super) fn paint_tiled(world: &World, me: SpriteId, list: &mut DrawList) {
    let (rect, look) = (world[me].rect(), world[me].look);
    let Some(seen) = rect.intersection(list.view()) else { return };
    let picture = list.sheets.picture(&look.sheet, &look.animation, look.age);
    let first = rect.min() + (seen.min() - rect.min()) / TILE * TILE;
    let halves = |at: i32, end: i32| {
        let length = (end - at).min(TILE);
        [(at, 0, length / 2), (at + length / 2, TILE - length + length / 2, length - length / 2)]
    };
    let pieces = |from: i32, to: i32, end: i32| {
        (from..to).step_by(TILE as usize).flat_map(move |at| halves(at, end))
    };
    let mut pen = list.world(Depth(look.depth));
    for (y, top, height) in pieces(first.y, seen.bottom(), rect.bottom()) {
        for (x, left, width) in pieces(first.x, seen.right(), rect.right()) {
            pen.picture(picture.part(Rect::new(left, top, width, height)), ivec2(x, y));
        }
    }
}
