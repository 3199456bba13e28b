//! One loose grid, for boxes of about one size.

use slotmap::{Key, SecondaryMap};

use super::block::{Block, Entry, LANES};
use crate::geom::{IVec2, Rect};
use crate::limits::COORDINATE;

/// The table doubles its side when it has more boxes than this to a cell.
const MOST_PER_CELL: usize = 6;
/// It halves its side only when far emptier than that, so a steady population never rebuilds it.
const CELLS_PER_BOX_TO_SHRINK: usize = 4;
/// The side of the finest grid's cells. A 48 px query for 32 px boxes then spans 2 x 2 of them.
const CELL: u32 = 96;

/// Where a box is kept.
#[derive(Clone, Copy)]
pub struct Place {
    pub grid: u8,
    pub lane: u8,
    /// The first block of its cell.
    pub head: u32,
    pub block: u32,
}

pub type Places<K> = SecondaryMap<K, Place>;

/// Each box is filed once, under the cell of its top left corner. The table of cells wraps round,
/// so it needs no bounds: far cells that share an entry cost time, never correctness.
///
/// Block 0 is always empty and ends every chain. Then come the cells' heads, then overflow blocks.
/// In a chain only the second block may be partly filled, so filing and removal take constant time
/// however crowded the cell is.
#[derive(Clone)]
pub struct Grid<K> {
    /// Its position among the index's grids. Each has cells 8 times as wide as the one before.
    rank: u8,
    /// Cells along each side of the table: a power of two, or 0 before the first box.
    side: u32,
    /// The greatest width and height filed here, which is how far back a query must look.
    reach: IVec2,
    pub len: usize,
    pub blocks: Vec<Block<K>>,
    /// The first of a chain of unused overflow blocks, or 0.
    spare: u32,
}

impl<K: Key> Grid<K> {
    pub fn new(rank: u8) -> Self {
        Self { rank, side: 0, reach: IVec2::ZERO, len: 0, blocks: Vec::new(), spare: 0 }
    }

    /// The bias makes every coordinate that a query can reach positive.
    #[inline]
    fn cell(&self, pixel: IVec2) -> [u32; 2] {
        let along = |at| ((at + 4 * COORDINATE) as u32 / CELL) >> (3 * self.rank);
        [along(pixel.x), along(pixel.y)]
    }

    /// The pixels of the cell that holds a pixel.
    pub fn cell_rect(&self, pixel: IVec2) -> Rect {
        let side = CELL << (3 * self.rank);
        let [x, y] = self.cell(pixel).map(|cell| (cell * side) as i32 - 4 * COORDINATE);
        Rect::new(x, y, side as i32, side as i32)
    }

    /// Rows are one longer than `side`, to keep them out of each other's cache sets.
    #[inline]
    pub fn head(&self, [x, y]: [u32; 2]) -> u32 {
        1 + (y & (self.side - 1)) * (self.side + 1) + (x & (self.side - 1))
    }

    /// The first and last cell in which a box that overlaps `rect` can be filed, with no table
    /// entry twice between them.
    #[inline]
    pub fn window(&self, rect: Rect) -> [[u32; 2]; 2] {
        let (first, last) = (self.cell(rect.min() - self.reach), self.cell(rect.max()));
        let end = |axis: usize| last[axis].min(first[axis] + self.side - 1);
        [first, [end(0), end(1)]]
    }

    /// Changes a box where it lies, if it still belongs in the same cell.
    #[inline]
    pub fn try_update(&mut self, place: Place, rect: Rect) -> bool {
        let stays = self.head(self.cell(rect.min())) == place.head;
        if stays {
            self.reach = self.reach.max(rect.size());
            self.blocks[place.block as usize].set_rect(place.lane.into(), rect);
        }
        stays
    }

    pub fn insert(&mut self, entry: Entry<K>, places: &mut Places<K>) {
        if self.len >= self.cells() * MOST_PER_CELL {
            self.rebuild((self.side * 2).max(2), places);
        }
        self.file(entry, places);
    }

    pub fn remove(&mut self, place: Place, places: &mut Places<K>) -> Entry<K> {
        let removed = self.blocks[place.block as usize].entry(place.lane.into());
        let open = self.open_block(place.head);
        let last = self.blocks[open as usize].pop();
        if last.key != removed.key {
            self.blocks[place.block as usize].set(place.lane.into(), last);
            places[last.key] = place;
        }
        if open != place.head && self.blocks[open as usize].len == 0 {
            let next = std::mem::replace(&mut self.blocks[open as usize].next, self.spare);
            (self.blocks[place.head as usize].next, self.spare) = (next, open);
        }
        self.len -= 1;
        if self.side > 2 && self.len * CELLS_PER_BOX_TO_SHRINK < self.cells() {
            self.rebuild(self.side / 2, places);
        }
        removed
    }

    fn cells(&self) -> usize {
        self.side as usize * self.side as usize
    }

    /// The one block of a cell that may have free lanes.
    fn open_block(&self, head: u32) -> u32 {
        match self.blocks[head as usize].next {
            0 => head,
            second => second,
        }
    }

    fn file(&mut self, entry: Entry<K>, places: &mut Places<K>) {
        let head = self.head(self.cell(entry.rect.min()));
        let mut open = self.open_block(head);
        if self.blocks[open as usize].len as usize == LANES {
            if self.spare == 0 {
                self.spare = self.blocks.len() as u32;
                self.blocks.push(Block::empty());
            }
            open = self.spare;
            let rest = std::mem::replace(&mut self.blocks[head as usize].next, open);
            self.spare = std::mem::replace(&mut self.blocks[open as usize].next, rest);
        }
        let block = &mut self.blocks[open as usize];
        places
            .insert(entry.key, Place { grid: self.rank, lane: block.len as u8, head, block: open });
        block.set(block.len as usize, entry);
        block.len += 1;
        self.len += 1;
        self.reach = self.reach.max(entry.rect.size());
    }

    fn rebuild(&mut self, side: u32, places: &mut Places<K>) {
        let old = std::mem::replace(self, Self { side, ..Self::new(self.rank) });
        let heads = 1 + side as usize * (side as usize + 1);
        // Room for the worst crowding, so that boxes which only move never allocate.
        self.blocks.reserve_exact(heads + self.cells() * MOST_PER_CELL / LANES);
        self.blocks.resize(heads, Block::empty());
        for block in &old.blocks {
            (0..block.len as usize).for_each(|lane| self.file(block.entry(lane), places));
        }
    }
}
