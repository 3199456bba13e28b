//! One bit for each cell of a map.

use bb_engine::geom::{Cell, IVec2, Rect};
use bb_engine::tiles::TileMap;

/// A set of a map's cells.
pub(crate) struct CellMask {
    cols: i32,
    rows: i32,
    bits: Vec<u64>,
}

impl CellMask {
    pub(crate) fn none(tiles: &TileMap) -> Self {
        let (cols, rows) = (tiles.cols(), tiles.rows());
        Self { cols, rows, bits: vec![0; (cols as usize * rows as usize).div_ceil(64)] }
    }

    /// The cells that any of the boxes overlaps. One sweep down the map finds them, so a great
    /// many large boxes cost no more than small ones.
    pub(crate) fn under(boxes: &[Rect], tiles: &TileMap) -> Self {
        let mut edges = Vec::new();
        for inside in boxes.iter().filter_map(|area| area.intersection(tiles.bounds())) {
            let (first, last) =
                (tiles.cell_at(inside.min()), tiles.cell_at(inside.max() - IVec2::ONE));
            let cols = (first.col as usize, last.col as usize + 1);
            edges.extend([(first.row, cols, 1), (last.row + 1, cols, -1)]);
        }
        edges.sort_unstable();
        let mut marks = Self::none(tiles);
        let mut steps = vec![0; tiles.cols() as usize + 1];
        for pair in edges.windows(2) {
            let (top, (start, end), change) = pair[0];
            steps[start] += change;
            steps[end] -= change;
            for row in top..pair[1].0 {
                let mut cover = 0;
                for (col, step) in (0..).zip(&steps) {
                    cover += step;
                    if cover > 0 {
                        marks.add(Cell { col, row });
                    }
                }
            }
        }
        marks
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.cols).contains(&cell.col) && (0..self.rows).contains(&cell.row);
        inside.then(|| (cell.row * self.cols + cell.col) as usize)
    }

    pub(crate) fn add(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.bits[index / 64] |= 1 << (index % 64);
        }
    }

    /// Whether a cell is on the map and not in the set.
    pub(crate) fn lacks(&self, cell: Cell) -> bool {
        self.index(cell).is_some() && !self.has(cell)
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.bits[index / 64] >> (index % 64) & 1 == 1)
    }
}
