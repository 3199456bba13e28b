//! A grid of tiles to look at.

use super::{Colour, Pen, SizeError, TileId, Tileset};
use crate::geom::{Cell, IVec2, Vec2, ivec2};
use crate::limits::{self, within_limits};
use crate::sheets::Flips;
use crate::time::Ticks;

/// A grid of tiles from a [`Tileset`], at four bytes a cell. Drawing it costs by the view's size.
///
/// ```
/// use bb_engine::draw::{Depth, DrawList, Flips, RgbaImage, TileLayer, Tileset};
/// use bb_engine::geom::{Cell, Rect, ivec2};
/// use bb_engine::time::Ticks;
///
/// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
/// let image = list.sheets.add_image("bricks", RgbaImage::new(64, 16))?;
/// let mut tiles = Tileset::default();
/// let brick = tiles.add(image.part(Rect::new(16, 0, 16, 16)));
///
/// let mut layer = TileLayer::new(2000, 2000, ivec2(16, 16))?;
/// layer.set(Cell { col: 3, row: 2 }, brick, Flips::NONE);
/// layer.set(Cell { col: 900, row: 2 }, brick, Flips::turned(1));
/// list.world(Depth(0)).tiles(&layer, &tiles, Ticks(0));
/// assert_eq!(list.quad_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// Where the top left corner of the grid is.
    pub offset: IVec2,
    /// As for [`Pen::parallax`].
    pub parallax: Vec2,
    /// Multiplies every tile. Its alpha is the layer's opacity.
    pub tint: Colour,
    /// Whether columns are drawn from the right, which shows where tiles overlap.
    pub right_to_left: bool,
    /// Whether rows are drawn from the bottom.
    pub bottom_to_top: bool,
    grid: IVec2,
    cell_size: IVec2,
    /// Zero if empty, else one more than the tile's number above three bits of flips.
    cells: Vec<u32>,
}

impl TileLayer {
    /// An empty layer.
    pub fn new(cols: u32, rows: u32, cell_size: IVec2) -> Result<Self, SizeError> {
        let cell_size = SizeError::check(cell_size)?;
        let (wide, tall) = (u64::from(cols), u64::from(rows));
        let side = (wide * cell_size.x as u64).max(tall * cell_size.y as u64);
        if wide * tall > limits::LAYER_CELLS || side > limits::COORDINATE as u64 {
            return Err(SizeError::Cells(cols, rows));
        }
        Ok(Self {
            offset: IVec2::ZERO,
            parallax: Vec2::ONE,
            tint: Colour::WHITE,
            right_to_left: false,
            bottom_to_top: false,
            grid: ivec2(cols as i32, rows as i32),
            cell_size,
            cells: vec![0; (wide * tall) as usize],
        })
    }

    /// Puts a tile in a cell. A cell outside the layer is left alone.
    pub fn set(&mut self, cell: Cell, tile: TileId, flips: Flips) {
        let [h, v, d] = [flips.horizontal, flips.vertical, flips.diagonal].map(u32::from);
        if let Some(index) = self.index(cell) {
            self.cells[index] = (tile.0 + 1) << 3 | d << 2 | v << 1 | h;
        }
    }

    /// Empties a cell.
    pub fn clear(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = 0;
        }
    }

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<(TileId, Flips)> {
        let bits = self.cells[self.index(cell)?];
        let [horizontal, vertical, diagonal] = [1, 2, 4].map(|bit| bits & bit != 0);
        Some((TileId((bits >> 3).checked_sub(1)?), Flips { horizontal, vertical, diagonal }))
    }

    #[inline]
    fn index(&self, Cell { col, row }: Cell) -> Option<usize> {
        let inside = (0..self.grid.x).contains(&col) && (0..self.grid.y).contains(&row);
        inside.then(|| (row * self.grid.x + col) as usize)
    }
}

impl Pen<'_> {
    /// Draws the part of a layer that is in view. `age` runs its animated tiles.
    pub fn tiles(&mut self, layer: &TileLayer, tiles: &Tileset, age: Ticks) {
        let mut pen = self.parallax(layer.parallax);
        let size = layer.cell_size;
        // The bottom left corner of the first cell, on the screen.
        let origin = within_limits(layer.offset) + ivec2(0, size.y) - pen.corner;
        let first = (-origin - tiles.reach.max()).div_euclid(size).max(IVec2::ZERO);
        let last = (pen.screen().max() - origin - tiles.reach.min()).div_euclid(size);
        let last = last.min(layer.grid - 1);
        for row in first.y..=last.y {
            let row = if layer.bottom_to_top { first.y + last.y - row } else { row };
            for col in first.x..=last.x {
                let col = if layer.right_to_left { first.x + last.x - col } else { col };
                let Some((tile, flips)) = layer.get(Cell { col, row }) else { continue };
                let Some((picture, offset)) = tiles.frame(tile, age) else { continue };
                let picture = picture.flipped(flips);
                let corner = origin + ivec2(col, row) * size + offset - ivec2(0, picture.size.y);
                pen.tinted(picture, corner, layer.tint);
            }
        }
    }
}
