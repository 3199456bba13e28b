//! Walking the grids for the boxes that overlap a rectangle.

use slotmap::Key;

use super::block::{Entry, LANES, Probe};
use super::grid::Grid;
use crate::collision::Layers;
use crate::geom::Rect;

/// Tests cells in groups of 2 x 2, so that a typical query is one group with no branch between its
/// cells. A table's side is even, so the groups of a window never wrap onto each other.
pub struct Query<'a, K> {
    /// The grid being walked comes first.
    grids: &'a [Grid<K>],
    rect: Rect,
    layers: Layers,
    window: [[u32; 2]; 2],
    /// The top left cell of the group in hand.
    cell: [u32; 2],
    group: [u32; 4],
    /// A bit for each lane of the group that overlaps and has not been returned yet.
    hits: u32,
}

impl<'a, K: Key> Query<'a, K> {
    #[inline]
    pub fn new(grids: &'a [Grid<K>], rect: Rect, layers: Layers) -> Self {
        let mut query =
            Self { grids, rect, layers, window: [[0; 2]; 2], cell: [0; 2], group: [0; 4], hits: 0 };
        query.enter_grid();
        query
    }

    #[inline]
    fn enter_grid(&mut self) {
        while let [grid, rest @ ..] = self.grids {
            if grid.len > 0 {
                self.window = grid.window(self.rect);
                return self.enter_cells(grid, self.window[0]);
            }
            self.grids = rest;
        }
    }

    #[inline]
    fn enter_cells(&mut self, grid: &Grid<K>, [x, y]: [u32; 2]) {
        self.cell = [x, y];
        let head = |x, y| grid.head([x, y]);
        self.test(grid, [head(x, y), head(x + 1, y), head(x, y + 1), head(x + 1, y + 1)]);
    }

    #[inline]
    fn test(&mut self, grid: &Grid<K>, group: [u32; 4]) {
        let probe = Probe::new(self.rect);
        let [a, b, c, d] = group.map(|block| grid.blocks[block as usize].test(&probe));
        (self.group, self.hits) = (group, a | b << LANES | c << (2 * LANES) | d << (3 * LANES));
    }
}

impl<K: Key> Iterator for Query<'_, K> {
    type Item = Entry<K>;

    #[inline]
    fn next(&mut self) -> Option<Entry<K>> {
        loop {
            let (grid, rest) = self.grids.split_first()?;
            while self.hits != 0 {
                let bit = self.hits.trailing_zeros() as usize;
                self.hits &= self.hits - 1;
                let entry = grid.blocks[self.group[bit / LANES % 4] as usize].entry(bit);
                if self.layers.has(entry.layer) {
                    return Some(entry);
                }
            }
            let overflow = self.group.map(|block| grid.blocks[block as usize].next);
            let ([x, y], [first, last]) = (self.cell, self.window);
            if overflow != [0; 4] {
                self.test(grid, overflow);
            } else if x + 2 <= last[0] {
                self.enter_cells(grid, [x + 2, y]);
            } else if y + 2 <= last[1] {
                self.enter_cells(grid, [first[0], y + 2]);
            } else {
                self.grids = rest;
                self.enter_grid();
            }
        }
    }
}
