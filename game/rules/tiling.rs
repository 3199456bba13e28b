//! Painting a thing that fills an area of any size.

use bb_engine::draw::{Depth, DrawList, Pen, Picture, Pose};
use bb_engine::prelude::*;

use super::{TILE, World};

/// Fills a sprite's box with its animation.
pub(crate) fn paint_tiled(world: &World, me: SpriteId, list: &mut DrawList) {
    let (rect, look) = (world[me].rect(), world[me].look);
    if rect.overlaps(list.view()) {
        let picture = list.sheets.picture(&look.sheet, &look.animation, look.age);
        paint_tiles(rect, picture, &mut list.world(Depth(look.depth)));
    }
}

/// Fills a box with a picture, a tile at a time. A last tile that is cut short keeps both its ends,
/// so the box has its frame on every side.
pub(crate) fn paint_tiles(rect: Rect, picture: Picture, pen: &mut Pen) {
    let Some(seen) = rect.intersection(pen.view()) else { return };
    let first = rect.min() + (seen.min() - rect.min()) / TILE * TILE;
    let halves = |at: i32, end: i32| {
        let length = (end - at).min(TILE);
        [(at, 0, length / 2), (at + length / 2, TILE - length + length / 2, length - length / 2)]
    };
    let pieces = |from: i32, to: i32, end: i32| {
        (from..to).step_by(TILE as usize).flat_map(move |at| halves(at, end))
    };
    for (y, top, height) in pieces(first.y, seen.bottom(), rect.bottom()) {
        for (x, left, width) in pieces(first.x, seen.right(), rect.right()) {
            pen.picture(picture.part(Rect::new(left, top, width, height)), ivec2(x, y));
        }
    }
}

/// A picture that is drawn facing right, standing in a cell and facing `dir` on the screen.
pub(crate) fn pointing(picture: Picture, cell: Rect, dir: Dir) -> Pose<'static> {
    let down = if dir.is_horizontal() { Dir::Down } else { dir.turned(1) };
    Pose::standing(picture, cell, down).mirrored(dir == Dir::Left)
}
