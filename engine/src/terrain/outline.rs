//! A coarse map of where dirt may be, so that a body far from any need not go down the tree.

use std::sync::{Arc, OnceLock};

use super::{CELL, Terrain};
use crate::bits::BitGrid;
use crate::geom::{Cell, IVec2, Rect};

/// A bit covers at least 2^this cells a side, and more where the map would pass [`MOST_BITS`].
const FINEST: u32 = 3;
const MOST_BITS: i64 = 1 << 20;

/// It is made when a body first asks. Digging leaves it as it is, so it may claim too much.
#[derive(Clone, Default)]
pub(super) struct Outline(OnceLock<Arc<Squares>>);

#[derive(Clone)]
struct Squares {
    bits: BitGrid,
    shift: u32,
}

/// It says nothing that the tree does not.
impl PartialEq for Outline {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Outline {}

impl Outline {
    /// Takes note that these cells may hold dirt.
    pub fn cover(&mut self, cells: Rect) {
        if let Some(squares) = self.0.get_mut() {
            Arc::make_mut(squares).cover(cells);
        }
    }
}

impl Squares {
    #[inline(always)]
    fn span(&self, cells: Rect) -> (Cell, Cell) {
        let square = |at: IVec2| Cell { col: at.x >> self.shift, row: at.y >> self.shift };
        (square(cells.min()), square(cells.max() - 1))
    }

    fn cover(&mut self, cells: Rect) {
        let (first, last) = self.span(cells);
        for row in first.row..=last.row {
            (first.col..=last.col).for_each(|col| self.bits.set(Cell { col, row }, true));
        }
    }
}

impl Terrain {
    /// As [`Terrain::is_solid`], and faster where most boxes that are asked about are far from dirt.
    #[inline(always)]
    pub(crate) fn is_near(&self, area: impl Fn() -> Rect) -> bool {
        if self.is_empty() {
            return false;
        }
        let Some(cells) = self.cells_under(area()) else { return false };
        let squares = self.outline.0.get_or_init(|| Arc::new(self.squares()));
        let (first, last) = squares.span(cells);
        squares.bits.any(first, last) && self.root.any_in(self.square(), cells)
    }

    fn squares(&self) -> Squares {
        let size = |shift: u32| ((self.size - 1) >> shift) + 1;
        let fits = |&shift: &u32| size(shift).as_i64vec2().element_product() <= MOST_BITS;
        let shift = (FINEST..i32::BITS).find(fits).unwrap_or(FINEST);
        let mut squares = Squares { bits: BitGrid::new(size(shift)), shift };
        self.cover(self.bounds(), CELL << shift, |square| {
            self.cells_under(square).into_iter().for_each(|cells| squares.cover(cells));
        });
        squares
    }
}
