//! The extent of a grid, and distances across one.

use serde::Serialize;

use crate::geom::{Cell, Dir};
use crate::limits::LAYER_CELLS;

/// The columns and rows of a grid whose top left cell is `Cell::default()`.
///
/// With zero or less of either it has no cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub struct GridSize {
    /// Cells across.
    pub cols: i32,
    /// Cells down.
    pub rows: i32,
}

impl GridSize {
    /// The number of cells.
    pub fn area(self) -> u64 {
        self.cols.max(0) as u64 * self.rows.max(0) as u64
    }

    /// Whether a [`Grid`](super::Grid) may be this large: at most [`LAYER_CELLS`].
    pub fn is_within_limit(self) -> bool {
        self.area() <= LAYER_CELLS
    }

    /// Whether a cell is inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (0..self.cols).contains(&cell.col) && (0..self.rows).contains(&cell.row)
    }

    /// Every cell in reading order: row by row, each from the left.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let rows = if self.cols > 0 { self.rows } else { 0 };
        (0..rows).flat_map(move |row| (0..self.cols).map(move |col| Cell { col, row }))
    }

    /// The cells inside that share a side with `cell`, in the order of [`Dir::ALL`]. A cell that is
    /// itself outside has none.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides: &[Dir] = if self.contains(cell) { &Dir::ALL } else { &[] };
        sides.iter().map(move |&dir| cell.step(dir)).filter(move |&next| self.contains(next))
    }
}

impl Cell {
    /// The columns plus the rows between two cells: the steps that it takes with nothing in the way.
    pub fn steps_to(self, other: Self) -> u64 {
        self.spans_to(other).into_iter().sum()
    }

    /// The columns, and the rows, between two cells.
    pub(super) fn spans_to(self, other: Self) -> [u64; 2] {
        [self.col.abs_diff(other.col), self.row.abs_diff(other.row)].map(u64::from)
    }
}
