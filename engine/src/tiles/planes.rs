//! The tiles again as bits, so that one load tells a box of all that lies across its way.

use super::Shape;
use crate::geom::{Cell, Dir, IVec2};

/// The bits of a word that can be read from any bit of its first byte.
const WORD_BITS: u32 = 56;
/// The lower bit of each pair.
pub const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// Three planes, one after another.
///
/// The first has two bits a cell, row by row: whether it stops what goes down, and what goes up. A
/// solid block has both, and a one-way tile one. The second is the same for what goes right and left,
/// column by column. The third has a bit a cell, row by row, for slopes and ladders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planes {
    cols: u32,
    rows: u32,
    bytes: Vec<u8>,
    /// How many bits of the third plane are set.
    uneven: u32,
}

/// Where the lines of cells lie, in the order in which they are crossed along one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    /// The first bit of the first.
    first: u32,
    /// From there to that of the next, wrapping round.
    step: u32,
    /// The bit of each cell's pair that stops this direction.
    pub stopping: u64,
}

impl Planes {
    pub fn new(size: IVec2) -> Self {
        let (cols, rows) = (size.x as u32, size.y as u32);
        Self { cols, rows, bytes: vec![0; (5 * cols * rows / 8) as usize + 8], uneven: 0 }
    }

    pub fn lines(&self, dir: Dir) -> Lines {
        let plane = 2 * self.cols * self.rows;
        let (start, line) =
            if dir.is_horizontal() { (plane, 2 * self.rows) } else { (0, 2 * self.cols) };
        match dir {
            Dir::Down | Dir::Right => Lines { first: start, step: line, stopping: LOW_BITS },
            Dir::Up | Dir::Left => {
                let first = (start + plane).wrapping_sub(line);
                Lines { first, step: line.wrapping_neg(), stopping: LOW_BITS << 1 }
            }
        }
    }

    pub fn set(&mut self, cell: Cell, old: Shape, shape: Shape) {
        let (col, row, cells) = (cell.col as u32, cell.row as u32, self.cols * self.rows);
        let (by_row, by_col) = (row * self.cols + col, col * self.rows + row);
        let stops = |dir: Dir| shape == Shape::Solid || shape == Shape::OneWay(dir.opposite());
        let is_uneven = |shape| matches!(shape, Shape::Slope(_) | Shape::Ladder);
        for (bit, on) in [
            (2 * by_row, stops(Dir::Down)),
            (2 * by_row + 1, stops(Dir::Up)),
            (2 * (cells + by_col), stops(Dir::Right)),
            (2 * (cells + by_col) + 1, stops(Dir::Left)),
            (4 * cells + by_row, is_uneven(shape)),
        ] {
            let byte = &mut self.bytes[bit as usize / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(on) << (bit % 8);
        }
        self.uneven = self.uneven + u32::from(is_uneven(shape)) - u32::from(is_uneven(old));
    }

    /// The pairs of bits of the cells `first..=last` of a line, and the low bit of each pair that
    /// has both. Those of a long stretch are laid over each other.
    #[inline(always)]
    pub fn across(&self, lines: Lines, line: u32, first: u32, last: u32) -> [u64; 2] {
        let start = lines.first.wrapping_add(line.wrapping_mul(lines.step)) + 2 * first;
        self.words(start, 2 * (last - first + 1))
            .fold([0; 2], |[any, both], (_, word)| [any | word, both | word & word >> 1 & LOW_BITS])
    }

    #[inline(always)]
    pub fn has_uneven(&self) -> bool {
        self.uneven > 0
    }

    /// Whether there is a slope or ladder in a block of cells.
    #[inline(always)]
    pub fn any_uneven(&self, first: Cell, last: Cell) -> bool {
        let (start, count) = (self.uneven_bit(first), (last.col - first.col + 1) as u32);
        let more = (last.row - first.row) as u32;
        if (count > WORD_BITS) | (more > 3) {
            return self.uneven_cells(first, last).next().is_some();
        }
        // A small block reads its last row again rather than branch on how many it has.
        let row = |down: u32| self.word(start + down.min(more) * self.cols);
        (row(0) | row(1) | row(2) | row(3)) << (u64::BITS - count) != 0
    }

    /// The slopes and ladders in a block of cells.
    #[inline(always)]
    pub fn uneven_cells(&self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
        (first.row..last.row + 1).flat_map(move |row| {
            let start = self.uneven_bit(Cell { row, ..first });
            self.words(start, (last.col - first.col + 1) as u32).flat_map(
                move |(skipped, mut word)| {
                    std::iter::from_fn(move || {
                        let bit = (word != 0).then(|| word.trailing_zeros())?;
                        word &= word - 1;
                        Some(Cell { col: first.col + (skipped + bit) as i32, row })
                    })
                },
            )
        })
    }

    #[inline(always)]
    fn uneven_bit(&self, cell: Cell) -> u32 {
        (4 * self.rows + cell.row as u32) * self.cols + cell.col as u32
    }

    /// A stretch of at least one bit, in words, each with the number of bits before it.
    #[inline(always)]
    fn words(&self, start: u32, count: u32) -> impl Iterator<Item = (u32, u64)> {
        let mut skipped = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let at = (skipped == 0 || skipped < count).then_some(skipped)?;
                skipped += WORD_BITS;
                Some((at, self.word(start + at) & ((1 << (count - at).min(WORD_BITS)) - 1)))
            },
        )
    }

    #[inline(always)]
    fn word(&self, bit: u32) -> u64 {
        let at = bit as usize / 8;
        let bytes = self.bytes[at..at + 8].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (bit % 8)
    }
}
