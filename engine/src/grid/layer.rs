//! One value for each cell.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize};

use super::GridSize;
use crate::geom::Cell;
use crate::limits::LAYER_CELLS;
use crate::tiles::{Tile, TileMap};

/// A layer with a `T` in every cell. Layers of one size combine cell by cell.
///
/// In a `Grid<bool>`, `true` is a cell that can be walked on. A clone copies every cell, so put a
/// large grid that never changes in an `Arc` before it goes into a world.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let size = GridSize { cols: 8, rows: 4 };
/// let height = Grid::from_fn(size, |cell| cell.col - 2);
/// let mut objects = Grid::new(size, None);
/// objects[Cell { col: 5, row: 1 }] = Some("tree");
///
/// let dry = height.map(|&height| height > 0);
/// let walkable = dry.zip(&objects, |&dry, object| dry && object.is_none());
/// assert_eq!(walkable.iter().filter(|&(_, &walkable)| walkable).count(), 19);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grid<T> {
    size: GridSize,
    /// In reading order.
    values: Vec<T>,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Grid")]
        struct Unchecked<T> {
            size: GridSize,
            values: Vec<T>,
        }
        let Unchecked { size, values } = Unchecked::deserialize(deserializer)?;
        if !size.is_within_limit() || size.area() != values.len() as u64 {
            return Err(serde::de::Error::invalid_length(values.len(), &"a value for each cell"));
        }
        Ok(Self { size, values })
    }
}

impl<T> Grid<T> {
    /// A grid with the same value everywhere.
    ///
    /// # Panics
    /// Unless [`GridSize::is_within_limit`].
    #[track_caller]
    pub fn new(size: GridSize, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; length(size)] }
    }

    /// A grid whose values are asked for in reading order.
    ///
    /// # Panics
    /// Unless [`GridSize::is_within_limit`].
    #[track_caller]
    pub fn from_fn(size: GridSize, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(length(size));
        values.extend(size.cells().map(value));
        Self { size, values }
    }

    /// A layer over a tile map, with a value for each tile.
    pub fn from_tiles(tiles: &TileMap, mut value: impl FnMut(Tile) -> T) -> Self {
        let size = GridSize { cols: tiles.cols(), rows: tiles.rows() };
        Self::from_fn(size, |cell| value(tiles.get(cell)))
    }

    /// A tile map with a tile for each value.
    ///
    /// # Panics
    /// If the map is not within [`TileMap::fits`].
    pub fn to_tiles(&self, tile_size: u32, mut tile: impl FnMut(&T) -> Tile) -> TileMap {
        let [cols, rows] = [self.size.cols, self.size.rows].map(|count| count.max(0) as u32);
        let mut tiles = TileMap::new(cols, rows, tile_size);
        self.iter().for_each(|(cell, value)| tiles.set(cell, tile(value)));
        tiles
    }

    /// Its columns and rows.
    pub fn size(&self) -> GridSize {
        self.size
    }

    /// The value in a cell, unless that is outside.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.offset(cell)?)
    }

    /// The value in a cell to change, unless that is outside.
    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        self.offset(cell).and_then(|offset| self.values.get_mut(offset))
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }

    /// The values of each row, from the top.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.cols.max(1) as usize)
    }

    /// A new layer made from each value of this one.
    pub fn map<U>(&self, value: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(value).collect() }
    }

    /// A new layer made from the two values that this one and `other` have in each cell.
    ///
    /// # Panics
    /// If the two differ in size.
    #[track_caller]
    pub fn zip<U, V>(&self, other: &Grid<U>, mut value: impl FnMut(&T, &U) -> V) -> Grid<V> {
        assert_eq!(self.size, other.size, "only layers of one size can be combined");
        let values = self.values.iter().zip(&other.values).map(|(a, b)| value(a, b));
        Grid { size: self.size, values: values.collect() }
    }

    #[inline]
    fn offset(&self, cell: Cell) -> Option<usize> {
        self.size.contains(cell).then(|| (cell.row * self.size.cols + cell.col) as usize)
    }
}

/// Panics outside the grid. [`Grid::get`] is for cells that may be.
impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, cell: Cell) -> &T {
        let Some(value) = self.get(cell) else { outside(cell, self.size) };
        value
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let size = self.size;
        let Some(value) = self.get_mut(cell) else { outside(cell, size) };
        value
    }
}

#[cold]
#[track_caller]
fn outside(cell: Cell, size: GridSize) -> ! {
    panic!("{cell:?} is outside {size:?}; use `Grid::get` for a cell that may be")
}

#[track_caller]
fn length(size: GridSize) -> usize {
    assert!(size.is_within_limit(), "{size:?} is over the limit of {LAYER_CELLS} cells");
    size.area() as usize
}
