//! Walking one grid for the boxes that overlap a rectangle.

use super::Bounded;
use super::block::{LANES, LONGEST_KEPT, Probe};
use super::grid::{Grid, SIGHT};
use crate::geom::{IVec2, Rect};

/// Gives each box with its slot.
///
/// It tests cells in groups of 2 x 2, so that a typical query is one group with no branch between
/// its cells. A table's sides are even, so the groups of a window never wrap onto each other.
pub(crate) struct Query<'a, B> {
    grid: &'a Grid,
    boxes: &'a [B],
    /// The corners of what is asked about, within the grid's spread.
    area: [IVec2; 2],
    /// The window's first column of the table, and how many more it has.
    columns: [u32; 2],
    /// The top left cell of the group in hand, and the window's columns and rows after that cell.
    cell: [u32; 2],
    left: [u32; 2],
    group: [u32; 4],
    /// A bit for each lane of the group that overlaps and has not been returned yet.
    hits: u32,
    /// Whether the group in hand is the last.
    done: bool,
}

impl Grid {
    #[inline(always)]
    pub(crate) fn query<'a, B>(&'a self, rect: Rect, boxes: &'a [B]) -> Query<'a, B> {
        let min = rect.min().max(self.spread.min());
        let max = rect.min().saturating_add(rect.size()).min(self.spread.max());
        let (columns, cell, left, group) = ([0; 2], [0; 2], [0; 2], [0; 4]);
        let area = [min, max];
        let mut query =
            Query { grid: self, boxes, area, columns, cell, left, group, hits: 0, done: true };
        if (min.x < max.x) & (min.y < max.y) {
            let lines = |axis: usize| {
                let first = self.line(min[axis] - self.reach[axis] + 1);
                let more = (self.line(max[axis] - 1) - first).min(self.sides[axis].get() - 1);
                [self.sides[axis].remainder(first), more]
            };
            let ([x, across], [y, down]) = (lines(0), lines(1));
            query.columns = [x, across];
            query.enter([x, y], [across, down]);
        }
        query
    }
}

impl<B> Query<'_, B> {
    #[inline(always)]
    fn enter(&mut self, [x, y]: [u32; 2], left: [u32; 2]) {
        (self.cell, self.left) = ([x, y], left);
        let (grid, right, below) = (self.grid, self.grid.after(0, x), self.grid.after(1, y));
        let head = |x, y| grid.head([x, y]);
        self.test([head(x, y), head(right, y), head(x, below), head(right, below)]);
    }

    #[inline(always)]
    fn test(&mut self, group: [u32; 4]) {
        let (grid, [mut min, max]) = (self.grid, self.area);
        let mut unsure = 0;
        if !grid.exact {
            min -= (grid.reach - LONGEST_KEPT).max(IVec2::ZERO);
            unsure = u32::from((max - min).max_element() > SIGHT - LONGEST_KEPT) * 0xff;
        }
        let (probe, mut hits, mut overflow) = (Probe::between(min, max), 0, 0);
        for (place, block) in group.into_iter().enumerate() {
            let block = &grid.blocks[block as usize];
            hits |= (block.test(probe) | unsure & u32::from(block.used)) << (place * LANES);
            overflow |= block.next;
        }
        self.done = (overflow == 0) & (self.left[0] | self.left[1] < 2);
        (self.group, self.hits) = (group, hits);
    }

    /// Goes on to the next group, which few queries have. It takes and gives the query by value, so
    /// that the others keep theirs in registers.
    #[inline(never)]
    fn advanced(mut self) -> Self {
        let (grid, [x, y], [across, down]) = (self.grid, self.cell, self.left);
        let overflow = self.group.map(|block| grid.blocks[block as usize].next);
        let two_on = |axis, line| grid.after(axis, grid.after(axis, line));
        if overflow != [0; 4] {
            self.test(overflow);
        } else if across >= 2 {
            self.enter([two_on(0, x), y], [across - 2, down]);
        } else {
            self.enter([self.columns[0], two_on(1, y)], [self.columns[1], down - 2]);
        }
        self
    }
}

impl<B: Bounded> Iterator for Query<'_, B> {
    type Item = (u32, Rect);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, Rect)> {
        loop {
            while self.hits != 0 {
                let bit = self.hits.trailing_zeros() as usize;
                self.hits &= self.hits - 1;
                let block = &self.grid.blocks[self.group[bit / LANES % 4] as usize];
                let (rect, [min, max]) = (self.grid.rect(block, bit, self.boxes), self.area);
                if self.grid.exact || rect.min().cmplt(max).all() && rect.max().cmpgt(min).all() {
                    return Some((block.slot(bit), rect));
                }
            }
            if self.done {
                return None;
            }
            *self = Self { ..*self }.advanced();
        }
    }
}
