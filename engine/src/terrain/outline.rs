//! A coarse map of where dirt may be, so that a body far from any need not go down the tree.

use std::sync::{Arc, OnceLock};

use super::{CELL, Terrain};
use crate::bits::Bits;
use crate::geom::{IVec2, Rect};

/// A bit covers at least 2^this pixels a side, and more where the map would pass [`MOST_BITS`].
const FINEST: u32 = 4;
const MOST_BITS: i64 = 1 << 20;
/// The longest side of an area that the outline can rule out, in pixels.
const LONGEST_AREA: i32 = 48;

/// It is made when a body first asks. Digging leaves it as it is, so it may claim too much.
#[derive(Clone, Default)]
pub(super) struct Outline(OnceLock<Arc<Squares>>);

/// A bit is set wherever an area that has its last pixel there may hold dirt, so one bit answers.
#[derive(Clone)]
struct Squares {
    /// Row by row.
    bits: Bits,
    /// The columns and rows, which go far enough past the terrain for any such area.
    size: IVec2,
    /// A square's side is two to this power, in pixels.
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
    pub(crate) fn cover(&mut self, cells: Rect) {
        if let Some(squares) = self.0.get_mut() {
            Arc::make_mut(squares).cover(cells);
        }
    }
}

impl Squares {
    #[inline(always)]
    fn place(&self, square: IVec2) -> u32 {
        (square.y * self.size.x + square.x) as u32
    }

    fn cover(&mut self, cells: Rect) {
        let first = (cells.min() * CELL) >> self.shift;
        let last = (cells.max() * CELL - 1 + LONGEST_AREA - 1) >> self.shift;
        for y in first.y..=last.y {
            (first.x..=last.x).for_each(|x| self.bits.set(self.place(IVec2::new(x, y)), true));
        }
    }

    #[inline(always)]
    fn rules_out(&self, area: Rect) -> bool {
        let square = (area.max() - 1) >> self.shift;
        let is_inside = square.as_uvec2().cmplt(self.size.as_uvec2()).all();
        area.w <= LONGEST_AREA
            && area.h <= LONGEST_AREA
            && !(is_inside && self.bits.get(self.place(square)))
    }
}

impl Terrain {
    /// As [`Terrain::is_solid`], and faster where most boxes that are asked about are far from dirt.
    #[inline(always)]
    pub(crate) fn holds_dirt(&self, area: Rect) -> bool {
        !self.is_empty()
            && !self.outline.0.get_or_init(|| Arc::new(self.squares())).rules_out(area)
            && self.is_solid_after_all(area.min(), area.size())
    }

    /// The box comes in two parts, which fit registers, so that the usual caller need not store it.
    #[inline(never)]
    fn is_solid_after_all(&self, corner: IVec2, size: IVec2) -> bool {
        self.is_solid(Rect::new(corner.x, corner.y, size.x, size.y))
    }

    fn squares(&self) -> Squares {
        let size = |shift: u32| ((self.size * CELL + LONGEST_AREA) >> shift) + 1;
        let fits = |&shift: &u32| size(shift).as_i64vec2().element_product() <= MOST_BITS;
        let shift = (FINEST..i32::BITS).find(fits).unwrap_or(FINEST);
        let size = size(shift);
        let mut squares = Squares { bits: Bits::new(size.element_product() as u32), size, shift };
        self.cover(self.bounds(), 1 << shift, |square| {
            self.cells_under(square).into_iter().for_each(|cells| squares.cover(cells));
        });
        squares
    }
}
