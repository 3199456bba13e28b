//! Draws a map as its editor shows it.

mod canvas;
mod layer;
mod scatter;
mod stamp;

use super::{Layer, Map, Object, TileDef};
use crate::draw::Pen;
use crate::files::{FileError, Files};
use crate::geom::{IVec2, Vec2};
use crate::sheets::AnimationOptimizer;
use crate::time::Ticks;
use layer::LayerArt;
use stamp::{Palette, Stamps};

/// Something on a layer that [`Art::picking`] can take or leave.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    /// Every cell of a tile layer that holds this tile.
    Tile(&'a TileDef),
    /// A tile object.
    Object(&'a Object),
    /// The image of an image layer.
    Image,
}

/// The tile layers, image layers and tile objects of a map, ready to draw.
///
/// What is hidden in Tiled is not drawn. Nor are shapes and text, which are the editor's own marks.
/// The values of an IntGrid are drawn in their colours, but only in a level that has no tiles.
///
/// ```no_run
/// use bb_engine::draw::{Depth, DrawList};
/// use bb_engine::tiled::{Art, Map, Piece};
/// use bb_engine::{files::Folder, geom::ivec2, time::Ticks};
///
/// let files = Folder::default();
/// let map = Map::load(&files, "maps/cave.tmx")?;
/// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
/// // Objects with a class are the game's to draw, as sprites.
/// let art = Art::picking(&map, &files, &mut list.sheets, |_layer, piece| match piece {
///     Piece::Object(object) => object.class.is_empty(),
///     Piece::Tile(_) | Piece::Image => true,
/// })?;
/// art.draw(&mut list.world(Depth(0)), Ticks(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Art {
    stamps: Stamps,
    layers: Vec<LayerArt>,
    parallax_origin: Vec2,
    position: IVec2,
}

impl Art {
    /// All that Tiled would draw. `files` are those that the map was loaded from.
    ///
    /// Its images are read into `sheets` now and decoded when they are first seen, so it can be
    /// drawn only in the list that has those `sheets`.
    pub fn new(
        map: &Map,
        files: &dyn Files,
        sheets: &mut AnimationOptimizer,
    ) -> Result<Self, FileError> {
        Self::picking(map, files, sheets, |_, _| true)
    }

    /// As [`Art::new`], with only the pieces that `pick` wants. Pick twice to have one part of a
    /// map behind the sprites and another in front.
    pub fn picking(
        map: &Map,
        files: &dyn Files,
        sheets: &mut AnimationOptimizer,
        mut pick: impl FnMut(&Layer, Piece<'_>) -> bool,
    ) -> Result<Self, FileError> {
        Self::picked(map, files, sheets, &mut pick)
    }

    fn picked(
        map: &Map,
        files: &dyn Files,
        sheets: &mut AnimationOptimizer,
        pick: &mut dyn FnMut(&Layer, Piece<'_>) -> bool,
    ) -> Result<Self, FileError> {
        let mut palette = Palette::new(files, sheets, map.scale());
        let mut layers = Vec::new();
        for layer in map.layers.iter().filter(|layer| layer.visible) {
            layers.extend(LayerArt::new(map, layer, &mut palette, |piece| pick(layer, piece))?);
        }
        let (parallax_origin, position) = (map.parallax_origin, IVec2::ZERO);
        Ok(Self { stamps: palette.stamps, layers, parallax_origin, position })
    }

    /// Draws it with its top left corner at this pixel, as for one map of a world.
    pub fn at(self, position: IVec2) -> Self {
        Self { position: stamp::nearest(position.as_vec2()), ..self }
    }

    /// Draws what is in view, from back to front. `age` runs the animated tiles.
    pub fn draw(&self, pen: &mut Pen<'_>, age: Ticks) {
        let away = pen.whole_view().middle() - self.parallax_origin - self.position.as_vec2();
        for layer in &self.layers {
            layer.draw(pen, &self.stamps, self.position, away, age);
        }
    }

    /// As [`Art::draw`] with no parallax, for a picture of the whole map. See [`Map::canvas`].
    pub fn draw_flat(&self, pen: &mut Pen<'_>, age: Ticks) {
        for layer in &self.layers {
            layer.draw(pen, &self.stamps, self.position, Vec2::ZERO, age);
        }
    }
}
