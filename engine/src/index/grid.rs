//! One loose grid, for boxes of about one size.

use slotmap::KeyData;

use super::block::{Block, Entry, LANES, Tag};
use crate::collision::Layer;
use crate::geom::{IVec2, Rect};
use crate::limits::COORDINATE;

/// The table doubles when it has more boxes than this to a cell.
const MOST_PER_CELL: usize = 3;
/// It halves only when far emptier than that, so a steady population never rebuilds it.
const CELLS_PER_BOX_TO_SHRINK: usize = 4;
/// The cells of the smallest table: 2 x 2.
const FEWEST_CELLS: usize = 4;
/// A table takes the shape of its boxes' spread up to this ratio of its sides. They may spread
/// otherwise later, so no more is staked on it.
const MOST_OBLONG: u32 = 4;
/// The side of the finest grid's cells. A 48 px query for 32 px boxes then spans 2 x 2 of them.
const CELL: u32 = 96;
/// Makes every coordinate that a query can reach positive.
const BIAS: i32 = 4 * COORDINATE;

/// Where a box is kept, by the slot of its key.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// The top left pixel of its cell.
    pub cell: IVec2,
    /// Its block times [`LANES`], and its lane there.
    pub lane: u32,
    pub rank: u8,
    pub layer: Layer,
    /// Whether it has come or changed since the index last settled.
    pub moved: bool,
}

/// What is kept apart from a block, so that queries read it from a dense list.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// A bit for each lane in use.
    pub used: u8,
    /// The next block of the same cell, or 0.
    pub next: u32,
}

/// Each box is filed once, under the cell of its top left corner. The table of cells wraps round,
/// so it needs no bounds: far cells that share an entry cost time, never correctness.
///
/// Block 0 is always empty and ends every chain. Then come the cells' heads, then overflow blocks.
/// In a chain only the second block may be partly filled, so filing and removal take constant time
/// however crowded the cell is.
#[derive(Clone)]
pub struct Grid {
    /// Its position among the index's grids. Each has cells 8 times as wide as the one before.
    rank: u8,
    /// The table's columns and rows: powers of two, or 0 before the first box.
    pub sides: [u32; 2],
    /// The greatest width and height filed here, which is how far back a query must look.
    pub reach: IVec2,
    pub len: usize,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    /// The first of a chain of unused overflow blocks, or 0.
    spare: u32,
}

impl Grid {
    pub fn new(rank: u8) -> Self {
        let (blocks, links) = (Vec::new(), Vec::new());
        Self { rank, sides: [0; 2], reach: IVec2::ZERO, len: 0, blocks, links, spare: 0 }
    }

    #[inline(always)]
    pub fn cell(&self, pixel: IVec2) -> [u32; 2] {
        let along = |at: i32| ((at + BIAS) as u32 / CELL) >> (3 * self.rank);
        [along(pixel.x), along(pixel.y)]
    }

    /// The pixels of the cell that holds a pixel.
    #[inline]
    pub fn cell_rect(&self, pixel: IVec2) -> Rect {
        let (side, [x, y]) = (CELL << (3 * self.rank), self.cell(pixel));
        Rect::new((x * side) as i32 - BIAS, (y * side) as i32 - BIAS, side as i32, side as i32)
    }

    /// Rows are one longer than the table is wide, to keep them out of each other's cache sets.
    #[inline(always)]
    pub fn head(&self, [x, y]: [u32; 2]) -> u32 {
        let [cols, rows] = self.sides;
        1 + (y & (rows - 1)) * (cols + 1) + (x & (cols - 1))
    }

    /// The first and last cell in which a box that overlaps `rect` can be filed, with no table
    /// entry twice between them.
    #[inline(always)]
    pub fn window(&self, rect: Rect) -> [[u32; 2]; 2] {
        let (first, last) = (self.cell(rect.min() - self.reach + 1), self.cell(rect.max() - 1));
        let end = |axis: usize| last[axis].min(first[axis] + self.sides[axis] - 1);
        [first, [end(0), end(1)]]
    }

    #[inline(always)]
    pub fn entry(&self, lane: u32) -> Entry {
        self.blocks[lane as usize / LANES].entry(lane as usize)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let blocks = self.blocks.iter().zip(&self.links);
        blocks.flat_map(|(block, link)| {
            (0..LANES).filter(|lane| link.used >> lane & 1 != 0).map(|lane| block.entry(lane))
        })
    }

    /// Moves a box that keeps its size.
    #[inline(always)]
    pub fn slide(&mut self, key: KeyData, place: Place, rect: Rect, places: &mut [Place]) {
        let (within, side) = ((rect.min() - place.cell).as_uvec2(), CELL << (3 * place.rank));
        if within.x.max(within.y) < side {
            self.blocks[place.lane as usize / LANES].set_rect(place.lane as usize, rect);
        } else {
            self.refile(Tag::new(key, place.layer), rect.min(), rect.size(), places);
        }
    }

    pub fn insert(&mut self, entry: Entry, places: &mut [Place]) {
        if self.len >= self.cells() * MOST_PER_CELL {
            self.rebuild((self.cells() * 2).max(FEWEST_CELLS), places);
        }
        self.file(entry, places);
        self.len += 1;
        self.reach = self.reach.max(entry.rect.size());
    }

    pub fn remove(&mut self, place: Place, places: &mut [Place]) {
        self.unfile(place, places);
        self.len -= 1;
        if self.cells() > FEWEST_CELLS && self.len * CELLS_PER_BOX_TO_SHRINK < self.cells() {
            self.rebuild(self.cells() / 2, places);
        }
    }

    /// The blocks before the first that is an overflow.
    pub fn heads(&self) -> usize {
        1 + self.sides[1] as usize * (self.sides[0] as usize + 1)
    }

    fn cells(&self) -> usize {
        self.sides[0] as usize * self.sides[1] as usize
    }

    /// The one block of a cell that may have free lanes.
    #[inline]
    fn open_block(&self, head: u32) -> usize {
        let second = self.links[head as usize].next;
        std::hint::select_unpredictable(second == 0, head, second) as usize
    }

    /// The box comes in two parts, which fit registers, so that `slide` need not store it.
    #[inline(never)]
    fn refile(&mut self, tag: Tag, corner: IVec2, size: IVec2, places: &mut [Place]) {
        self.unfile(places[tag.slot()], places);
        self.file(Entry { tag, rect: Rect::new(corner.x, corner.y, size.x, size.y) }, places);
    }

    #[inline(always)]
    fn file(&mut self, entry: Entry, places: &mut [Place]) {
        let head = self.head(self.cell(entry.rect.min()));
        let mut open = self.open_block(head);
        if self.links[open].used == u8::MAX {
            if self.spare == 0 {
                self.spare = self.blocks.len() as u32;
                self.blocks.push(Block::EMPTY);
                self.links.push(Link::default());
            }
            open = self.spare as usize;
            let rest = std::mem::replace(&mut self.links[head as usize].next, self.spare);
            self.spare = std::mem::replace(&mut self.links[open].next, rest);
        }
        let lane = self.links[open].used.trailing_ones() as usize;
        self.links[open].used |= 1 << lane;
        self.blocks[open].set(lane, entry);
        let place = &mut places[entry.tag.slot()];
        place.cell = self.cell_rect(entry.rect.min()).min();
        place.lane = (open * LANES + lane) as u32;
    }

    /// Where the cell has one block this only writes to it, so it need not wait for memory.
    #[inline(always)]
    fn unfile(&mut self, place: Place, places: &mut [Place]) {
        let head = self.head(self.cell(place.cell));
        let (open, block) = (self.open_block(head), place.lane as usize / LANES);
        let mut lane = place.lane as usize % LANES;
        if block != open {
            // A box of the open block takes its place, to keep this one full.
            let taken = self.links[open].used.trailing_zeros() as usize;
            let other = self.blocks[open].entry(taken);
            self.blocks[block].set(lane, other);
            (places[other.tag.slot()].lane, lane) = (place.lane, taken);
        }
        self.blocks[open].free(lane);
        self.links[open].used &= !(1 << lane);
        if open != head as usize && self.links[open].used == 0 {
            let next = std::mem::replace(&mut self.links[open].next, self.spare);
            (self.links[head as usize].next, self.spare) = (next, open as u32);
        }
    }

    /// The columns and rows of a table of this many cells that suit the boxes as they lie.
    fn shape(&self, cells: usize) -> [u32; 2] {
        let spread = self.entries().map(|entry| entry.rect).reduce(Rect::union).unwrap_or_default();
        let mut sides = [2_u32; 2];
        while (sides[0] as usize * sides[1] as usize) < cells {
            let [cols, rows] = sides.map(i64::from);
            let cramped = usize::from(i64::from(spread.h) * cols > i64::from(spread.w) * rows);
            // No side passes 4 while the other is 2, since finding pairs takes 4 x 4 cells.
            let longest =
                if sides[1 - cramped] == 2 { 4 } else { sides[1 - cramped] * MOST_OBLONG };
            sides[if sides[cramped] < longest { cramped } else { 1 - cramped }] *= 2;
        }
        sides
    }

    fn rebuild(&mut self, cells: usize, places: &mut [Place]) {
        let (sides, len) = (self.shape(cells), self.len);
        let old = std::mem::replace(self, Self { sides, len, ..Self::new(self.rank) });
        let heads = self.heads();
        // Room for the worst crowding, so that boxes which only move never allocate.
        let most = heads + cells * MOST_PER_CELL / LANES;
        self.blocks.reserve_exact(most);
        self.links.reserve_exact(most);
        self.blocks.resize(heads, Block::EMPTY);
        self.links.resize(heads, Link::default());
        for entry in old.entries() {
            self.file(entry, places);
            self.reach = self.reach.max(entry.rect.size());
        }
    }
}
