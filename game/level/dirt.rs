//! Turning the tiles that an author paints as dirt into terrain that can be dug.

use bb_engine::prelude::*;

use crate::rules::DIRT;

/// A level's tiles without their dirt, and that dirt. All of the level's worlds share both.
#[derive(Clone)]
pub(crate) struct Ground {
    pub tiles: TileMap,
    pub dirt: Terrain,
}

impl Ground {
    /// Dirt is added a run of cells at a time. With none, the tiles are not copied.
    pub(crate) fn of(painted: &TileMap) -> Self {
        let mut ground = Self { tiles: painted.clone(), dirt: Terrain::default() };
        let (bounds, cols) = (painted.bounds(), painted.cols());
        for row in 0..painted.rows() {
            let cell = |col| Cell { col, row };
            let is_dirt = |col: &i32| painted.get(cell(*col)).material == DIRT;
            let mut from = 0;
            while let Some(first) = (from..cols).find(is_dirt) {
                from = (first..cols).find(|col| !is_dirt(col)).unwrap_or(cols);
                if ground.dirt.is_empty() {
                    ground.dirt = Terrain::new(bounds.w, bounds.h);
                }
                let ends = [first, from - 1].map(|col| painted.cell_rect(cell(col)));
                ground.dirt.add(ends[0].union(ends[1]));
                for cell in (first..from).map(cell) {
                    ground.tiles.set(cell, Tile { water: painted.get(cell).water, ..Tile::EMPTY });
                }
            }
        }
        ground
    }
}

/// Whether a pixel of a level's painted tiles is solid and cannot be dug.
pub(crate) fn is_rock(painted: &TileMap, pixel: IVec2) -> bool {
    painted.at(pixel).material != DIRT && painted.is_solid(Rect::new(pixel.x, pixel.y, 1, 1))
}
