//! How much of the world a picture of a whole map shows.

use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::tiled::{Content, Map};

/// The side, in cells, of the squares by which Tiled grows an infinite map.
const CHUNK: i32 = 16;

impl Map {
    /// The pixels that Tiled shows when it exports the map as an image: the map, or the chunks of
    /// an infinite one, with room for the offsets of the layers that show. Of an LDtk level it is
    /// the level.
    pub fn canvas(&self) -> Rect {
        if let Some(frame) = self.frame {
            return frame;
        }
        let first = ivec2(self.first_cell.col, self.first_cell.row);
        let area = self.chunks(first).unwrap_or(self.bounds());
        let offsets =
            self.layers.iter().filter(|layer| layer.visible).map(|layer| match layer.content {
                Content::Image(_) => layer.offset + (first * self.tile_size).as_vec2(),
                _ => layer.offset,
            });
        let (least, most) =
            offsets.fold((Vec2::ZERO, Vec2::ZERO), |(a, b), o| (a.min(o), b.max(o)));
        Rect::between(area.min() + least.floor().as_ivec2(), area.max() + most.ceil().as_ivec2())
    }

    /// The pixels of the chunks that hold tiles, if the map is infinite.
    fn chunks(&self, first: IVec2) -> Option<Rect> {
        let layers = self.layers.iter().filter(|_| self.infinite);
        let cells = layers.filter_map(|layer| layer.cells()?.extent()).reduce(Rect::union)?;
        let edge = |cell: IVec2| {
            let chunk = (cell + first).div_euclid(IVec2::splat(CHUNK));
            (chunk * CHUNK - first) * self.tile_size
        };
        Some(Rect::between(edge(cells.min()), edge(cells.max() + CHUNK - 1)))
    }
}
