//! Bits in rows, read a word at a time from any place.

use crate::geom::{Cell, IVec2};
use crate::memory::prefetch;

/// The bits of a word that can be read from any bit of its first byte.
pub const WORD_BITS: u32 = 56;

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
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A list of bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits(Vec<u8>);

impl Bits {
    pub fn new(len: u32) -> Self {
        Self(vec![0; len as usize / 8 + 8])
    }

    pub fn set(&mut self, bit: u32, on: bool) {
        let byte = &mut self.0[bit as usize / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(on) << (bit % 8);
    }

    #[inline(always)]
    pub fn prefetch(&self, bit: u32) {
        self.0.get(bit as usize / 8).into_iter().for_each(prefetch);
    }

    /// From 1 to [`WORD_BITS`] bits.
    #[inline(always)]
    pub fn word(&self, start: u32, count: u32) -> u64 {
        self.from(start) & mask(count)
    }

    /// At least [`WORD_BITS`] bits.
    #[inline(always)]
    fn from(&self, start: u32) -> u64 {
        let at = start as usize / 8;
        let bytes = self.0[at..at + 8].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (start % 8)
    }

    /// A stretch of bits in words, each with the number of bits before it.
    pub fn words(&self, start: u32, count: u32) -> impl Iterator<Item = (u32, u64)> {
        let firsts = (0..count).step_by(WORD_BITS as usize);
        firsts.map(move |at| (at, self.word(start + at, (count - at).min(WORD_BITS))))
    }
}

/// A bit for each cell of a grid. A block of cells is given by its first and last, within the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    bits: Bits,
    cols: u32,
}

impl BitGrid {
    pub fn new(size: IVec2) -> Self {
        Self { bits: Bits::new(size.x as u32 * size.y as u32), cols: size.x as u32 }
    }

    pub fn set(&mut self, cell: Cell, on: bool) {
        self.bits.set(self.place(cell), on);
    }

    /// Whether any bit of a block is set.
    #[inline(always)]
    pub fn any(&self, first: Cell, last: Cell) -> bool {
        let (count, more) = ((last.col - first.col + 1) as u32, (last.row - first.row) as u32);
        if (count > WORD_BITS) | (more > 3) {
            return self.any_of_many(first, last);
        }
        // A small block reads a row again rather than branch on how many it has.
        let row = |down: u32| self.bits.from(self.place(first) + down * self.cols);
        (row(0) | row(more.div_ceil(2)) | row(more / 2) | row(more)) & mask(count) != 0
    }

    /// Visits each cell of a block whose bit is set, row by row.
    #[inline(always)]
    pub fn each(&self, first: Cell, last: Cell, mut visit: impl FnMut(Cell)) {
        for row in first.row..last.row + 1 {
            let mut col = first.col;
            while col <= last.col {
                let count = ((last.col - col + 1) as u32).min(WORD_BITS);
                for bit in set_bits(self.bits.word(self.place(Cell { col, row }), count)) {
                    visit(Cell { col: col + bit as i32, row });
                }
                col += WORD_BITS as i32;
            }
        }
    }

    #[inline(never)]
    fn any_of_many(&self, first: Cell, last: Cell) -> bool {
        let count = (last.col - first.col + 1) as u32;
        let words = |row| self.bits.words(self.place(Cell { row, ..first }), count);
        (first.row..=last.row).any(|row| words(row).any(|(_, word)| word != 0))
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> u32 {
        cell.row as u32 * self.cols + cell.col as u32
    }
}
