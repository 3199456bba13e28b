//! Bits in rows, read a word at a time from any place.

use crate::geom::{Cell, IVec2};
use crate::memory::prefetch;

/// The bits of a word that can be read from any bit of its first byte.
pub(crate) const WORD_BITS: u32 = 56;

/// For each count, so many low bits.
static MASKS: [u64; 64] = {
    let (mut masks, mut count) = ([0; 64], 0);
    while count < 64 {
        masks[count] = !(u64::MAX << count);
        count += 1;
    }
    masks
};

#[inline(always)]
fn mask(count: u32) -> u64 {
    MASKS[count as usize % MASKS.len()]
}

/// The places of the ones in a word, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A list of bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits(Vec<u8>);

impl Bits {
    pub(crate) fn new(len: u32) -> Self {
        Self(vec![0; len as usize / 8 + 8])
    }

    pub(crate) fn set(&mut self, bit: u32, on: bool) {
        let byte = &mut self.0[bit as usize / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(on) << (bit % 8);
    }

    #[inline(always)]
    pub(crate) fn get(&self, bit: u32) -> bool {
        self.0[bit as usize / 8] >> (bit % 8) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, bit: u32) {
        self.0.get(bit as usize / 8).into_iter().for_each(prefetch);
    }

    /// From 1 to [`WORD_BITS`] bits.
    #[inline(always)]
    pub(crate) fn word(&self, start: u32, count: u32) -> u64 {
        self.from(start) & mask(count)
    }

    /// At least [`WORD_BITS`] bits, and 64 from the start of a byte.
    #[inline(always)]
    fn from(&self, start: u32) -> u64 {
        let at = start as usize / 8;
        let bytes = self.0[at..at + 8].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (start % 8)
    }

    /// A stretch of bits in words, each with the number of bits before it.
    pub(crate) fn words(&self, start: u32, count: u32) -> impl Iterator<Item = (u32, u64)> {
        let firsts = (0..count).step_by(WORD_BITS as usize);
        firsts.map(move |at| (at, self.word(start + at, (count - at).min(WORD_BITS))))
    }
}

/// A band of a [`BitGrid`] holds this many rows, and a word this many of its columns.
const PATCH: i32 = 8;
/// A band starts at each multiple of this, so the bands overlap.
const BAND_STEP: i32 = PATCH / 2;

/// A bit for each cell of a grid. A block of cells is given by its first and last, within the grid.
///
/// Each byte is a column of a band of rows, so one load holds any block of up to 8 x 5 cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitGrid {
    bands: Bits,
    cols: u32,
}

impl BitGrid {
    pub(crate) fn new(size: IVec2) -> Self {
        let (cols, bands) = (size.x as u32, (size.y as u32).div_ceil(BAND_STEP as u32));
        Self { bands: Bits::new(cols * bands * u8::BITS), cols }
    }

    pub(crate) fn set(&mut self, cell: Cell, on: bool) {
        let (bit, step) = (self.place(cell) + (cell.row % BAND_STEP) as u32, BAND_STEP as u32);
        self.bands.set(bit, on);
        if cell.row >= BAND_STEP {
            self.bands.set(bit - self.cols * u8::BITS + step, on);
        }
    }

    /// Whether any bit of a block is set.
    #[inline(always)]
    pub(crate) fn any(&self, first: Cell, last: Cell) -> bool {
        if is_one_patch(first, last) {
            return self.patch(first, last) != 0;
        }
        std::hint::cold_path();
        self.ones(first, last).next().is_some()
    }

    /// The cells of a block whose bits are set.
    #[inline(always)]
    pub(crate) fn ones(&self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
        let is_whole = is_one_patch(first, last);
        let (mut at, mut next) = (first, (!is_whole).then_some(first));
        let mut word = if is_whole { self.patch(first, last) } else { 0 };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    at = next?;
                    (word, next) = self.patch_of_many(at, first, last);
                }
                let bit = word.trailing_zeros() as i32;
                word &= word - 1;
                Some(Cell { col: at.col + bit / PATCH, row: band_top(at) + bit % PATCH })
            },
        )
    }

    /// The patch of a large block that starts `at` a cell, and where the next one starts.
    #[cold]
    fn patch_of_many(&self, at: Cell, first: Cell, last: Cell) -> (u64, Option<Cell>) {
        let (col, row) = (last.col.min(at.col + PATCH - 1), last.row.min(band_top(at) + PATCH - 1));
        let next = if col < last.col {
            Some(Cell { col: col + 1, ..at })
        } else {
            (row < last.row).then_some(Cell { col: first.col, row: row + 1 })
        };
        (self.patch(at, Cell { col, row }), next)
    }

    /// The bits of a block that [is one patch](is_one_patch).
    #[inline(always)]
    fn patch(&self, first: Cell, last: Cell) -> u64 {
        /// For each count, so many low bits of every byte, and so many low bytes.
        static LINES: [[u64; 2]; PATCH as usize + 1] = {
            let (mut lines, mut count) = ([[0; 2]; _], 1);
            while count <= PATCH as usize {
                let rows = (u64::MAX / 0xff) * (0xff >> (8 - count));
                (lines[count], count) = ([rows, u64::MAX >> (64 - 8 * count)], count + 1);
            }
            lines
        };
        let up_to = |line: i32| &LINES[(line & (PATCH - 1)) as usize + 1];
        let above = LINES[(first.row & (BAND_STEP - 1)) as usize][0];
        let wanted = !above & up_to(last.row - band_top(first))[0] & up_to(last.col - first.col)[1];
        self.bands.from(self.place(first)) & wanted
    }

    /// The first bit of a cell's column in the last band that holds the cell.
    #[inline(always)]
    fn place(&self, cell: Cell) -> u32 {
        (cell.row as u32 / BAND_STEP as u32 * self.cols + cell.col as u32) * u8::BITS
    }
}

#[inline(always)]
fn band_top(cell: Cell) -> i32 {
    cell.row & -BAND_STEP
}

#[inline(always)]
fn is_one_patch(first: Cell, last: Cell) -> bool {
    (last.col - first.col) | (last.row - band_top(first)) < PATCH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_of_any_size_and_place_gives_its_set_cells_once_each() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let size = IVec2::new(random.i32(1..30), random.i32(1..30));
            let mut cell = || Cell { col: random.i32(0..size.x), row: random.i32(0..size.y) };
            let (mut grid, mut model) = (BitGrid::new(size), std::collections::BTreeSet::new());
            for (nth, cell) in (0..20).map(|nth| (nth, cell())) {
                grid.set(cell, nth % 4 != 0);
                model.retain(|&other| other != (cell.col, cell.row));
                model.extend((nth % 4 != 0).then_some((cell.col, cell.row)));
            }
            let (a, b) = (cell(), cell());
            let first = Cell { col: a.col.min(b.col), row: a.row.min(b.row) };
            let last = Cell { col: a.col.max(b.col), row: a.row.max(b.row) };
            model.retain(|(col, row)| {
                (first.col..=last.col).contains(col) && (first.row..=last.row).contains(row)
            });
            let mut found = Vec::from_iter(grid.ones(first, last).map(|cell| (cell.col, cell.row)));
            found.sort_unstable();
            assert_eq!(grid.any(first, last), !model.is_empty());
            assert_eq!(found, Vec::from_iter(model));
        }
    }
}
