//! One bit for each cell of a map.

use std::ops::Range;

use bb_engine::geom::{Cell, IVec2, Rect};
use bb_engine::tiles::TileMap;

/// A set of a map's cells.
#[derive(Clone)]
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
                        marks.set(Cell { col, row }, true);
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

    pub(crate) fn set(&mut self, cell: Cell, is_in: bool) {
        if let Some(index) = self.index(cell) {
            let (word, bit) = (&mut self.bits[index / 64], index % 64);
            *word = *word & !(1 << bit) | u64::from(is_in) << bit;
        }
    }

    /// Takes out the stretch of a row that holds a cell of the set, and gives its columns.
    pub(crate) fn take_run(&mut self, cell: Cell) -> Range<i32> {
        let start = (cell.row * self.cols) as usize;
        let (mut from, mut to) = (start + cell.col as usize, start + cell.col as usize);
        while from > start {
            let ones = (self.bits[(from - 1) / 64] << (63 - (from - 1) % 64)).leading_ones();
            from = from.saturating_sub(ones as usize).max(start);
            if ones == 0 {
                break;
            }
        }
        let end = start + self.cols as usize;
        while to < end {
            let ones = (self.bits[to / 64] >> (to % 64)).trailing_ones();
            to = (to + ones as usize).min(end);
            if ones == 0 {
                break;
            }
        }
        for word in from / 64..to.div_ceil(64) {
            let below = |at: usize| {
                1_u64.unbounded_shl(at.saturating_sub(word * 64) as u32).wrapping_sub(1)
            };
            self.bits[word] &= below(from) | !below(to);
        }
        (from - start) as i32..(to - start) as i32
    }

    /// The first of these columns of a row that is in the set.
    pub(crate) fn first_in(&self, row: i32, cols: Range<i32>) -> Option<Cell> {
        let first = self.index(Cell { col: cols.start, row })?;
        let (mut at, end) = (first, first + cols.len());
        while at < end {
            let word = self.bits[at / 64] >> (at % 64);
            if word != 0 {
                at += word.trailing_zeros() as usize;
                return (at < end).then(|| Cell { col: cols.start + (at - first) as i32, row });
            }
            at += 64 - at % 64;
        }
        None
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.bits[index / 64] >> (index % 64) & 1 == 1)
    }
}
