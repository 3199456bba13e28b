//! The tiles that bodies move among, while they are put together.

use std::collections::BTreeMap;

use super::masks::{Mask, Masks, OverLimit};
use crate::geom::{Cell, Dir};
use crate::tiles::{Shape, Tile, TileMap};

/// A ledge, a ladder or water is in each cell that it covers this much of.
const ENOUGH: f32 = 0.25;

/// What covered some cells, as its place in a list that the caller keeps.
pub(crate) type Source = usize;

pub(crate) struct Ground {
    pub tiles: TileMap,
    pub masks: Masks,
    /// Cells that are partly solid, by row and column. More may be added before they get a shape.
    partial: BTreeMap<(i32, i32), (Mask, Tile, Source)>,
    /// For each source that could not be kept exactly, a cell where it was not.
    inexact: BTreeMap<Source, Cell>,
}

impl Ground {
    pub(crate) fn new(tiles: TileMap) -> Self {
        let masks = Masks::new(tiles.tile_size());
        Self { tiles, masks, partial: BTreeMap::new(), inexact: BTreeMap::new() }
    }

    /// Puts a tile in front of what a cell has.
    #[inline]
    pub(crate) fn fill(&mut self, cell: Cell, tile: Tile) {
        if tile.shape != Shape::Empty {
            self.partial.remove(&(cell.row, cell.col));
        }
        self.tiles.set(cell, merged(self.tiles.get(cell), tile));
    }

    /// Puts terrain in a part of a cell. Solid parts join what is solid there already.
    pub(crate) fn cover(
        &mut self,
        cell: Cell,
        mask: Mask,
        tile: Tile,
        source: Source,
    ) -> Result<(), OverLimit> {
        let is_inside = (0..self.tiles.cols()).contains(&cell.col)
            && (0..self.tiles.rows()).contains(&cell.row);
        if !is_inside {
            return Ok(());
        }
        if !tile.shape.has_solid() {
            let is_enough = self.masks.share(mask) >= ENOUGH;
            let is_level = tile.shape == Shape::OneWay(Dir::Up) && self.masks.touches_top(mask);
            if mask != Mask::FULL && tile.shape != Shape::Ladder && !(is_level && is_enough) {
                self.report(source, cell);
            }
            if is_enough && self.tiles.get(cell).shape != Shape::Solid {
                self.fill(cell, tile);
            }
        } else if mask == Mask::FULL {
            self.fill(cell, Tile { shape: Shape::Solid, ..tile });
        } else if self.tiles.get(cell).shape != Shape::Solid {
            let (before, ..) =
                self.partial.remove(&(cell.row, cell.col)).unwrap_or((mask, tile, 0));
            let mask = if before == mask { mask } else { self.masks.union(before, mask)? };
            self.partial.insert((cell.row, cell.col), (mask, tile, source));
        }
        Ok(())
    }

    pub(crate) fn report(&mut self, source: Source, cell: Cell) {
        self.inexact.entry(source).or_insert(cell);
    }

    /// The tiles, and each source that could not be kept exactly with a cell where it was not.
    pub(crate) fn finish(mut self) -> (TileMap, BTreeMap<Source, Cell>) {
        for ((row, col), (mask, tile, source)) in std::mem::take(&mut self.partial) {
            let (cell, fit) = (Cell { col, row }, self.masks.fit(mask));
            if !fit.exact {
                self.report(source, cell);
            }
            if fit.shape != Shape::Empty {
                self.fill(cell, Tile { shape: fit.shape, ..tile });
            }
        }
        (self.tiles, self.inexact)
    }
}

fn merged(behind: Tile, front: Tile) -> Tile {
    let shown = front.shape != Shape::Empty || behind.shape == Shape::Empty;
    let (kept, other) = if shown { (front, behind) } else { (behind, front) };
    // A full block has no room for water, so a pool painted over its bed leaves the bed as it was.
    Tile { water: kept.water || (other.water && kept.shape != Shape::Solid), ..kept }
}
