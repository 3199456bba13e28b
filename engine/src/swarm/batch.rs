//! Moving some members with SIMD, and picking out those that may have met something.

use std::array::from_fn;

use wide::bytemuck::cast;
use wide::{f32x8, i8x16, i16x8, i32x4, u8x16};

use super::columns::{Block, LANES, lane_of};
use super::layout::Layout;
use super::marks::{GROUND, Marks, OWN_LINE, TARGETS};
use crate::geom::{IVec2, Vec2};
use crate::memory::prefetch;

/// The members that have a bit each in a `u64`.
pub(super) const WORD: usize = 64;
/// The members that go through each stage together.
pub(super) const BATCH: usize = 8 * WORD;
const BLOCKS: usize = BATCH / LANES;
/// A block's marks are loaded this many blocks after it moved, so that the loads, which wait for the
/// cache, overlap the arithmetic.
const LAG: usize = 3;
/// Few words have more marked members than this. So many are listed with no branch.
const USUAL_MARKED: usize = 4;

/// A member that may have met something.
#[derive(Clone, Copy, Default)]
pub(super) struct Suspect {
    /// Its place in the batch.
    pub index: u16,
    pub is_near_ground: bool,
    pub is_near_target: bool,
}

/// What is known of some members between the stages of their tick.
pub(super) struct Batch {
    scale: Scale,
    before: [[f32x8; 2]; BLOCKS],
    /// The byte of the marks that tells of each one's sweep, the bits of it that do, and its value.
    cells: [[u32; LANES]; BLOCKS],
    bits: [[u8; LANES]; BLOCKS],
    marks: [[u8; LANES]; BLOCKS],
    /// The places of those whose marks are not clear. One past the last is written too.
    marked: [u16; BATCH + 1],
    pub suspects: [Suspect; BATCH],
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
    pub(crate) fn new(layout: Layout, size: IVec2) -> Self {
        let (factor, offsets) = layout.scale(size);
        let [first, last] = offsets.map(|offset| offset.to_array().map(f32x8::splat));
        let last_line = layout.cells.to_array().map(|lines| i16x8::splat(lines as i16 - 1));
        let strides = cast([[1, layout.cells.x as i16]; 4]);
        let scale = Scale { factor: f32x8::splat(factor), first, last, last_line, strides };
        Self {
            scale,
            before: [Default::default(); _],
            cells: [[0; _]; _],
            bits: [[0; _]; _],
            marks: [[0; _]; _],
            marked: [0; _],
            suspects: [Suspect::default(); _],
        }
    }

    /// Moves each member as if nothing were in its way, and loads the marks of the cells that its box
    /// sweeps. The `next` batch comes from memory meanwhile.
    #[inline(never)]
    pub(crate) fn advance(&mut self, blocks: &mut [Block], marks: &[u8], next: &[Block]) {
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
    pub(crate) fn way(&self, blocks: &[Block], index: usize) -> [Vec2; 2] {
        let (block, lane) = (index / LANES, index % LANES);
        [lane_of(&self.before[block], lane), lane_of(&blocks[block].at, lane)]
    }

    /// Lists the suspects among the first `count` members, in order, and returns how many they are.
    ///
    /// Who they are cannot be predicted. So each stage writes every candidate and counts only those
    /// that it keeps, and the loads of one overlap those of the next.
    #[inline(never)]
    pub(crate) fn find_suspects(&mut self, count: usize, blocks: &[Block], marks: &Marks) -> usize {
        let mut len = 0;
        for (word, first) in (0..count).step_by(WORD).enumerate() {
            let mut bits = self.marked_in(word) & (u64::MAX >> WORD.saturating_sub(count - first));
            loop {
                for _ in 0..USUAL_MARKED {
                    self.marked[len] = first as u16 + bits.trailing_zeros() as u16;
                    len += usize::from(bits != 0);
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
            }
        }
        let mut kept = 0;
        for &index in &self.marked[..len] {
            let at = usize::from(index) % BATCH;
            let mark = self.marks.as_flattened()[at] & self.bits.as_flattened()[at];
            let may_meet =
                marks.may_meet_target(self.cells.as_flattened()[at], self.way(blocks, at));
            let (is_near_ground, is_near_target) =
                (mark & GROUND != 0, (mark & TARGETS != 0) & may_meet);
            self.suspects[kept % BATCH] = Suspect { index, is_near_ground, is_near_target };
            kept += usize::from(is_near_ground | is_near_target);
        }
        kept
    }

    /// A bit for each member of a word whose sweep has a marked cell.
    #[inline(always)]
    fn marked_in(&self, word: usize) -> u64 {
        let vectors = |bytes: &[[u8; LANES]; BLOCKS]| -> [u8x16; 4] {
            cast(bytes.as_flattened().as_chunks::<WORD>().0[word])
        };
        let (loaded, bits) = (vectors(&self.marks), vectors(&self.bits));
        let clear = |nth: usize| (loaded[nth] & bits[nth]).simd_eq(u8x16::ZERO).to_bitmask();
        !(0..4).fold(0, |all, nth| all | u64::from(clear(nth)) << (16 * nth))
    }
}
