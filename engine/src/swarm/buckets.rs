//! A swarm's members sorted by where they are, so that each can find those near it.

use std::ops::Range;

use super::columns::{Columns, LANES};
use crate::geom::{IVec2, Rect, Vec2, floor};

/// A square table of buckets that wraps round. The members of a row of cells lie together.
#[derive(Default)]
pub(super) struct Buckets {
    /// Cells to a pixel.
    scale: f32,
    /// The table's side is two to this power.
    side_bits: u32,
    /// Where each bucket starts in the lists below, and where the last ends.
    starts: Vec<u32>,
    /// Each member's place in its swarm.
    pub places: Vec<u32>,
    /// Where it is, by axis, with room after the last for a whole vector to be read.
    pub at: [Vec<f32>; 2],
    keys: Vec<(u32, Vec2)>,
}

impl Buckets {
    /// Files each member in cells of this side, at the point that `shift` makes of its place and middle.
    pub(crate) fn fill(
        &mut self,
        members: &Columns,
        side: f32,
        shift: impl Fn(usize, Vec2) -> Vec2,
    ) {
        let count = members.len();
        self.scale = 1.0 / side;
        self.side_bits = (2 * count).next_power_of_two().ilog2().div_ceil(2).max(2);
        self.starts.clear();
        self.starts.resize((1 << (2 * self.side_bits)) + 2, 0);
        self.keys.clear();
        for place in 0..count {
            let at = shift(place, members.motion(place).0);
            let key = self.key(self.cell(at));
            self.starts[key + 2] += 1;
            self.keys.push((key as u32, at));
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.places.resize(count, 0);
        self.at.iter_mut().for_each(|axis| axis.resize(count + LANES, 0.0));
        for (place, &(key, at)) in (0..).zip(&self.keys) {
            let next = &mut self.starts[key as usize + 1];
            let nth = *next as usize;
            (self.places[nth], self.at[0][nth], self.at[1][nth]) = (place, at.x, at.y);
            *next += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn cell(&self, at: Vec2) -> IVec2 {
        floor(at * self.scale)
    }

    /// The members of `count` cells from one rightward, and others that share their buckets. The second
    /// run is empty unless the table ends among them.
    #[inline(always)]
    pub(crate) fn row(&self, first: IVec2, count: usize) -> [Range<usize>; 2] {
        let (key, size) = (self.key(first), self.starts.len() - 2);
        let start = |key: usize| self.starts[key] as usize;
        [start(key)..start((key + count).min(size)), 0..start((key + count).saturating_sub(size))]
    }

    /// The place of each member whose middle is in a box, once, among those of some others.
    pub(crate) fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let (first, last) = (self.cell(area.min().as_vec2()), self.cell(area.max().as_vec2()));
        let (size, side) = (last - first + 1, 1 << self.side_bits);
        // Rows that are wider than the table run into each other.
        let (width, rows) = match size.y.min(side) {
            rows if size.x < side => (size.x, rows),
            rows => (((rows - 1) * side + size.x).min(side * side), 1),
        };
        let rows = (0..rows).flat_map(move |row| self.row(first + IVec2::Y * row, width as usize));
        rows.flatten().map(|nth| self.places[nth] as usize)
    }

    #[inline(always)]
    fn key(&self, cell: IVec2) -> usize {
        let key = (cell.y << self.side_bits).wrapping_add(cell.x);
        (key & ((1 << (2 * self.side_bits)) - 1)) as usize
    }
}
