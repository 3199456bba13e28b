//! The grid, which goes on past a level's edges. Every box here is in pixels.

use bb_engine::prelude::*;

use crate::rules::TILE;

pub(super) fn cell_at(pixel: IVec2) -> Cell {
    Cell { col: pixel.x.div_euclid(TILE), row: pixel.y.div_euclid(TILE) }
}

pub(super) fn area_of(cell: Cell) -> Rect {
    Rect::new(cell.col * TILE, cell.row * TILE, TILE, TILE)
}

/// The box that has these cells at opposite corners.
pub(super) fn span(a: Cell, b: Cell) -> Rect {
    area_of(a).union(area_of(b))
}

/// The cells that a box overlaps, as a box.
pub(super) fn snapped(area: Rect) -> Rect {
    span(cell_at(area.min()), cell_at((area.max() - 1).max(area.min())))
}

/// The pixels from one cell to another.
pub(super) fn way(from: Cell, to: Cell) -> IVec2 {
    area_of(to).min() - area_of(from).min()
}

/// The nearest cell that a map has.
pub(super) fn within(cell: Cell, tiles: &TileMap) -> Cell {
    Cell { col: cell.col.clamp(0, tiles.cols() - 1), row: cell.row.clamp(0, tiles.rows() - 1) }
}

/// The first cell from this one up that is not solid or, with none, from it down.
pub(super) fn open_near(cell: Cell, tiles: &TileMap) -> Option<Cell> {
    let Cell { col, row } = within(cell, tiles);
    let mut column = (0..=row).rev().chain(row..tiles.rows()).map(|row| Cell { col, row });
    column.find(|&cell| !tiles.get(cell).shape.has_solid())
}

/// The cell nearest to this one in which the hero would be on his feet, among those of an area.
pub(super) fn footing_near(cell: Cell, area: Rect, tiles: &TileMap) -> Option<Cell> {
    let is_footing = |&it: &Cell| {
        let under = tiles.get(it.step(Dir::Down)).shape;
        !tiles.get(it).shape.has_solid() && (under.has_solid() || under == Shape::OneWay(Dir::Up))
    };
    tiles.cells_in(area).filter(is_footing).min_by_key(|&it| way(cell, it).length_squared())
}
