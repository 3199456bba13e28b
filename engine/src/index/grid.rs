//! One loose grid, for the boxes of one layer that are of about one size.

use super::Bounded;
use super::block::{Block, LANES, LONGEST_KEPT};
use crate::bits::set_bits;
use crate::geom::{Divisor, IVec2, Rect};
use crate::limits::COORDINATE;
use crate::memory::make_room;

/// The table is made with this many boxes to a cell, and made again at the most or the fewest.
const BOXES_PER_CELL: f32 = 2.5;
const MOST_PER_CELL: usize = 4;
const CELLS_PER_BOX_TO_SHRINK: usize = 2;
/// The cells of the smallest table: 2 x 2.
const FEWEST_CELLS: usize = 4;
/// A table takes the shape of its boxes' spread up to this ratio of its sides. They may spread
/// otherwise later, so no more is staked on it.
const MOST_OBLONG: f32 = 4.0;
/// Cells are made smaller when there is an overflow block for every so many boxes.
const BOXES_PER_OVERFLOW: usize = 40;
const FEWEST_OVERFLOWS: usize = 4;
/// In smaller cells than this, boxes would change cell too often. In pixels.
const LEAST_SIDE: i32 = 24;
/// Makes every coordinate that a query can reach positive.
const BIAS: i32 = 4 * COORDINATE;
/// Cells are measured by how many fit in 2^16 px. A block's 16 bits then tell where in its cell a box is.
pub(crate) const CELL_BITS: u32 = 16;
/// The greatest distance, in pixels, whose sign 16 bits can tell.
pub(crate) const SIGHT: i32 = i16::MAX as i32;

/// Where a box is kept, by its slot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// Its block times [`LANES`], and its lane there.
    pub lane: u32,
    pub grid: u8,
    /// When it last came or moved, by the index's own count.
    pub stamp: u16,
}

/// Each box is filed once, under the cell of its top left corner. The table of cells wraps round,
/// so it needs no bounds: far cells that share an entry cost time, never correctness.
///
/// Block 0 is always empty and ends every chain. Then come the cells' heads, then overflow blocks.
/// In a chain only the second block may be partly filled, so filing and removal take constant time
/// however crowded the cell is.
#[derive(Clone)]
pub(crate) struct Grid {
    pub blocks: Vec<Block>,
    /// The cells to 2^16 px.
    pub fineness: u32,
    /// The table's columns and rows, which are even.
    pub sides: [Divisor; 2],
    /// The greatest width and height filed here, which is how far back a query must look.
    pub reach: IVec2,
    /// It covers every box, wherever that goes within its cell.
    pub spread: Rect,
    /// Whether the blocks tell all of each box. If not, what they find is checked.
    pub exact: bool,
    pub len: usize,
    /// The side of a cell where boxes are not crowded, and now, in pixels.
    usual_side: i32,
    side: i32,
    overflows: usize,
    /// The first of a chain of unused overflow blocks, or 0.
    spare: u32,
}

impl Grid {
    pub(crate) fn new(side: i32) -> Self {
        Self::with_table([2, 2], side, side, 0)
    }

    fn with_table(sides: [u32; 2], usual_side: i32, side: i32, overflows: usize) -> Self {
        let cells = (0..sides[1] as u16).flat_map(|y| (0..sides[0] as u16).map(move |x| [x, y]));
        let mut blocks = Vec::with_capacity(1 + (sides[0] * sides[1]) as usize + overflows);
        blocks.resize(1 + (sides[0] * sides[1]) as usize, Block::default());
        blocks[1..].iter_mut().zip(cells).for_each(|(block, cell)| block.cell = cell);
        Self {
            blocks,
            fineness: (1 << CELL_BITS) / side as u32,
            sides: sides.map(Divisor::new),
            reach: IVec2::ZERO,
            spread: Rect::default(),
            exact: true,
            len: 0,
            usual_side,
            side,
            overflows: 0,
            spare: 0,
        }
    }

    /// The column or row of a coordinate, before the table wraps it round.
    #[inline(always)]
    pub(crate) fn line(&self, at: i32) -> u32 {
        ((u64::from((at + BIAS) as u32) * u64::from(self.fineness)) >> CELL_BITS) as u32
    }

    /// The pixels of the cell that holds a pixel.
    pub(crate) fn cell_rect(&self, pixel: IVec2) -> Rect {
        let corner = |lines_on: u32| {
            IVec2::from(pixel.to_array().map(|at| {
                let scaled = u64::from(self.line(at) + lines_on) << CELL_BITS;
                scaled.div_ceil(self.fineness.into()) as i32 - BIAS
            }))
        };
        Rect::between(corner(0), corner(1))
    }

    /// The first block of a cell of the table.
    #[inline(always)]
    pub(crate) fn head(&self, [x, y]: [u32; 2]) -> u32 {
        1 + y * self.sides[0].get() + x
    }

    /// The next column or row of the table.
    #[inline(always)]
    pub(crate) fn after(&self, axis: usize, line: u32) -> u32 {
        std::hint::select_unpredictable(line + 1 == self.sides[axis].get(), 0, line + 1)
    }

    /// The box in a lane.
    #[inline(always)]
    pub(crate) fn rect(&self, block: &Block, lane: usize, boxes: &[impl Bounded]) -> Rect {
        if !self.exact {
            return boxes[block.slot(lane) as usize].bounds();
        }
        let (kept, Rect { x, y, .. }) = (block.rect(lane), self.spread);
        Rect { x: x + ((kept.x - x) & 0xffff), y: y + ((kept.y - y) & 0xffff), ..kept }
    }

    /// Each box with its slot.
    pub(crate) fn entries(&self, boxes: &[impl Bounded]) -> impl Iterator<Item = (u32, Rect)> {
        self.blocks.iter().flat_map(move |block| {
            set_bits(block.used.into())
                .map(move |lane| (block.slot(lane), self.rect(block, lane, boxes)))
        })
    }

    /// Moves a box within its cell, and returns false if it has left that.
    #[inline(always)]
    pub(crate) fn slide(&mut self, lane: u32, from: IVec2, to: IVec2) -> bool {
        let scaled = |at: i32| i64::from(at) * i64::from(self.fineness);
        let stays =
            ((scaled(from.x) ^ scaled(to.x)) | (scaled(from.y) ^ scaled(to.y))) >> CELL_BITS == 0;
        self.blocks[lane as usize / LANES].set_corner(lane as usize, to);
        stays
    }

    #[inline(never)]
    pub(crate) fn refile(&mut self, slot: u32, places: &mut [Place], boxes: &[impl Bounded]) {
        self.unfile(places[slot as usize].lane, places);
        self.file(slot, boxes[slot as usize].bounds(), places);
        self.thin_out(places, boxes);
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: u32, places: &mut [Place], boxes: &[impl Bounded]) {
        let rect = boxes[slot as usize].bounds();
        if self.len == 0 {
            (self.spread, self.reach, self.exact) = (rect, IVec2::ZERO, true);
        }
        self.len += 1;
        self.reach = self.reach.max(rect.size());
        self.exact &= self.reach.max_element() <= LONGEST_KEPT;
        self.file(slot, rect, places);
        let outgrown = self.side < self.usual_side && self.side < self.reach.max_element();
        if outgrown || self.len > self.cells() * MOST_PER_CELL {
            self.rebuild(self.usual_side, places, boxes);
        }
        self.thin_out(places, boxes);
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: u32, places: &mut [Place], boxes: &[impl Bounded]) {
        self.unfile(places[slot as usize].lane, places);
        self.len -= 1;
        if self.cells() > FEWEST_CELLS && self.len * CELLS_PER_BOX_TO_SHRINK < self.cells() {
            self.rebuild(self.usual_side, places, boxes);
        }
    }

    fn cells(&self) -> usize {
        self.sides[0].get() as usize * self.sides[1].get() as usize
    }

    /// Makes the cells smaller if too many are crowded, for as long as each can hold any box.
    #[inline(always)]
    fn thin_out(&mut self, places: &mut [Place], boxes: &[impl Bounded]) {
        if self.overflows > FEWEST_OVERFLOWS + self.len / BOXES_PER_OVERFLOW {
            let finer = self.side * 2 / 3;
            if finer >= self.reach.max_element().max(LEAST_SIDE) {
                self.rebuild(finer, places, boxes);
            }
        }
    }

    /// The one block of a cell that may have free lanes.
    #[inline(always)]
    fn open_block(&self, head: u32) -> usize {
        let second = self.blocks[head as usize].next;
        std::hint::select_unpredictable(second == 0, head, second) as usize
    }

    #[inline(always)]
    fn file(&mut self, slot: u32, rect: Rect, places: &mut [Place]) {
        let line = |axis: usize, at| self.sides[axis].remainder(self.line(at));
        let head = self.head([line(0, rect.x), line(1, rect.y)]);
        let mut open = self.open_block(head);
        if self.blocks[open].used == u8::MAX {
            open = self.overflow(head as usize);
        }
        let block = &mut self.blocks[open];
        let lane = block.used.trailing_ones() as usize;
        block.used |= 1 << lane;
        block.set(lane, slot, rect);
        places[slot as usize].lane = (open * LANES + lane) as u32;

        let roam = rect.grown(2 * self.side);
        if roam.min().cmplt(self.spread.min()).any() || roam.max().cmpgt(self.spread.max()).any() {
            self.spread = self.spread.union(roam);
            self.exact &= self.spread.size().max_element() <= SIGHT;
        }
    }

    /// Adds an empty block to a cell's chain.
    #[inline(never)]
    fn overflow(&mut self, head: usize) -> usize {
        if self.spare == 0 {
            self.spare = self.blocks.len() as u32;
            make_room(&mut self.blocks, 1);
            self.blocks.push(Block::default());
        }
        let open = self.spare as usize;
        let rest = std::mem::replace(&mut self.blocks[head].next, self.spare);
        self.spare = std::mem::replace(&mut self.blocks[open].next, rest);
        self.blocks[open].cell = self.blocks[head].cell;
        self.overflows += 1;
        open
    }

    #[inline(always)]
    fn unfile(&mut self, place: u32, places: &mut [Place]) {
        let (block, mut lane) = (place as usize / LANES, place as usize % LANES);
        let head = self.head(self.blocks[block].cell.map(u32::from)) as usize;
        if self.blocks[head].next == 0 {
            self.blocks[block].used &= !(1 << lane);
            return;
        }
        let open = self.open_block(head as u32);
        if block != open {
            // A box of the open block takes its place, to keep this one full.
            let taken = self.blocks[open].used.trailing_zeros() as usize;
            let (slot, rect) = (self.blocks[open].slot(taken), self.blocks[open].rect(taken));
            self.blocks[block].set(lane, slot, rect);
            (places[slot as usize].lane, lane) = (place, taken);
        }
        self.blocks[open].used &= !(1 << lane);
        if self.blocks[open].used == 0 {
            let next = std::mem::replace(&mut self.blocks[open].next, self.spare);
            (self.blocks[head].next, self.spare) = (next, open as u32);
            self.overflows -= 1;
        }
    }

    #[inline(never)]
    fn rebuild(&mut self, side: i32, places: &mut [Place], boxes: &[impl Bounded]) {
        let rects = self.entries(boxes).map(|(_, rect)| (rect, rect.size()));
        let (spread, reach) =
            rects.reduce(|a, b| (a.0.union(b.0), a.1.max(b.1))).unwrap_or_default();
        let oblong = spread.w.max(1) as f32 / spread.h.max(1) as f32;
        let cells = self.len as f32 / BOXES_PER_CELL;
        let even = |lines: f32| ((lines / 2.0).round() as u32).max(1) * 2;
        let rows = even((cells / oblong.clamp(1.0 / MOST_OBLONG, MOST_OBLONG)).sqrt());
        let sides = [even(cells / rows as f32), rows];

        let overflows = 2 * FEWEST_OVERFLOWS + self.len / BOXES_PER_OVERFLOW;
        let table = Self::with_table(sides, self.usual_side, side, overflows);
        let exact = reach.max_element() <= LONGEST_KEPT && spread.size().max_element() <= SIGHT;
        let old = std::mem::replace(self, Self { len: self.len, reach, spread, exact, ..table });
        old.entries(boxes).for_each(|(slot, rect)| self.file(slot, rect, places));
    }
}
