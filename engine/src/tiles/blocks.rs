//! The tiles again as bits, so that one load tells a small body of all the blocks round it.

use std::hint::select_unpredictable;

use super::Shape;
use crate::geom::{Cell, IVec2, Rect};

/// A strip starts at every fourth column and is eight wide, so any five columns lie in one strip.
const STRIP_STEP: i32 = 4;
const COLS: i32 = 5;
/// A row of a strip is a byte of solid bits and a byte for other shapes, so a word holds four rows.
const ROWS: i32 = 4;
const ROW_BYTES: usize = 2;
const ROW_BITS: i32 = 16;
/// The solid bits of a word's first column.
const COLUMN: u64 = 0x0001_0001_0001_0001;
const OTHER_SHAPES: u64 = (COLUMN * ((1 << COLS) - 1)) << 8;
/// The bits of that column from the second row, in which a box starts, down to each row.
const ROWS_TO: [u64; ROWS as usize] = [0, 1 << 16, COLUMN >> 32 << 16, COLUMN << 16];

/// Upright strips of the map, one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Strips {
    rows: usize,
    /// The bottom right corner of the map, less a tile.
    limit: IVec2,
    bytes: Vec<u8>,
}

impl Strips {
    pub fn new(size: IVec2, tile_size: i32) -> Self {
        let (strips, rows) = ((size.x as usize).div_ceil(STRIP_STEP as usize), size.y as usize);
        let limit = (size - 1) * tile_size;
        Self { rows, limit, bytes: vec![0; (strips * rows + ROWS as usize) * ROW_BYTES] }
    }

    #[inline(always)]
    fn at(&self, strip: u32, row: i32) -> usize {
        (strip as usize * self.rows + row as usize) * ROW_BYTES
    }

    pub fn set(&mut self, cell: Cell, shape: Shape) {
        let last = cell.col / STRIP_STEP;
        for strip in (last - 1).max(0)..=last {
            let (at, bit) = (self.at(strip as u32, cell.row), cell.col - strip * STRIP_STEP);
            let kinds = [shape == Shape::Solid, !matches!(shape, Shape::Solid | Shape::Empty)];
            for (byte, is) in self.bytes[at..].iter_mut().zip(kinds) {
                *byte = *byte & !(1 << bit) | u8::from(is) << bit;
            }
        }
    }

    /// How much of a move by `by.x` and then by `by.y` is cut off by blocks. `SIZE` is the side of a
    /// tile, a power of two.
    ///
    /// It gives nothing for a large box or a long move, near the map's edge, or near any shape but a
    /// solid block. Near is also as far below as the box goes along, where a walker feels for a slope.
    #[inline(always)]
    pub fn sweep<const SIZE: i32>(&self, rect: Rect, by: IVec2) -> Option<IVec2> {
        let shift = SIZE.ilog2();
        // From here on, places are measured from the cell above and left of the box's first.
        let (first, start) = ((rect.min() >> shift) - 1, (rect.min() & (SIZE - 1)) + SIZE);
        let (bottom, longest) = (start.y + rect.h - 1, by.abs().max_element());
        let spare = self.limit - rect.max();
        let slack =
            [SIZE - longest, ROWS * SIZE - 2 - bottom - longest, (COLS - 3) * SIZE - rect.w];
        if first.x | first.y | spare.x | spare.y | slack[0] | slack[1] | slack[2] < 0 {
            return None;
        }
        let (strip, offset) =
            (first.x as u32 / STRIP_STEP as u32, first.x as u32 % STRIP_STEP as u32);
        let at = self.at(strip, first.y);
        let bits = u64::from_le_bytes(*self.bytes.get(at..at + 8)?.first_chunk()?) >> offset;
        if bits & OTHER_SHAPES != 0 {
            return None;
        }

        let (col, short_x) = Self::next_line::<SIZE>(start.x, rect.w, by.x);
        let (row, short_y) = Self::next_line::<SIZE>(start.y, rect.h, by.y);
        let beside = bits >> col & ROWS_TO[(bottom >> shift) as usize % ROWS_TO.len()];
        let short_x = select_unpredictable(beside != 0, short_x, 0);
        let left = start.x + by.x - short_x;
        let cols = (2 << ((left + rect.w - 1) >> shift)) - (1 << (left >> shift));
        let short_y = select_unpredictable(bits >> (row * ROW_BITS) & cols != 0, short_y, 0);
        Some(IVec2::new(short_x, short_y))
    }

    /// The line of cells in which the front of a box would end, and by how much the move falls short
    /// if that is solid. A line that the front is in already holds nothing back.
    #[inline(always)]
    fn next_line<const SIZE: i32>(start: i32, length: i32, pixels: i32) -> (i32, i32) {
        let (within, back) = (SIZE - 1, pixels >> 31);
        let front = start + ((length - 1) & !back);
        let target = front + pixels;
        let short = target - ((front | within) ^ (within & back));
        (target >> SIZE.ilog2(), select_unpredictable(front ^ target > within, short, 0))
    }
}
