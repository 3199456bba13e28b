//! From a map's tile layers to the tiles that bodies move among.

use super::{Layer, Map, Origin, Painted, TileDef};
use crate::draw::Flips;
use crate::files::FileError;
use crate::geom::{Dir, IVec2, Vec2};
use crate::tiles::{Corner, Shape, Tile, TileMap};
use crate::{limits, names};

/// The classes that [`terrain`] knows, and what each stands for when it is not flipped.
pub const TERRAIN_CLASSES: [(&str, Tile); 5] = [
    ("solid", Tile::SOLID),
    ("one_way", Tile::of(Shape::OneWay(Dir::Up))),
    ("slope", Tile::of(Shape::Slope(Corner::BottomRight))),
    ("ladder", Tile::of(Shape::Ladder)),
    ("water", Tile::WATER),
];

/// A ready legend for [`Map::tile_map`]: the [`TERRAIN_CLASSES`], however they are capitalised or
/// spaced. Any other tile is only a picture.
pub fn terrain(tile: &TileDef) -> Result<Option<Tile>, String> {
    let known = TERRAIN_CLASSES.iter().find(|(class, _)| names::same(class, &tile.class));
    Ok(known.map(|&(_, tile)| tile))
}

impl Map {
    /// Merges the tile layers into the tiles that bodies move among.
    ///
    /// `legend` says what a tile is when it is not flipped, or `None` if it is only a picture. It
    /// is asked once for each tile of each layer, and its error is reported at the tile's first cell.
    ///
    /// - Flips and turns made in Tiled turn slopes and one-way tiles.
    /// - Where layers overlap, the shape in front wins, and water from any layer is kept.
    /// - **Hidden layers count**, so hiding one while editing does not change play.
    /// - Layers with parallax do not stay where they were painted, so they are left out.
    /// - A layer's offset moves its tiles, and must be a whole number of cells.
    ///
    /// ```
    /// use bb_engine::{files::FileError, tiled::{self, Map}, tiles::{Tile, TileMap}};
    ///
    /// fn tiles(map: &Map) -> Result<TileMap, FileError> {
    ///     map.tile_map(|tile| match &*tile.class {
    ///         "ice" => Ok(Some(Tile { material: 1, ..Tile::SOLID })),
    ///         _ => tiled::terrain(tile),
    ///     })
    /// }
    /// ```
    pub fn tile_map(
        &self,
        mut legend: impl FnMut(&TileDef) -> Result<Option<Tile>, String>,
    ) -> Result<TileMap, FileError> {
        self.tile_map_by(&mut legend)
    }

    fn tile_map_by(
        &self,
        legend: &mut dyn FnMut(&TileDef) -> Result<Option<Tile>, String>,
    ) -> Result<TileMap, FileError> {
        let IVec2 { x: width, y: height } = self.tile_size;
        if width != height {
            return Err(self.origin.error(format!(
                "the map's tiles are {width} x {height} px, and only square ones can be played; \
                 make Tile Width and Tile Height equal under Map > Map Properties"
            )));
        }
        if !TileMap::fits(self.cols.into(), self.rows.into(), width as u32) {
            let limit = limits::LAYER_CELLS;
            return Err(self.origin.error(format!("the map is over the limit of {limit} cells")));
        }
        let mut map = TileMap::new(self.cols, self.rows, width as u32);
        for layer in self.layers.iter().filter(|layer| layer.parallax == Vec2::ONE) {
            let Some(cells) = layer.cells() else { continue };
            let mut meanings = vec![None; cells.tiles().len()];
            let shift = self.offset_in_cells(layer);
            for painted in cells.iter() {
                let meaning = match meanings[painted.slot] {
                    Some(known) => known,
                    None => legend(painted.tile).map_err(|why| self.fault(layer, painted, &why))?,
                };
                meanings[painted.slot] = Some(meaning);
                let Some(tile) = meaning else { continue };
                let cell = painted.cell.offset(shift.clone()?);
                let tile = Tile { shape: flipped(tile.shape, painted.flips), ..tile };
                map.set(cell, merged(map.get(cell), tile));
            }
        }
        Ok(map)
    }

    fn offset_in_cells(&self, layer: &Layer) -> Result<IVec2, FileError> {
        let cells = layer.offset / self.tile_size.as_vec2();
        if cells == cells.round() {
            return Ok(cells.as_ivec2());
        }
        let (name, Vec2 { x, y }) = (names::quoted(&layer.name), layer.offset);
        Err(layer.origin.error(format!(
            "layer {name} is offset by ({x}, {y}) px, so its terrain is off the grid; \
             set the offset of the layer and its groups to 0, or to whole tiles"
        )))
    }

    fn fault(&self, layer: &Layer, painted: Painted<'_>, why: &str) -> FileError {
        let (col, row) =
            (painted.cell.col + self.first_cell.col, painted.cell.row + self.first_cell.row);
        let (name, TileDef { id, origin, .. }) = (names::quoted(&layer.name), painted.tile);
        Origin { line: painted.line, ..layer.origin.clone() }
            .error(format!("cell ({col}, {row}) of layer {name} has tile {id} of {origin}: {why}"))
    }
}

fn flipped(mut shape: Shape, flips: Flips) -> Shape {
    // Each flip is the left-right mirror followed by some quarter turns.
    for (flip, quarters) in [(flips.diagonal, -1), (flips.horizontal, 0), (flips.vertical, 2)] {
        if flip {
            shape = shape.mirrored().turned(quarters);
        }
    }
    shape
}

fn merged(behind: Tile, front: Tile) -> Tile {
    let shown = front.shape != Shape::Empty || behind.shape == Shape::Empty;
    let (kept, other) = if shown { (front, behind) } else { (behind, front) };
    // A full block has no room for water, so a pool painted over its bed leaves the bed as it was.
    Tile { water: kept.water || (other.water && kept.shape != Shape::Solid), ..kept }
}
