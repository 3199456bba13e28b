//! Copying cells out of the tree, for drawing.

use super::node::{Node, Square};
use super::{CELL, Terrain, leaf};
use crate::geom::{IVec2, Rect};

/// 64 x 64 cells, in rows from the top. The lowest bit of each is on the left.
pub(crate) type Window = [u64; leaf::SIDE as usize];

impl Terrain {
    /// The cells that `pixels` touches, and no others, in the window with its top left at the pixel
    /// `corner`. That is the corner of a cell, and the window holds all of `pixels`.
    pub(crate) fn window(&self, corner: IVec2, pixels: Rect) -> Window {
        let mut window = [0; _];
        if let Some(cells) = self.cells_under(pixels) {
            self.root.copy_to(&mut window, corner / CELL, self.square(), cells);
        }
        window
    }
}

impl Node {
    fn copy_to(&self, window: &mut Window, corner: IVec2, square: Square, part: Rect) {
        let placed = part.moved(-corner);
        let rows = window[leaf::rows(placed)].iter_mut();
        match self {
            Self::Uniform(false) => {}
            Self::Uniform(true) => rows.for_each(|row| *row |= leaf::columns(placed)),
            Self::Leaf(leaf) => {
                for (row, bits) in rows.zip(&leaf.0[leaf::rows(part)]) {
                    *row |= (bits & leaf::columns(part)) >> (part.x - square.corner.x) << placed.x;
                }
            }
            Self::Branch(quarters) => square.quarters_under(part).for_each(|index| {
                let quarter = square.quarter(index);
                quarters[index].copy_to(window, corner, quarter, quarter.clip(part));
            }),
        }
    }
}
