//! Walking the grids for the boxes that overlap a rectangle.

use super::block::{Entry, LANES, Probe};
use super::grid::Grid;
use crate::collision::Layers;
use crate::geom::Rect;

/// Tests cells in groups of 2 x 2, so that a typical query is one group with no branch between its
/// cells. A table's sides are even, so the groups of a window never wrap onto each other.
pub struct Query<'a> {
    /// The grid being walked comes first.
    grids: &'a [Grid],
    rect: Rect,
    layers: Layers,
    window: [[u32; 2]; 2],
    /// The top left cell of the group in hand.
    cell: [u32; 2],
    group: [u32; 4],
    /// A bit for each lane of the group that overlaps and has not been returned yet.
    hits: u32,
    /// Whether the group in hand is known to be the last.
    done: bool,
}

impl<'a> Query<'a> {
    #[inline(always)]
    pub fn new(grids: &'a [Grid], rect: Rect, layers: Layers) -> Self {
        let (window, cell, group) = ([[0; 2]; 2], [0; 2], [0; 4]);
        let mut query = Self { grids, rect, layers, window, cell, group, hits: 0, done: true };
        query.enter_grid();
        query
    }

    #[inline(always)]
    fn enter_grid(&mut self) {
        while let [grid, rest @ ..] = self.grids {
            if grid.len > 0 {
                self.window = grid.window(self.rect);
                return self.enter_cells(grid, self.window[0]);
            }
            self.grids = rest;
        }
    }

    #[inline(always)]
    fn enter_cells(&mut self, grid: &Grid, [x, y]: [u32; 2]) {
        self.cell = [x, y];
        let head = |right, down| grid.head([x + right, y + down]);
        self.test(grid, [head(0, 0), head(1, 0), head(0, 1), head(1, 1)]);
    }

    #[inline(always)]
    fn test(&mut self, grid: &Grid, group: [u32; 4]) {
        let (probe, links) = (Probe::new(self.rect), &grid.links[..grid.blocks.len()]);
        let (mut hits, mut overflow) = (0, 0);
        for (place, block) in group.into_iter().enumerate() {
            hits |= grid.blocks[block as usize].test(probe) << (place * LANES);
            overflow |= links[block as usize].next;
        }
        let ([x, y], [_, last]) = (self.cell, self.window);
        self.done =
            (overflow == 0) & (x + 2 > last[0]) & (y + 2 > last[1]) & (self.grids.len() == 1);
        (self.group, self.hits) = (group, hits);
    }

    /// Goes on to the next group, which few queries have. It takes and gives the query by value, so
    /// that the others keep theirs in registers.
    #[inline(never)]
    fn advanced(mut self) -> Self {
        let [grid, rest @ ..] = self.grids else { return self };
        let overflow = self.group.map(|block| grid.links[block as usize].next);
        let ([x, y], [first, last]) = (self.cell, self.window);
        if overflow != [0; 4] {
            self.test(grid, overflow);
        } else if x + 2 <= last[0] {
            self.enter_cells(grid, [x + 2, y]);
        } else if y + 2 <= last[1] {
            self.enter_cells(grid, [first[0], y + 2]);
        } else {
            (self.grids, self.done) = (rest, true);
            self.enter_grid();
        }
        self
    }
}

impl Iterator for Query<'_> {
    type Item = Entry;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        loop {
            while self.hits != 0 {
                let bit = self.hits.trailing_zeros() as usize;
                self.hits &= self.hits - 1;
                let entry = self.grids[0].blocks[self.group[bit / LANES % 4] as usize].entry(bit);
                if self.layers.has(entry.tag.layer()) {
                    return Some(entry);
                }
            }
            if self.done {
                return None;
            }
            *self = Self { ..*self }.advanced();
        }
    }

    #[inline(always)]
    fn fold<T, F: FnMut(T, Entry) -> T>(mut self, mut sum: T, mut add: F) -> T {
        while let Some(grid) = self.grids.first() {
            let (blocks, group, mut hits) = (&grid.blocks[..], self.group, self.hits);
            while hits != 0 {
                let bit = hits.trailing_zeros() as usize;
                hits &= hits - 1;
                let entry = blocks[group[bit / LANES % 4] as usize].entry(bit);
                if self.layers.has(entry.tag.layer()) {
                    sum = add(sum, entry);
                }
            }
            if self.done {
                break;
            }
            self = self.advanced();
        }
        sum
    }
}
