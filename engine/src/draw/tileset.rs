//! What the tiles of a layer look like.

use crate::geom::{IVec2, Rect, ivec2};
use crate::limits::within_limits;
use crate::sheets::{Animation, AnimationOptimizer, Picture};
use crate::time::Ticks;

/// A tile of a [`Tileset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub(super) u32);

/// A still or looping tile. Its bottom left corner lies on that of its cell, whatever its anchor.
#[derive(Clone, Debug)]
pub struct TileArt {
    /// Each picture, and the age at which it ends.
    frames: Vec<(Picture, u64)>,
    offset: IVec2,
}

impl TileArt {
    /// Shows each picture for its time, and then starts again. With no pictures it shows nothing.
    pub fn animated(frames: impl IntoIterator<Item = (Picture, Ticks)>) -> Self {
        let mut end = 0;
        let frames = frames.into_iter().map(|(picture, time)| {
            end += u64::from(time.0.max(1));
            (picture, end)
        });
        Self { frames: frames.collect(), offset: IVec2::ZERO }
    }

    /// Loops a sheet's tag.
    pub fn playing(sheets: &AnimationOptimizer, animation: Animation) -> Self {
        Self::animated(sheets.steps(animation))
    }

    /// Draws it this far from its usual place.
    pub fn offset(self, offset: IVec2) -> Self {
        Self { offset: within_limits(offset), ..self }
    }
}

impl From<Picture> for TileArt {
    fn from(picture: Picture) -> Self {
        Self::animated([(picture, Ticks(1))])
    }
}

/// The tiles that any number of [`TileLayer`](super::TileLayer)s choose from.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    tiles: Vec<TileArt>,
    /// Covers every tile under every flip, measured from the bottom left corner of its cell.
    pub(super) reach: Rect,
}

impl Tileset {
    /// Adds a [`Picture`] or a [`TileArt`].
    pub fn add(&mut self, art: impl Into<TileArt>) -> TileId {
        let art = art.into();
        for (picture, _) in &art.frames {
            let side = picture.size.max_element();
            self.reach = self.reach.union(Rect::new(0, -side, side, side).moved(art.offset));
        }
        self.tiles.push(art);
        TileId(self.tiles.len() as u32 - 1)
    }

    /// The picture that a tile shows at `age`, anchored so that drawing it at the bottom left corner
    /// of a cell puts it where a layer would.
    pub fn picture(&self, tile: TileId, age: Ticks) -> Option<Picture> {
        let (picture, offset) = self.frame(tile, age)?;
        Some(picture.anchored(ivec2(0, picture.size.y) - offset))
    }

    #[inline]
    pub(super) fn frame(&self, tile: TileId, age: Ticks) -> Option<(Picture, IVec2)> {
        let TileArt { frames, offset } = self.tiles.get(tile.0 as usize)?;
        let index = match frames.len() {
            1 => 0,
            _ => {
                let age = u64::from(age.0) % frames.last()?.1;
                frames.partition_point(|frame| frame.1 <= age)
            }
        };
        Some((frames[index].0, *offset))
    }
}
