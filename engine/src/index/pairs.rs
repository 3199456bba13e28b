//! All overlapping pairs of one grid, read straight from its blocks.
//!
//! Each box is tested against those after it in its own cell, and against a neighbouring cell only
//! if it comes near enough. Which boxes do, and which tests hit, cannot be predicted. So both are
//! first gathered in lists, with no branch, and the lists are then worked through.

use std::hint::select_unpredictable;

use wide::i32x8;

use super::block::{Block, LANES, Tag};
use super::grid::Grid;

/// The blocks that are dealt with at a time, which stay in the fastest cache meanwhile.
const BATCH: usize = 64;
const HITS: usize = 256;
/// Half of the cells round a cell. The other half find their pairs with it themselves.
const NEIGHBOURS: [[i32; 2]; 4] = [[1, 0], [0, 1], [1, 1], [-1, 1]];

/// For each set of lanes, their numbers and how many they are.
static LANES_OF: ([[i32; LANES]; 1 << LANES], [u8; 1 << LANES]) = {
    let (mut lanes, mut counts, mut set) = ([[0; LANES]; _], [0; _], 1_usize);
    while set < 1 << LANES {
        let highest = set.ilog2();
        let rest = set ^ 1 << highest;
        (lanes[set], counts[set]) = (lanes[rest], counts[rest] + 1);
        lanes[set][counts[rest] as usize] = highest as i32;
        set += 1;
    }
    (lanes, counts)
};

/// Boxes, each as its block times [`LANES`] and its lane.
struct Boxes {
    lanes: [i32; BATCH * LANES],
    len: usize,
}

impl Boxes {
    /// Writes all eight, and counts only those of the set.
    #[inline(always)]
    fn add(&mut self, block: usize, set: u32) {
        let set = usize::from(set as u8);
        let lanes = i32x8::from(LANES_OF.0[set]) + i32x8::splat((block * LANES) as i32);
        self.lanes[self.len..self.len + LANES].copy_from_slice(lanes.as_array());
        self.len += usize::from(LANES_OF.1[set]);
    }

    #[inline(always)]
    fn take(&mut self) -> impl Iterator<Item = u32> {
        self.lanes[..std::mem::take(&mut self.len)].iter().map(|&lane| lane as u32)
    }
}

/// The box in `lane` overlaps a `set` of the lanes of `block`.
#[derive(Clone, Copy, Default)]
struct Hit {
    lane: u32,
    block: u32,
    set: u32,
}

/// Reports the lowest lane of every hit, keeps those that have more, and repeats.
#[inline(never)]
fn report(
    blocks: &[Block],
    hits: &mut [Hit; HITS],
    mut len: usize,
    visit: &mut impl FnMut(Tag, Tag),
) {
    while len > 0 {
        let mut kept = 0;
        for at in 0..len.min(HITS) {
            let Hit { lane, block, set } = hits[at];
            let other = blocks[block as usize].tag(set.trailing_zeros() as usize);
            visit(blocks[lane as usize / LANES].tag(lane as usize), other);
            let set = set & (set - 1);
            hits[kept % HITS] = Hit { lane, block, set };
            kept += usize::from(set != 0);
        }
        len = kept;
    }
}

impl Grid {
    /// Whether the nine cells round any cell have nine entries in the table, as [`Self::pairs`] needs.
    pub fn has_distinct_neighbours(&self) -> bool {
        self.sides.iter().all(|&side| side >= 3)
    }

    /// Visits each pair once. No box may be larger than a cell.
    pub fn pairs(&self, mut visit: impl FnMut(Tag, Tag)) {
        let (blocks, links) = (&self.blocks[..], &self.links[..self.blocks.len()]);
        let mut lists = [const { Boxes { lanes: [0; _], len: 0 } }; 1 + NEIGHBOURS.len()];
        let (mut hits, mut len) = ([Hit::default(); HITS], 0);
        // Tests a box against some lanes of a block, and then against the rest of that block's chain.
        macro_rules! test {
            ($lane:expr, $block:expr, $among:expr) => {
                let probe = blocks[$lane as usize / LANES].probe($lane as usize);
                let (mut block, mut among) = ($block, $among);
                loop {
                    let set = blocks[block as usize].test(probe) & among;
                    hits[len % HITS] = Hit { lane: $lane, block, set };
                    len += usize::from(set != 0);
                    if len == HITS {
                        report(blocks, &mut hits, std::mem::take(&mut len), &mut visit);
                    }
                    (block, among) = (links[block as usize].next, u32::MAX);
                    if block == 0 {
                        break;
                    }
                }
            };
        }
        // Cell by cell from the bottom up, so that the row below has just been read and is still in
        // the cache.
        let (mut head, mut next) = (self.heads() as u32, 0);
        while head > 1 || next != 0 {
            let (mut batch, mut filled) = ([0; BATCH], 0);
            while filled < BATCH && (head > 1 || next != 0) {
                head -= u32::from(next == 0);
                let block = select_unpredictable(next == 0, head, next);
                let link = links[block as usize];
                (batch[filled], next) = (block, link.next);
                filled += usize::from(link.used != 0);
            }
            self.gather(&batch[..filled], &mut lists);
            let [within, beyond @ ..] = &mut lists;
            for lane in within.take() {
                test!(lane, lane / LANES as u32, !1 << (lane as usize % LANES));
            }
            for (list, [right, down]) in beyond.iter_mut().zip(NEIGHBOURS) {
                for lane in list.take() {
                    let [x, y] = self.cell(self.entry(lane).rect.min());
                    let cell = [x.wrapping_add_signed(right), y.wrapping_add_signed(down)];
                    test!(lane, self.head(cell), u32::MAX);
                }
            }
        }
        report(blocks, &mut hits, len, &mut visit);
    }

    /// Lists the boxes that have others after them in their cell, and those that may reach a box of
    /// each of the [`NEIGHBOURS`].
    fn gather(&self, batch: &[u32], lists: &mut [Boxes; 1 + NEIGHBOURS.len()]) {
        let [within, right, below, below_right, below_left] = lists;
        batch.iter().for_each(|&number| self.blocks[number as usize].prefetch_all());
        for number in batch.iter().map(|&number| number as usize) {
            let (block, link) = (&self.blocks[number], self.links[number]);
            let used = u32::from(link.used);
            // A box of a far cell that shares the block lies outside this one, and is listed for all.
            let cell = self.cell_rect(block.entry(used.trailing_zeros() as usize).rect.min());
            let [left, top, minus_right, minus_bottom] = block.edges();
            let under = |edges: i32x8, limit| edges.simd_lt(i32x8::splat(limit));
            let rightward = (under(minus_right, -cell.right()) | under(left, cell.x)).to_bitmask();
            let leftward = under(left, cell.x + self.reach.x) | !under(left, cell.right());
            let downward = (under(minus_bottom, -cell.bottom()) | under(top, cell.y)).to_bitmask();
            within.add(number, used);
            within.len -= usize::from(link.next == 0);
            right.add(number, used & rightward);
            below.add(number, used & downward);
            below_right.add(number, used & downward & rightward);
            below_left.add(number, used & downward & leftward.to_bitmask());
        }
    }
}
