//! Eight boxes, laid out so that a few vector operations test them all.
//!
//! A block keeps only the low 16 bits of each corner and the first 255 pixels of each side. That is
//! exact for small boxes that lie within 32,767 px of each other, and otherwise finds too many.

use wide::bytemuck::cast;
use wide::{i16x8, u8x16};

use crate::geom::{IVec2, Rect};

pub(crate) const LANES: usize = 8;
/// The longest side that a block can tell.
pub(crate) const LONGEST_KEPT: i32 = u8::MAX as i32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct Block {
    x: [i16; LANES],
    y: [i16; LANES],
    /// The widths, and the heights.
    sides: [[u8; LANES]; 2],
    /// A bit for each lane in use.
    pub used: u8,
    /// The next block of the same cell, or 0.
    pub next: u32,
    /// Its cell's column and row in the table.
    pub cell: [u16; 2],
    slots: [u32; LANES],
}

/// Left, top, right and bottom, each in every lane.
#[derive(Clone, Copy)]
pub(crate) struct Probe([i16x8; 4]);

impl Probe {
    #[inline(always)]
    pub(crate) fn between(min: IVec2, max: IVec2) -> Self {
        let all = |edge: i32| i16x8::splat(edge as i16);
        Self([all(min.x), all(min.y), all(max.x), all(max.y)])
    }
}

/// Lanes are counted modulo [`LANES`].
impl Block {
    /// Every lane's left, top, right and bottom.
    #[inline(always)]
    pub(crate) fn edges(&self) -> [i16x8; 4] {
        let (x, y, sides) =
            (i16x8::from_array(self.x), i16x8::from_array(self.y), cast::<_, u8x16>(self.sides));
        [x, y, x + i16x8::from_u8x16_low(sides), y + i16x8::from_u8x16_high(sides)]
    }

    /// A bit for each box that overlaps the probe. Differences that wrap round keep their sign.
    #[inline(always)]
    pub(crate) fn test(&self, Probe([left, top, right, bottom]): Probe) -> u32 {
        let [x, y, far_x, far_y] = self.edges();
        let signs = (x - right) & (y - bottom) & (left - far_x) & (top - far_y);
        signs.to_bitmask() & u32::from(self.used)
    }

    /// One lane's box, as far as the block keeps it.
    #[inline(always)]
    pub(crate) fn rect(&self, lane: usize) -> Rect {
        let (lane, [w, h]) = (lane % LANES, &self.sides);
        Rect::new(self.x[lane].into(), self.y[lane].into(), w[lane].into(), h[lane].into())
    }

    #[inline(always)]
    pub(crate) fn slot(&self, lane: usize) -> u32 {
        self.slots[lane % LANES]
    }

    #[inline(always)]
    pub(crate) fn set_corner(&mut self, lane: usize, corner: IVec2) {
        (self.x[lane % LANES], self.y[lane % LANES]) = (corner.x as i16, corner.y as i16);
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, slot: u32, rect: Rect) {
        self.set_corner(lane, rect.min());
        self.sides[0][lane % LANES] = rect.w.min(LONGEST_KEPT) as u8;
        self.sides[1][lane % LANES] = rect.h.min(LONGEST_KEPT) as u8;
        self.slots[lane % LANES] = slot;
    }
}
