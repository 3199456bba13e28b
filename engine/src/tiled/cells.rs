//! The cells of a tile layer, kept as runs so that empty space costs nothing.

use std::sync::Arc;

use hashbrown::HashMap;

use super::TileDef;
use crate::draw::Flips;
use crate::geom::{Cell, IVec2, Rect};

/// The bits of a number in a map that name a tile. Three of the rest flip it, and the fourth turns
/// hexagons, which means nothing here.
pub(super) const NUMBER_BITS: u32 = 0x0fff_ffff;

pub(super) fn flips_of(number: u32) -> Flips {
    let bit = |place: u32| number >> place & 1 == 1;
    Flips { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) }
}

/// A cell with a tile in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painted<'a> {
    /// The cell.
    pub cell: Cell,
    /// Its tile.
    pub tile: &'a TileDef,
    /// How the tile is mirrored or turned.
    pub flips: Flips,
    /// The line of the map's file that holds the cell.
    pub line: u32,
    /// The tile's place in [`Cells::tiles`].
    pub(super) slot: usize,
}

/// Cells next to each other in one row and on one line of the file. The first and last are painted.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    first: Cell,
    len: u32,
    /// Where its cells start among the layer's numbers.
    start: u32,
    line: u32,
}

impl Run {
    fn end_col(&self) -> i32 {
        self.first.col + self.len as i32
    }
}

/// A tile as LDtk places it: at any pixel, and over any number of others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Loose {
    /// Its top left corner in its layer.
    pub at: IVec2,
    /// Its place in [`Cells::tiles`].
    pub slot: u32,
    pub flips: Flips,
    pub opacity: f32,
    pub line: u32,
}

impl Loose {
    fn cell(&self, cell_size: IVec2) -> Cell {
        let IVec2 { x: col, y: row } = (self.at + cell_size / 2).div_euclid(cell_size);
        Cell { col, row }
    }
}

/// The cells of a tile layer. Where LDtk has stacked several tiles, a cell has the one on top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    /// Sorted by row and column. None overlap.
    runs: Vec<Run>,
    /// 0 for an empty cell, or else flip bits and the place in `tiles` counted from 1.
    numbers: Vec<u32>,
    tiles: Vec<Arc<TileDef>>,
    /// All the tiles of an LDtk layer, from back to front.
    pub(super) loose: Vec<Loose>,
}

impl Cells {
    #[cfg(feature = "ldtk")]
    pub(super) fn from_loose(loose: Vec<Loose>, tiles: Vec<Arc<TileDef>>, size: IVec2) -> Self {
        let mut on_top = Vec::from_iter(loose.iter().rev().map(|tile| (tile.cell(size), tile)));
        on_top.sort_by_key(|(cell, _)| (cell.row, cell.col));
        on_top.dedup_by_key(|(cell, _)| *cell);
        let mut cells = Numbered::default();
        for (cell, &Loose { slot, flips, line, .. }) in on_top {
            let flips = u32::from(flips.horizontal) << 31 | u32::from(flips.vertical) << 30;
            cells.push(cell, flips | (slot + 1), line);
        }
        Self { runs: cells.runs, numbers: cells.numbers, tiles, loose }
    }

    /// As [`Cells::iter`], with the tiles that lie under others.
    pub(super) fn stacked(&self, cell_size: IVec2) -> impl Iterator<Item = Painted<'_>> {
        let loose = self.loose.iter().map(move |loose| {
            let (&Loose { flips, line, .. }, slot) = (loose, loose.slot as usize);
            Painted { cell: loose.cell(cell_size), tile: &self.tiles[slot], flips, line, slot }
        });
        loose.chain(self.loose.is_empty().then(|| self.iter()).into_iter().flatten())
    }

    /// What is in a cell.
    pub fn get(&self, cell: Cell) -> Option<Painted<'_>> {
        self.in_row(cell.row, cell.col, cell.col).next()
    }

    /// The painted cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Painted<'_>> {
        self.runs.iter().flat_map(|run| self.in_run(run, i32::MIN, i32::MAX))
    }

    /// Each tile that the layer uses, once.
    pub fn tiles(&self) -> &[Arc<TileDef>] {
        &self.tiles
    }

    /// The painted cells of a row from column `first` to column `last`.
    pub(super) fn in_row(
        &self,
        row: i32,
        first: i32,
        last: i32,
    ) -> impl DoubleEndedIterator<Item = Painted<'_>> {
        let from = self.runs.partition_point(|run| (run.first.row, run.end_col()) <= (row, first));
        let rest = &self.runs[from..];
        let count = rest.partition_point(|run| (run.first.row, run.first.col) <= (row, last));
        rest[..count].iter().flat_map(move |run| self.in_run(run, first, last))
    }

    fn in_run(
        &self,
        run: &Run,
        first: i32,
        last: i32,
    ) -> impl DoubleEndedIterator<Item = Painted<'_>> {
        (run.first.col.max(first)..=(run.end_col() - 1).min(last)).filter_map(move |col| {
            let number = self.numbers[run.start as usize + (col - run.first.col) as usize];
            let slot = (number & NUMBER_BITS).checked_sub(1)? as usize;
            let (cell, flips) = (Cell { col, row: run.first.row }, flips_of(number));
            Some(Painted { cell, tile: &self.tiles[slot], flips, line: run.line, slot })
        })
    }

    /// The smallest box of cells that holds the painted ones.
    pub(super) fn extent(&self) -> Option<Rect> {
        let area = |run: &Run| Rect::new(run.first.col, run.first.row, run.len as i32, 1);
        self.runs.iter().map(area).reduce(Rect::union)
    }

    pub(super) fn shift(&mut self, by: IVec2) {
        for run in &mut self.runs {
            run.first = run.first.offset(by);
        }
    }
}

/// The cells of a layer as its file has them: numbers that run on through all the map's tilesets.
#[derive(Debug, Default)]
pub(super) struct Numbered {
    runs: Vec<Run>,
    numbers: Vec<u32>,
}

impl Numbered {
    #[inline]
    pub(super) fn push(&mut self, cell: Cell, number: u32, line: u32) {
        /// A gap of more cells than this takes more memory than a new run.
        const LONGEST_GAP: i32 = 5;

        if number & NUMBER_BITS == 0 {
            return;
        }
        match self.runs.last_mut() {
            Some(run)
                if (run.first.row, run.line) == (cell.row, line)
                    && (0..=LONGEST_GAP).contains(&(cell.col - run.end_col())) =>
            {
                run.len = (cell.col - run.first.col) as u32 + 1;
                self.numbers.resize((run.start + run.len - 1) as usize, 0);
            }
            _ => {
                self.runs.push(Run { first: cell, len: 1, start: self.numbers.len() as u32, line })
            }
        }
        self.numbers.push(number);
    }

    /// Puts chunks in order. If two overlap, gives the line of one of them.
    pub(super) fn sort(&mut self) -> Result<(), u32> {
        self.runs.sort_by_key(|run| (run.first.row, run.first.col));
        let overlap = |pair: &&[Run]| {
            pair[0].first.row == pair[1].first.row && pair[0].end_col() > pair[1].first.col
        };
        self.runs.windows(2).find(overlap).map_or(Ok(()), |pair| Err(pair[1].line))
    }

    /// Looks up each different number once. `find` gets it with its first cell and that cell's line.
    pub(super) fn resolve<E>(
        self,
        mut find: impl FnMut(u32, Cell, u32) -> Result<Arc<TileDef>, E>,
    ) -> Result<Cells, E> {
        let Self { runs, mut numbers } = self;
        let (mut tiles, mut places) = (Vec::new(), HashMap::new());
        for run in &runs {
            let numbers = &mut numbers[run.start as usize..][..run.len as usize];
            for (col, number) in (run.first.col..).zip(numbers).filter(|(_, number)| **number != 0)
            {
                let plain = *number & NUMBER_BITS;
                let place = *places.entry(plain).or_insert(tiles.len() as u32 + 1);
                if place as usize > tiles.len() {
                    tiles.push(find(plain, Cell { col, row: run.first.row }, run.line)?);
                }
                *number = *number & !NUMBER_BITS | place;
            }
        }
        Ok(Cells { runs, numbers, tiles, loose: Vec::new() })
    }
}
