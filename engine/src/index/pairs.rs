//! All overlapping pairs of one grid, read straight from its blocks.
//!
//! Each box is tested against those after it in its own cell, and against a neighbouring cell only
//! if it comes near enough. Which boxes do, and which tests hit, cannot be predicted. So both are
//! first gathered in lists, with no branch, and the lists are then worked through.

use std::ops::ControlFlow;

use wide::i16x8;

use super::Bounded;
use super::block::{Block, LANES, Probe};
use super::grid::{CELL_BITS, Grid};

/// The blocks that are dealt with at a time, which stay in the fastest cache meanwhile.
const BATCH: usize = 64;
const HITS: usize = 256;
/// A cell itself and half of those round it. The other half find their pairs with it themselves.
const NEIGHBOURHOOD: usize = 5;

/// For each set of lanes, their numbers and how many they are.
static LANES_OF: ([[i16; LANES]; 1 << LANES], [u8; 1 << LANES]) = {
    let (mut lanes, mut counts, mut set) = ([[0; LANES]; _], [0; _], 1_usize);
    while set < 1 << LANES {
        let highest = set.ilog2();
        let rest = set ^ 1 << highest;
        (lanes[set], counts[set]) = (lanes[rest], counts[rest] + 1);
        lanes[set][counts[rest] as usize] = highest as i16;
        set += 1;
    }
    (lanes, counts)
};

/// Boxes of a batch, each as its block there times [`LANES`] and its lane.
struct Boxes {
    lanes: [i16; BATCH * LANES],
    len: usize,
    /// For each block of the batch, the block against which its boxes are to be tested.
    against: [u32; BATCH],
}

impl Boxes {
    /// Writes all eight, and counts only those of the set.
    #[inline(always)]
    fn add(&mut self, block: usize, set: u32, against: u32) {
        let set = usize::from(set as u8);
        let lanes = i16x8::from_array(LANES_OF.0[set]) + i16x8::splat((block * LANES) as i16);
        self.lanes[self.len..self.len + LANES].copy_from_slice(lanes.as_array());
        self.len += usize::from(LANES_OF.1[set]);
        self.against[block % BATCH] = against;
    }
}

/// The box in `slot` overlaps a `set` of the lanes of `block`.
#[derive(Clone, Copy, Default)]
struct Hit {
    slot: u32,
    block: u32,
    set: u32,
}

impl Grid {
    /// Whether no box is larger than a cell or a block can tell, and the nine cells round any cell
    /// have nine entries in the table.
    pub(crate) fn has_cells_to_pair(&self) -> bool {
        let longest = self.reach.max_element();
        self.sides.iter().all(|side| side.get() >= 3)
            && longest <= super::block::LONGEST_KEPT
            && longest as u32 * self.fineness <= 1 << CELL_BITS
    }

    /// Visits each pair once, by the slots of its boxes, until `visit` has had enough.
    pub(crate) fn pairs(
        &self,
        boxes: &[impl Bounded],
        visit: &mut impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.has_cells_to_pair() {
            return self.entries(boxes).try_for_each(|(slot, rect)| {
                let later = self.query(rect, boxes).filter(|&(other, _)| other > slot);
                later.map(|(other, _)| other).try_for_each(|other| visit(slot, other))
            });
        }
        let blocks = &self.blocks[..];
        let mut lists = [const { Boxes { lanes: [0; _], len: 0, against: [0; _] } }; NEIGHBOURHOOD];
        let (mut hits, mut len) = ([Hit::default(); HITS], 0);
        // From the bottom up, so that the row below has just been read and is still in the cache.
        for (number, batch) in blocks.chunks(BATCH).enumerate().rev() {
            self.gather(batch, number * BATCH, &mut lists);
            for (neighbour, list) in lists.iter_mut().enumerate() {
                let within = if neighbour == 0 { u32::MAX } else { 0 };
                for &lane in &list.lanes[..std::mem::take(&mut list.len)] {
                    let (at, lane) = (lane as usize / LANES % BATCH, lane as usize % LANES);
                    let (rect, slot) = (batch[at].rect(lane), batch[at].slot(lane));
                    let probe = Probe::between(rect.min(), rect.max());
                    let (mut block, mut among) = (list.against[at], !within | !1 << lane);
                    loop {
                        let set = blocks[block as usize].test(probe) & among;
                        hits[len % HITS] = Hit { slot, block, set };
                        len += usize::from(set != 0);
                        if len == HITS {
                            self.report(boxes, &mut hits, std::mem::take(&mut len), visit)?;
                        }
                        (block, among) = (blocks[block as usize].next, u32::MAX);
                        if block == 0 {
                            break;
                        }
                    }
                }
            }
        }
        self.report(boxes, &mut hits, len, visit)
    }

    /// Lists the boxes that have others after them in their cell, and those that may reach a box of
    /// the cell to the right, below, below right and below left.
    fn gather(&self, batch: &[Block], first: usize, lists: &mut [Boxes; NEIGHBOURHOOD]) {
        let [within, right, below, below_right, below_left] = lists;
        // How far into its cell a coordinate is, from `i16::MIN`.
        let (fineness, least) = (i16x8::splat(self.fineness as i16), i16x8::splat(i16::MIN));
        let depth = |at: i16x8| (at * fineness) ^ least;
        let reached_from_left = depth(i16x8::splat(self.reach.x as i16 - 1));
        for (at, block) in batch.iter().enumerate() {
            let ([x, y, far_x, far_y], used) = (block.edges(), u32::from(block.used));
            let crosses =
                |near, far: i16x8| depth(far - i16x8::ONE).simd_lt(depth(near)).to_bitmask();
            let (rightward, downward) = (used & crosses(x, far_x), used & crosses(y, far_y));
            let leftward = depth(x).simd_lt(reached_from_left).to_bitmask();
            let [col, row] = block.cell.map(u32::from);
            let (next_col, next_row) = (self.after(0, col), self.after(1, row));
            let last_col = if col == 0 { self.sides[0].get() } else { col } - 1;
            within.add(at, used, (first + at) as u32);
            within.len -= usize::from((block.next == 0) & (used != 0));
            right.add(at, rightward, self.head([next_col, row]));
            below.add(at, downward, self.head([col, next_row]));
            below_right.add(at, downward & rightward, self.head([next_col, next_row]));
            below_left.add(at, downward & leftward, self.head([last_col, next_row]));
        }
    }

    /// Reports the lowest lane of every hit, keeps those that have more, and repeats.
    #[inline(never)]
    fn report(
        &self,
        boxes: &[impl Bounded],
        hits: &mut [Hit; HITS],
        mut len: usize,
        visit: &mut impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rect = |slot: u32| boxes[slot as usize].bounds();
        while len > 0 {
            let mut kept = 0;
            for at in 0..len.min(HITS) {
                let Hit { slot, block, set } = hits[at];
                let other = self.blocks[block as usize].slot(set.trailing_zeros() as usize);
                if self.exact || rect(slot).overlaps(rect(other)) {
                    visit(slot, other)?;
                }
                let set = set & (set - 1);
                hits[kept % HITS] = Hit { slot, block, set };
                kept += usize::from(set != 0);
            }
            len = kept;
        }
        ControlFlow::Continue(())
    }
}
