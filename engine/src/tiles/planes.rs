//! The tiles again as bits, so that one load tells a box of all that lies across its way.

use super::Shape;
use crate::bits::{BitGrid, Bits, WORD_BITS};
use crate::geom::{Cell, Dir, IVec2};

/// The lower bit of each pair.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Planes {
    cols: u32,
    rows: u32,
    /// Two bits a cell, row by row: whether it stops what goes down, and what goes up. A solid block
    /// has both, and a one-way tile one. Then the same for right and left, column by column. An empty
    /// line lies before and after them, so a sweep can read one past the map's edge.
    stops: Bits,
    /// The halves, slopes and ladders, and how many they are.
    uneven: BitGrid,
    uneven_count: u32,
    /// How many cells are not empty.
    shapes: u32,
}

/// Where the lines of cells lie, in the order in which they are crossed along one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    /// The first bit of the first.
    first: u32,
    /// From there to that of the next, wrapping round.
    step: u32,
    /// The bit of each cell's pair that stops this direction.
    pub stopping: u64,
}

impl Planes {
    pub(crate) fn new(size: IVec2) -> Self {
        let (cols, rows) = (size.x as u32, size.y as u32);
        Self {
            cols,
            rows,
            stops: Bits::new(2 * cols + 4 * cols * rows + 2 * rows),
            uneven: BitGrid::new(size),
            uneven_count: 0,
            shapes: 0,
        }
    }

    pub(crate) fn lines(&self, dir: Dir) -> Lines {
        let plane = 2 * self.cols * self.rows;
        let (start, line) =
            if dir.is_horizontal() { (plane, 2 * self.rows) } else { (0, 2 * self.cols) };
        let start = start + 2 * self.cols;
        match dir {
            Dir::Down | Dir::Right => Lines { first: start, step: line, stopping: LOW_BITS },
            Dir::Up | Dir::Left => {
                let first = (start + plane).wrapping_sub(line);
                Lines { first, step: line.wrapping_neg(), stopping: LOW_BITS << 1 }
            }
        }
    }

    pub(crate) fn set(&mut self, cell: Cell, old: Shape, shape: Shape) {
        let (col, row, cells) = (cell.col as u32, cell.row as u32, self.cols * self.rows);
        let (by_row, by_col) = (row * self.cols + col, col * self.rows + row);
        let stops = |dir: Dir| shape == Shape::Solid || shape == Shape::OneWay(dir.opposite());
        let is_uneven = |shape: Shape| shape.is_partial() || shape == Shape::Ladder;
        for (bit, on) in [
            (2 * by_row, stops(Dir::Down)),
            (2 * by_row + 1, stops(Dir::Up)),
            (2 * (cells + by_col), stops(Dir::Right)),
            (2 * (cells + by_col) + 1, stops(Dir::Left)),
        ] {
            self.stops.set(2 * self.cols + bit, on);
        }
        self.shapes =
            self.shapes + u32::from(shape != Shape::Empty) - u32::from(old != Shape::Empty);
        self.uneven.set(cell, is_uneven(shape));
        self.uneven_count =
            self.uneven_count + u32::from(is_uneven(shape)) - u32::from(is_uneven(old));
    }

    /// The pairs of bits of the cells `first..=last` of a line, and the low bit of each pair that
    /// has both. Those of a long stretch are laid over each other.
    #[inline(always)]
    pub(crate) fn across(&self, lines: Lines, line: u32, first: u32, last: u32) -> (u64, u64) {
        let start = lines.first.wrapping_add(line.wrapping_mul(lines.step)) + 2 * first;
        let count = 2 * (last - first + 1);
        if count > WORD_BITS {
            self.across_many(start, count)
        } else {
            with_both(self.stops.word(start, count))
        }
    }

    /// The lines on each side of a cell, which may be anywhere.
    #[inline(always)]
    pub(crate) fn prefetch(&self, col: u32, row: u32) {
        let (by_row, plane) =
            (row.wrapping_mul(self.cols).wrapping_add(col), self.cols * self.rows);
        let by_col = col.wrapping_mul(self.rows).wrapping_add(row).wrapping_add(plane + self.cols);
        let lines = [
            by_row,
            by_row.wrapping_add(2 * self.cols),
            by_col.wrapping_sub(self.rows),
            by_col.wrapping_add(self.rows),
        ];
        lines.into_iter().for_each(|cell| self.stops.prefetch(cell.wrapping_mul(2)));
    }

    #[cold]
    fn across_many(&self, start: u32, count: u32) -> (u64, u64) {
        let words = self.stops.words(start, count).map(|(_, word)| with_both(word));
        words.fold((0, 0), |(any, both), word| (any | word.0, both | word.1))
    }

    #[inline(always)]
    pub(crate) fn is_blank(&self) -> bool {
        self.shapes == 0
    }

    /// The halves, slopes and ladders, if there are any.
    #[inline(always)]
    pub(crate) fn uneven(&self) -> Option<&BitGrid> {
        (self.uneven_count > 0).then_some(&self.uneven)
    }
}

#[inline(always)]
fn with_both(word: u64) -> (u64, u64) {
    (word, word & word >> 1 & LOW_BITS)
}
