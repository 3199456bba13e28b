//! The map as it is shown, which goes on past its edges.

use bb_engine::geom::{Cell, Dir, IVec2, Rect, ivec2};
use bb_engine::tiles::{Shape, Tile, TileMap};

use super::skyline::Skyline;
use super::variants::luck;
use crate::rules::{DIRT, TILE};

/// A passage no more tiles across than this keeps all of a broken back wall.
const NARROW: i32 = 3;
/// The size in tiles of the patches in which a broken wall has one reach.
const PATCH: IVec2 = ivec2(7, 9);
/// How many tiles a broken wall may reach up from a floor.
const REACHES: [i32; 4] = [0, 2, 3, 3];

/// The tiles round one view.
#[derive(Clone, Copy)]
pub(crate) struct VisibleTiles<'a> {
    tiles: &'a TileMap,
    skyline: &'a Skyline,
    view: Rect,
}

/// The top left pixel of a cell.
pub(crate) fn corner(cell: Cell) -> IVec2 {
    ivec2(cell.col, cell.row) * TILE
}

impl<'a> VisibleTiles<'a> {
    pub(crate) fn new(tiles: &'a TileMap, skyline: &'a Skyline, view: Rect) -> Self {
        Self { tiles, skyline, view }
    }

    /// The cells in view and `margin` round it, as a box counted in cells.
    pub(crate) fn span(self, margin: i32) -> Rect {
        let cell = |pixel: IVec2| pixel.div_euclid(IVec2::splat(TILE));
        Rect::between(cell(self.view.min()), cell(self.view.max() - 1) + 1).grown(margin)
    }

    /// The cells of [`Self::span`], row by row.
    pub(crate) fn cells(self, margin: i32) -> impl Iterator<Item = Cell> {
        cells_of(self.span(margin))
    }

    /// Past an edge, ground and water go on as they met it. Where the view is wider than the
    /// map, the walls at its sides show as cliffs.
    pub(crate) fn tile(self, cell: Cell) -> Tile {
        let (cols, rows) = (self.tiles.cols(), self.tiles.rows());
        let near = Cell { col: cell.col.min(cols - 1).max(0), row: cell.row.min(rows - 1).max(0) };
        let tile = self.tiles.get(near);
        if near == cell {
            return tile;
        }
        let beyond = [cell.row >= rows, cell.col < 0, cell.row < 0, cell.col >= cols];
        let mut edges = Dir::ALL.into_iter().filter(|&edge| beyond[edge as usize]);
        let walled = |edge: Dir| edge.is_horizontal() && self.tiles.has_wall(edge);
        let cliff = cols * TILE < self.view.w && edges.clone().any(walled);
        if cliff || edges.all(|edge| tile.shape.covers(edge)) {
            Tile::SOLID
        } else {
            Tile { water: tile.water, ..Tile::EMPTY }
        }
    }

    /// The shape of the ground in a cell: empty for dirt, ledges and ladders.
    pub(crate) fn ground(self, cell: Cell) -> Shape {
        let tile = self.tile(cell);
        if tile.shape.has_solid() && tile.material != DIRT { tile.shape } else { Shape::Empty }
    }

    /// The shape of the dirt in a cell.
    pub(crate) fn dirt(self, cell: Cell) -> Shape {
        let tile = self.tile(cell);
        if tile.shape.has_solid() && tile.material == DIRT { tile.shape } else { Shape::Empty }
    }

    /// Whether something solid lies all along this side of a cell.
    pub(crate) fn is_shut(self, cell: Cell, side: Dir) -> bool {
        self.tile(cell.step(side)).shape.covers(side.opposite())
    }

    /// Whether some of a cell is under water.
    pub(crate) fn is_wet(self, cell: Cell) -> bool {
        let tile = self.tile(cell);
        tile.water && tile.shape != Shape::Solid
    }

    /// Whether there is air just above the water in a cell.
    pub(crate) fn has_surface(self, cell: Cell) -> bool {
        let roofed = self.is_shut(cell, Dir::Up) || self.tile(cell).shape.covers(Dir::Up);
        !roofed && !self.is_wet(cell.step(Dir::Up))
    }

    /// Whether a cell is in a cave or a pit, with a wall behind it and no view of the sky.
    pub(crate) fn is_indoors(self, cell: Cell) -> bool {
        self.skyline.is_above(cell)
    }

    /// Whether a cell is indoors, and neither in a pit nor at a cave's mouth.
    pub(crate) fn is_well_indoors(self, cell: Cell) -> bool {
        let is_sheltered = |cell| self.is_indoors(cell) || self.ground(cell) == Shape::Solid;
        self.is_indoors(cell)
            && self.depth_in_pit(cell).is_none()
            && Dir::ALL.into_iter().all(|side| is_sheltered(cell.step(side)))
    }

    /// Whether a broken back wall is missing from a cell. It is left in narrow passages, at a
    /// cave's mouth, and in patches along the ground.
    pub(crate) fn is_breach(self, cell: Cell) -> bool {
        let is_open = |cell| self.is_indoors(cell) && self.ground(cell) != Shape::Solid;
        if !is_open(cell) || !self.is_well_indoors(cell) {
            return false;
        }
        let room = |step: IVec2| {
            let away = |n: i32| Cell { col: cell.col + step.x * n, row: cell.row + step.y * n };
            (1..=NARROW).take_while(|&n| is_open(away(n))).count() as i32
        };
        let [up, down, left, right] = [-IVec2::Y, IVec2::Y, -IVec2::X, IVec2::X].map(room);
        // The cells over one floor share a patch, so that no piece of the wall is left in mid-air.
        let floor = cell.row + down;
        let patch = Cell { col: cell.col.div_euclid(PATCH.x), row: floor.div_euclid(PATCH.y) };
        let reach = REACHES[luck(patch, 0) as usize % REACHES.len()];
        // A patch steps down at its ends.
        let from_end = |at: i32, side: i32| 1 + at.rem_euclid(side).min((-1 - at).rem_euclid(side));
        (up + down).min(left + right) >= NARROW
            && down >= reach.min(from_end(cell.col, PATCH.x) + 1)
            && up.min(left).min(right) >= reach.min(2) - 1
    }

    /// How many rows of a pit lie above a cell, if it is in one.
    pub(crate) fn depth_in_pit(self, cell: Cell) -> Option<i32> {
        self.skyline.depth_in_pit(cell)
    }
}

/// The cells of a box that is counted in cells, row by row.
pub(crate) fn cells_of(span: Rect) -> impl Iterator<Item = Cell> {
    (span.y..span.bottom())
        .flat_map(move |row| (span.x..span.right()).map(move |col| Cell { col, row }))
}
