//! From a map's layers to the tiles that bodies move among.

mod ground;
mod legend;
mod masks;
mod merge;
mod outline;

use std::io::{self, Write};

#[cfg(feature = "ldtk")]
pub(super) use legend::is_terrain;
pub use legend::{TERRAIN_CLASSES, terrain, terrain_class};

use super::{Map, TileDef};
use crate::files::FileError;
use crate::geom::IVec2;
use crate::limits;
use crate::tiles::{Tile, TileMap};
use merge::Merger;

/// What [`Map::collision`] makes of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    /// The tiles that bodies move among.
    pub tiles: TileMap,
    /// Each tile, layer or object whose shape could not be kept exactly. If the map has tiles and
    /// no terrain, one that says so.
    pub warnings: Vec<FileError>,
    /// The places among the map's layers of those that gave any terrain.
    pub layers: Vec<usize>,
}

impl Map {
    /// Merges the layers into the tiles that bodies move among. The map's warnings, and those that
    /// [`Map::collision`] would return, go to standard error, so that none is missed.
    ///
    /// `legend` says what a tile is when it is not flipped, or `None` if it is only a picture. It
    /// is asked once for each tile of each layer, and its error is reported at the tile's first cell.
    ///
    /// - A tile that is solid and has collision shapes takes the nearest [`Shape`](crate::tiles::Shape)
    ///   to them, in every cell that they reach. Cells are compared at 32 px a side at most.
    /// - A layer whose class is terrain, which has a property `collides`, or which is called
    ///   `collision` or `solid`, makes terrain of its pictures and of its shapes that have no class.
    /// - So does such a class or property on one rectangle, ellipse or polygon.
    /// - In a map with no such layer and no tile with such a class or property, a tile layer called
    ///   `platforms` is solid, and one called `ladders` is climbed.
    /// - Flips and turns made in the editor turn slopes and one-way tiles.
    /// - Where layers overlap, the shape in front wins, and water from any layer is kept.
    /// - **Hidden layers count**, so hiding one while editing does not change play.
    /// - Layers with parallax do not stay where they were painted, so they are left out.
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
        self.collision(&mut legend, &terrain_class).map(|collision| self.warn(collision))
    }

    fn warn(&self, Collision { tiles, warnings, .. }: Collision) -> TileMap {
        for warning in self.warnings.iter().chain(&warnings) {
            _ = writeln!(io::stderr(), "{warning}");
        }
        tiles
    }

    /// As [`Map::tile_map`], but it prints nothing. `classes` says what a layer or a shape of a class is.
    ///
    /// ```
    /// use bb_engine::{files::FileError, tiled::{self, Map}, tiles::TileMap};
    ///
    /// fn exact_tiles(map: &Map) -> Result<TileMap, FileError> {
    ///     let collision = map.collision(&mut tiled::terrain, &tiled::terrain_class)?;
    ///     collision.warnings.into_iter().next().map_or(Ok(collision.tiles), Err)
    /// }
    /// ```
    pub fn collision(
        &self,
        legend: &mut dyn FnMut(&TileDef) -> Result<Option<Tile>, String>,
        classes: &dyn Fn(&str) -> Option<Tile>,
    ) -> Result<Collision, FileError> {
        let IVec2 { x: width, y: height } = self.tile_size;
        if width != height {
            return Err(self.origin.error(format!(
                "the map's tiles are {width} x {height} px, and only square ones can be played; \
                 make them square under Map > Map Properties, or with `Map::scaled`"
            )));
        }
        if !TileMap::fits(self.cols.into(), self.rows.into(), width as u32) {
            let limit = limits::LAYER_CELLS;
            return Err(self.origin.error(format!("the map is over the limit of {limit} cells")));
        }
        Merger::new(self, legend, classes).merge()
    }
}
