//! Moving some members with SIMD, and picking out those that may have met something.

use std::array::from_fn;

use wide::bytemuck::cast;
use wide::{f32x8, i8x16, i16x8, i32x4, u8x16};

use super::columns::{Block, LANES, lane_of};
use super::layout::Layout;
use super::marks::{GROUND, Marks, OWN_LINE, TARGETS};
use crate::bits::set_bits;
use crate::geom::{IVec2, Vec2};
use crate::memory::prefetch;

/// The members that have a bit each in a `u64`.
pub(super) const WORD: usize = 64;
/// The members that go through each stage together.
pub(super) const BATCH: usize = 4 * WORD;
const BLOCKS: usize = BATCH / LANES;
/// A block's marks are loaded this many blocks after it moved, so that the loads, which wait for the
/// cache, overlap the arithmetic.
const LAG: usize = 3;

/// What is known of some members between the stages of their tick.
pub(super) struct Batch {
    scale: Scale,
    before: [[f32x8; 2]; BLOCKS],
    /// The byte of the marks that tells of each one's sweep, the bits of it that do, and its value.
    cells: [[u32; LANES]; BLOCKS],
    bits: [[u8; LANES]; BLOCKS],
    marks: [[u8; LANES]; BLOCKS],
}

/// The numbers that take a sweep to its cell, by axis.
struct Scale {
    factor: f32x8,
    first: [f32x8; 2],
    last: [f32x8; 2],
    last_line: [i16x8; 2],
    /// 1 and the number of columns, in turns.
    strides: i16x8,
}

impl Batch {
    pub fn new(layout: Layout, size: IVec2) -> Self {
        let (factor, offsets) = layout.scale(size);
        let [first, last] = offsets.map(|offset| offset.to_array().map(f32x8::splat));
        let last_line = layout.cells.to_array().map(|lines| i16x8::splat(lines as i16 - 1));
        let strides = cast([[1, layout.cells.x as i16]; 4]);
        let scale = Scale { factor: f32x8::splat(factor), first, last, last_line, strides };
        let (before, cells, bits, marks) = Default::default();
        Self { scale, before, cells, bits, marks }
    }

    /// Moves each member as if nothing were in its way, and loads the marks of the cells that its box
    /// sweeps. The `next` batch comes from memory meanwhile.
    #[inline(never)]
    pub fn advance(&mut self, blocks: &mut [Block], marks: &[u8], next: &[Block]) {
        let count = blocks.len().min(BLOCKS);
        for (nth, block) in blocks[..count].iter_mut().enumerate() {
            self.advance_block(nth, block);
            if let Some(earlier) = nth.checked_sub(LAG) {
                self.look_up(earlier, marks);
            }
            if let Some(block) = next.get(nth) {
                prefetch(&block.at);
                prefetch(&block.vel);
            }
        }
        (count.saturating_sub(LAG)..count).for_each(|nth| self.look_up(nth, marks));
    }

    /// One that sweeps over more than two cells along an axis is given the first line of cells, which
    /// is marked for everything.
    #[inline(always)]
    fn advance_block(&mut self, nth: usize, block: &mut Block) {
        let scale = &self.scale;
        let whole = |lines: f32x8| i16x8::from_i32x8_saturate(lines.fast_trunc_int());
        let [(cols, across), (rows, down)] = from_fn(|axis| {
            let (from, to) = (block.at[axis], block.at[axis] + block.vel[axis]);
            (self.before[nth][axis], block.at[axis]) = (from, to);
            let first = whole(from.fast_min(to) * scale.factor + scale.first[axis]);
            let last = whole(from.fast_max(to) * scale.factor + scale.last[axis]);
            let more = last - first;
            let line = (first | more.simd_gt(i16x8::ONE)).max(i16x8::ZERO);
            let bits = more.simd_gt(i16x8::ZERO) | i16x8::splat(OWN_LINE[axis].into());
            (line.min(scale.last_line[axis]), bits)
        });
        let halves = [cols.interleave_low(rows), cols.interleave_high(rows)];
        let cells: [i32x4; 2] = [halves[0].dot(scale.strides), halves[1].dot(scale.strides)];
        let [bits, _]: [[u8; LANES]; 2] =
            cast(i8x16::from_i16x16_saturate(cast([across & down; 2])));
        (self.cells[nth], self.bits[nth]) = (cast(cells), bits);
    }

    #[inline(always)]
    fn look_up(&mut self, nth: usize, marks: &[u8]) {
        for (mark, &cell) in self.marks[nth].iter_mut().zip(&self.cells[nth]) {
            *mark = marks[cell as usize];
        }
    }

    /// Where a member was, and where it has got to.
    #[inline(always)]
    pub fn way(&self, blocks: &[Block], index: usize) -> [Vec2; 2] {
        let (block, lane) = (index / LANES, index % LANES);
        [lane_of(&self.before[block], lane), lane_of(&blocks[block].at, lane)]
    }

    /// For the members of a word that have a bit in `present`: a bit for each that may have met
    /// ground, and one for each that may have met a target.
    #[inline(always)]
    pub fn suspects(&self, word: usize, present: u64, blocks: &[Block], marks: &Marks) -> [u64; 2] {
        let vectors = |bytes: &[[u8; LANES]; BLOCKS]| -> [u8x16; 4] {
            cast(bytes.as_flattened().as_chunks::<WORD>().0[word])
        };
        let (loaded, bits) = (vectors(&self.marks), vectors(&self.bits));
        let marked = |kind: u8| {
            let clear =
                |nth: usize| (loaded[nth] & bits[nth] & u8x16::splat(kind)).simd_eq(u8x16::ZERO);
            !(0..4).fold(0, |all, nth| all | u64::from(clear(nth).to_bitmask()) << (16 * nth))
                & present
        };
        let ground = marked(GROUND);
        let targets = set_bits(marked(TARGETS)).fold(0, |targets, bit| {
            let index = word * WORD + bit;
            let cell = self.cells.as_flattened()[index];
            targets | u64::from(marks.may_meet_target(cell, self.way(blocks, index))) << bit
        });
        [ground, targets]
    }
}
