//! The map as it is shown, which goes on past its edges.

use bb_engine::geom::{Cell, Dir, IVec2, Rect, ivec2};
use bb_engine::tiles::{Shape, Tile, TileMap};

use super::skyline::Skyline;

/// The side of a tile in pixels.
pub const TILE: i32 = 16;
/// The material of a solid tile that can be dug.
const DIRT: u8 = 1;

/// The tiles round one view.
#[derive(Clone, Copy)]
pub struct Land<'a> {
    tiles: &'a TileMap,
    skyline: &'a Skyline,
    view: Rect,
}

/// The top left pixel of a cell.
pub fn corner(cell: Cell) -> IVec2 {
    ivec2(cell.col, cell.row) * TILE
}

/// Whether some of a tile of this shape is solid.
pub fn has_body(shape: Shape) -> bool {
    matches!(shape, Shape::Solid | Shape::Slope(_))
}

impl<'a> Land<'a> {
    pub fn new(tiles: &'a TileMap, skyline: &'a Skyline, view: Rect) -> Self {
        Self { tiles, skyline, view }
    }

    /// The cells in view and `margin` round it, as a box counted in cells.
    pub fn span(self, margin: i32) -> Rect {
        let cell = |pixel: IVec2| pixel.div_euclid(IVec2::splat(TILE));
        Rect::between(cell(self.view.min()), cell(self.view.max() - 1) + 1).grown(margin)
    }

    /// The cells of [`Self::span`], row by row.
    pub fn cells(self, margin: i32) -> impl Iterator<Item = Cell> {
        cells_of(self.span(margin))
    }

    /// Past an edge, ground and water go on as they met it. Where the view is wider than the
    /// map, the walls at its sides show as cliffs.
    pub fn tile(self, cell: Cell) -> Tile {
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
    pub fn ground(self, cell: Cell) -> Shape {
        let tile = self.tile(cell);
        if has_body(tile.shape) && tile.material != DIRT { tile.shape } else { Shape::Empty }
    }

    /// The shape of the dirt in a cell.
    pub fn dirt(self, cell: Cell) -> Shape {
        let tile = self.tile(cell);
        if has_body(tile.shape) && tile.material == DIRT { tile.shape } else { Shape::Empty }
    }

    /// Whether something solid lies all along this side of a cell.
    pub fn is_shut(self, cell: Cell, side: Dir) -> bool {
        self.tile(cell.step(side)).shape.covers(side.opposite())
    }

    /// Whether some of a cell is under water.
    pub fn is_wet(self, cell: Cell) -> bool {
        let tile = self.tile(cell);
        tile.water && tile.shape != Shape::Solid
    }

    /// Whether there is air just above the water in a cell.
    pub fn has_surface(self, cell: Cell) -> bool {
        let roofed = self.is_shut(cell, Dir::Up) || self.tile(cell).shape.covers(Dir::Up);
        !roofed && !self.is_wet(cell.step(Dir::Up))
    }

    /// Whether a cell is in a cave or a pit, with a wall behind it and no view of the sky.
    pub fn is_indoors(self, cell: Cell) -> bool {
        self.skyline.is_above(cell)
    }

    /// How many rows of a pit lie above a cell, if it is in one.
    pub fn depth_in_pit(self, cell: Cell) -> Option<i32> {
        self.skyline.depth_in_pit(cell)
    }
}

/// The cells of a box that is counted in cells, row by row.
pub fn cells_of(span: Rect) -> impl Iterator<Item = Cell> {
    (span.y..span.bottom())
        .flat_map(move |row| (span.x..span.right()).map(move |col| Cell { col, row }))
}
