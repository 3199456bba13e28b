//! How far the corners of cells are from the open air.

use bb_engine::geom::{Cell, Dir, Rect};
use bb_engine::tiles::Shape;

use super::visible_tiles::cells_of;

/// Depth is counted up to this many tiles.
const DEEPEST: i32 = 3;
/// Depths are found for this many tiles each way at once, which keeps them off the heap.
const BLOCK: i32 = 36;
const STRIDE: usize = (BLOCK + 2 * DEEPEST + 1) as usize;
/// A cell's corners, clockwise from the top left, with the sides that meet there.
pub(super) const CORNERS: [(usize, usize, [Dir; 2]); 4] = [
    (0, 0, [Dir::Up, Dir::Left]),
    (1, 0, [Dir::Up, Dir::Right]),
    (1, 1, [Dir::Down, Dir::Right]),
    (0, 1, [Dir::Down, Dir::Left]),
];

/// Calls `visit` for each cell of `span` with the depth of its corners, clockwise from the top left.
/// Air is whatever `shape_at` does not make solid.
pub(crate) fn each_depth(
    span: Rect,
    shape_at: impl Fn(Cell) -> Shape,
    mut visit: impl FnMut(Cell, [u8; 4]),
) {
    let starts = |from: i32, to: i32| (from..to).step_by(BLOCK as usize);
    for y in starts(span.y, span.bottom()) {
        for x in starts(span.x, span.right()) {
            let block = Rect::new(x, y, BLOCK.min(span.right() - x), BLOCK.min(span.bottom() - y));
            let area = block.grown(DEEPEST);
            let steps = steps_from_air(area, &shape_at);
            for cell in cells_of(block) {
                let (x, y) = ((cell.col - area.x) as usize, (cell.row - area.y) as usize);
                visit(cell, CORNERS.map(|(right, down, _)| steps[y + down][x + right]));
            }
        }
    }
}

/// The city-block distance for each corner in `area`, by one sweep down it and one back up.
fn steps_from_air(area: Rect, shape_at: impl Fn(Cell) -> Shape) -> [[u8; STRIDE]; STRIDE] {
    let mut steps = [[DEEPEST as u8; STRIDE]; STRIDE];
    let places = || (0..area.h as usize).flat_map(|y| (0..area.w as usize).map(move |x| (x, y)));
    for (x, y) in places() {
        let shape = shape_at(Cell { col: area.x + x as i32, row: area.y + y as i32 });
        for (right, down, sides) in CORNERS {
            if !sides.iter().all(|&side| shape.covers(side)) {
                steps[y + down][x + right] = 0;
            }
        }
    }
    for (x, y) in places() {
        steps[y + 1][x + 1] = steps[y + 1][x + 1].min(steps[y][x + 1].min(steps[y + 1][x]) + 1);
    }
    for (x, y) in places().rev() {
        steps[y][x] = steps[y][x].min(steps[y + 1][x].min(steps[y][x + 1]) + 1);
    }
    steps
}
