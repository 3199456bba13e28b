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

    #[inline(always)]
    pub fn blocks_round<const SIZE: i32>(&self, rect: Rect, below: i32) -> Option<Blocks<SIZE>> {
        let first = (rect.min() >> SIZE.ilog2()) - 1;
        let origin = first * SIZE;
        let inside = (first.x | first.y) >= 0 && rect.max().cmple(self.limit).all();
        // A cell lies before the box, a box may end two after the one it starts in, and one lies after.
        if !inside || rect.w > (COLS - 3) * SIZE || rect.bottom() + below - origin.y > ROWS * SIZE {
            return None;
        }
        let col = first.x as u32;
        let at = self.at(col / STRIP_STEP as u32, first.y);
        let word = self.bytes.get(at..at + size_of::<u64>())?.try_into().ok()?;
        let bits = u64::from_le_bytes(word) >> (col % STRIP_STEP as u32);
        (bits & OTHER_SHAPES == 0).then_some(Blocks { bits, origin })
    }
}

/// A few cells round a box that are each empty or solid. The box starts in the second row.
/// `SIZE` is their side, a power of two.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<const SIZE: i32> {
    bits: u64,
    /// The top left pixel of the first.
    origin: IVec2,
}

/// A sweep goes `pixels` along an axis, backward if that is negative, and at most a tile. It tells
/// whether a block stops it and, for that case, how far it gets.
impl<const SIZE: i32> Blocks<SIZE> {
    const SHIFT: u32 = SIZE.ilog2();

    #[inline(always)]
    pub fn sweep_x(self, rect: Rect, pixels: i32) -> (bool, i32) {
        let rect = rect.moved(-self.origin);
        let (crosses, gap, col) = Self::next_line(rect.x, rect.w, pixels);
        let below = ROWS - 1 - ((rect.bottom() - 1) >> Self::SHIFT);
        let solid = (self.bits >> col) & (COLUMN << ROW_BITS);
        (crosses & (solid << (below * ROW_BITS) != 0), gap)
    }

    #[inline(always)]
    pub fn sweep_y(self, rect: Rect, pixels: i32) -> (bool, i32) {
        let rect = rect.moved(-self.origin);
        let (crosses, gap, row) = Self::next_line(rect.y, rect.h, pixels);
        let cols = (2 << ((rect.right() - 1) >> Self::SHIFT)) - (1 << (rect.x >> Self::SHIFT));
        (crosses & ((self.bits >> (row * ROW_BITS)) & cols != 0), gap)
    }

    /// Whether the front of a box crosses into another line of cells, how far it can go without
    /// doing so, and the line in which it would end.
    #[inline(always)]
    fn next_line(start: i32, length: i32, pixels: i32) -> (bool, i32, i32) {
        let within = SIZE - 1;
        let front = select_unpredictable(pixels < 0, start, start + length - 1);
        let last = select_unpredictable(pixels < 0, front & !within, front | within);
        ((front ^ (front + pixels)) > within, last - front, (front + pixels) >> Self::SHIFT)
    }
}
