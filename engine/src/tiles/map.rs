//! A grid of tiles that clones share until one of them changes it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Tile;
use super::approach::Approach;
use super::planes::Planes;
use crate::geom::{Cell, Dir, Divisor, IVec2, Rect, ivec2};
use crate::{hash, limits};

/// Square tiles in a grid whose top left corner is the origin.
///
/// ```
/// use bb_engine::{geom::Cell, tiles::{Tile, TileMap}};
///
/// let map = TileMap::from_text("..\n##", 16, |c, _| Tile::from_char(c)).unwrap();
/// assert_eq!(map.get(Cell { col: 0, row: 1 }), Tile::SOLID);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap {
    cols: i32,
    rows: i32,
    tile_size: i32,
    divisor: Divisor,
    walls: [bool; 4],
    approaches: [Approach; 4],
    cells: Arc<Cells>,
    /// The sum of each tile's hash, kept up on every change so that hashing a world skips the grid.
    digest: u64,
    pools: Vec<Rect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cells {
    tiles: Vec<Tile>,
    planes: Planes,
}

/// Why text could not be read as tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// The legend has no tile for a character.
    #[error("unknown character {character:?} in row {}, column {}", cell.row + 1, cell.col + 1)]
    Unknown {
        /// The character.
        character: char,
        /// Where it stands.
        cell: Cell,
    },
    /// The text has too many rows or columns.
    #[error("{cols} x {rows} tiles is over the limit of {} cells", limits::LAYER_CELLS)]
    TooLarge {
        /// The length of the longest row.
        cols: u64,
        /// The number of rows.
        rows: u64,
    },
}

impl Default for TileMap {
    fn default() -> Self {
        Self::new(0, 0, 16)
    }
}

impl TileMap {
    /// An empty map with no walls round it.
    ///
    /// # Panics
    /// If the map is not within [`TileMap::fits`].
    pub fn new(cols: u32, rows: u32, tile_size: u32) -> Self {
        assert!(Self::fits(cols.into(), rows.into(), tile_size), "the tile map is over the limits");
        let tiles = vec![Tile::EMPTY; cols as usize * rows as usize];
        let divisor = Divisor::new(tile_size);
        let [cols, rows, tile_size] = [cols, rows, tile_size].map(|n| n as i32);
        let (planes, size) = (Planes::new(ivec2(cols, rows)), ivec2(cols, rows) * tile_size);
        let bounds = Rect::between(IVec2::ZERO, size);
        let approaches = Dir::ALL.map(|dir| Approach::new(&planes, bounds, tile_size, dir, false));
        let cells = Arc::new(Cells { tiles, planes });
        let (walls, pools) = ([false; 4], Vec::new());
        Self { cols, rows, tile_size, divisor, walls, approaches, cells, digest: 0, pools }
    }

    /// Whether a map of this size is within [`crate::limits`].
    pub fn fits(cols: u64, rows: u64, tile_size: u32) -> bool {
        let side = cols.max(rows).max(1).saturating_mul(tile_size.into());
        cols.saturating_mul(rows) <= limits::LAYER_CELLS
            && (1..=limits::COORDINATE as u64).contains(&side)
    }

    /// Reads one character a tile, and pads short rows with empty tiles.
    ///
    /// `legend` gets each character with its cell, so it can also note where things stand.
    pub fn from_text(
        text: &str,
        tile_size: u32,
        mut legend: impl FnMut(char, Cell) -> Option<Tile>,
    ) -> Result<Self, TextError> {
        let rows = text.lines().count() as u64;
        let cols = text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as u64;
        if !Self::fits(cols, rows, tile_size) {
            return Err(TextError::TooLarge { cols, rows });
        }
        let mut map = Self::new(cols as u32, rows as u32, tile_size);
        for (row, line) in (0..).zip(text.lines()) {
            for (col, character) in (0..).zip(line.chars()) {
                let cell = Cell { col, row };
                let tile = legend(character, cell).ok_or(TextError::Unknown { character, cell })?;
                map.set(cell, tile);
            }
        }
        Ok(map)
    }

    /// Makes everything beyond these edges of the map solid, and the other edges open.
    pub fn with_walls(mut self, edges: &[Dir]) -> Self {
        self.walls = Dir::ALL.map(|edge| edges.contains(&edge));
        self.approaches = Dir::ALL.map(|dir| {
            Approach::new(self.planes(), self.bounds(), self.tile_size, dir, self.has_wall(dir))
        });
        self
    }

    /// Whether everything beyond this edge of the map is solid.
    #[inline]
    pub fn has_wall(&self, edge: Dir) -> bool {
        self.walls[edge as usize]
    }

    /// The number of columns.
    pub fn cols(&self) -> i32 {
        self.cols
    }

    /// The number of rows.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The side of a tile in pixels.
    #[inline]
    pub fn tile_size(&self) -> i32 {
        self.tile_size
    }

    /// The pixels that the map covers.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.cols * self.tile_size, self.rows * self.tile_size)
    }

    /// The cell that holds a pixel.
    #[inline]
    pub fn cell_at(&self, pixel: IVec2) -> Cell {
        Cell { col: pixel.x.div_euclid(self.tile_size), row: pixel.y.div_euclid(self.tile_size) }
    }

    /// The pixels of a cell.
    #[inline]
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        let size = self.tile_size;
        Rect::new(cell.col * size, cell.row * size, size, size)
    }

    /// The cells of the map that a box overlaps, row by row.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) =
            self.cell_span(area).unwrap_or((Cell { col: 1, row: 1 }, Cell::default()));
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell { col, row }))
    }

    /// The first and last cell of the map that a box overlaps.
    #[inline(always)]
    pub(super) fn cell_span(&self, area: Rect) -> Option<(Cell, Cell)> {
        let (min, max) = (area.min().max(IVec2::ZERO), area.max().min(self.bounds().max()));
        let line = |at: i32| self.divisor.quotient(at as u32) as i32;
        let cell = |pixel: IVec2| Cell { col: line(pixel.x), row: line(pixel.y) };
        ((min.x < max.x) & (min.y < max.y)).then(|| (cell(min), cell(max - 1)))
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> &Planes {
        &self.cells.planes
    }

    #[inline(always)]
    pub(super) fn approach(&self, dir: Dir) -> &Approach {
        &self.approaches[dir as usize]
    }

    /// The side of a tile, to divide by.
    #[inline(always)]
    pub(super) fn divisor(&self) -> Divisor {
        self.divisor
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.col as u32) < self.cols as u32 && (cell.row as u32) < self.rows as u32;
        inside.then(|| (cell.row * self.cols + cell.col) as usize)
    }

    /// The tile in a cell. Outside the map it is solid beyond a wall and empty elsewhere.
    #[inline]
    pub fn get(&self, cell: Cell) -> Tile {
        if let Some(index) = self.index(cell) {
            return self.cells.tiles[index];
        }
        let beyond = [cell.row >= self.rows, cell.col < 0, cell.row < 0, cell.col >= self.cols];
        let walled = beyond.into_iter().zip(self.walls).any(|(beyond, wall)| beyond && wall);
        if walled { Tile::SOLID } else { Tile::EMPTY }
    }

    /// The tile that holds a pixel.
    pub fn at(&self, pixel: IVec2) -> Tile {
        self.get(self.cell_at(pixel))
    }

    /// Each cell in which it differs from another map, with its own tile. With a clone that neither has
    /// changed since, that costs nothing.
    ///
    /// # Panics
    /// If the two are not of one size.
    pub fn changes_from(&self, other: &Self) -> Vec<(Cell, Tile)> {
        assert_eq!((self.cols, self.rows), (other.cols, other.rows), "the maps differ in size");
        let mut changes = Vec::new();
        if !Arc::ptr_eq(&self.cells, &other.cells) {
            for (at, (own, others)) in (0..).zip(self.cells.tiles.iter().zip(&other.cells.tiles)) {
                if own != others {
                    changes.push((Cell { col: at % self.cols, row: at / self.cols }, *own));
                }
            }
        }
        changes
    }

    /// Changes a tile. A cell outside the map is left alone.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let Some(index) = self.index(cell).filter(|&index| self.cells.tiles[index] != tile) else {
            return;
        };
        let Cells { tiles, planes } = Arc::make_mut(&mut self.cells);
        let old = std::mem::replace(&mut tiles[index], tile);
        planes.set(cell, old.shape, tile.shape);
        let share = |tile| if tile == Tile::EMPTY { 0 } else { hash::of(&(cell, tile)).0 };
        self.digest = self.digest.wrapping_sub(share(old)).wrapping_add(share(tile));
    }

    /// Boxes of water that need not keep to the grid, as for a tide. They count as water tiles do
    /// for swimming and for [`Self::touches_water`], and the game draws them.
    pub fn pools(&self) -> &[Rect] {
        &self.pools
    }

    /// The [pools](Self::pools), to add one or change its level. That copies no tiles.
    ///
    /// ```
    /// use bb_engine::{geom::Rect, tiles::TileMap};
    ///
    /// let mut map = TileMap::new(4, 4, 16);
    /// map.pools_mut().push(Rect::new(0, 59, 64, 5));
    /// assert!(map.is_under_water(Rect::new(8, 59, 20, 5)));
    /// assert!(!map.touches_water(Rect::new(8, 50, 20, 9)));
    /// ```
    pub fn pools_mut(&mut self) -> &mut Vec<Rect> {
        &mut self.pools
    }
}

/// Writes a digest in place of the tiles: this is for the state hash, not for storage.
impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = (self.cols, self.rows, self.tile_size, self.walls, self.digest);
        match &self.pools[..] {
            [] => grid.serialize(serializer),
            pools => (grid, pools).serialize(serializer),
        }
    }
}
