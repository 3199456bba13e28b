//! Two places to start from.

use super::{Diamond, Grid};
use crate::geom::Cell;

impl Grid<bool> {
    /// Two cells of the largest region that are at least `apart` from each other, by
    /// [`Cell::steps_to`]. It is `None` only if that region has no such pair.
    ///
    /// The first is the cell nearest the first wish that leaves room for a second. The second is then
    /// the nearest to the second wish. They are never the same cell.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// // The first column is cut off from the rest.
    /// let walkable = Grid::from_fn(GridSize { cols: 12, rows: 1 }, |cell| cell.col != 1);
    /// let at = |col| Cell { col, row: 0 };
    /// assert_eq!(walkable.two_starts([at(0), at(4)], 6), Some([at(2), at(8)]));
    /// assert_eq!(walkable.two_starts([at(0), at(4)], 10), None);
    /// ```
    pub fn two_starts(&self, wishes: [Cell; 2], apart: u32) -> Option<[Cell; 2]> {
        let regions = self.regions();
        let largest = regions.largest()?;
        let inside = |cell: &Cell| regions.layer()[*cell] == Some(largest);
        let nearest = |wish| Diamond::new(self.size(), wish).filter(inside);
        let are_apart = |a: Cell, b: Cell| a.steps_to(b) >= apart.max(1).into();

        // From anywhere, the furthest cell of a region is one of its ends along the two diagonals.
        let ends = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(across, down)| {
            self.size()
                .cells()
                .filter(inside)
                .max_by_key(|cell| cell.col * across + cell.row * down)
        });
        let has_partner = |&cell: &Cell| ends.iter().flatten().any(|&end| are_apart(cell, end));
        let first = nearest(wishes[0]).find(has_partner)?;
        Some([first, nearest(wishes[1]).find(|&cell| are_apart(first, cell))?])
    }
}
