//! Tiles as their tilesets define them.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Object, Origin, Properties};
use crate::draw::Colour;
use crate::geom::{IVec2, Rect, Vec2};

/// A picture that was there when the map was loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Image {
    /// A path for the [`Files`](crate::files::Files) that the map came from.
    pub path: PathBuf,
    /// Its real size in pixels, whatever the map says.
    pub size: IVec2,
    /// The red, green and blue of pixels that are to be clear.
    pub colour_key: Option<[u8; 3]>,
}

/// A part of an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImagePart {
    /// The image.
    pub image: Arc<Image>,
    /// The part. It lies inside the image.
    pub region: Rect,
}

#[cfg(feature = "ldtk")]
impl ImagePart {
    pub(super) fn none() -> Self {
        Self { image: Arc::default(), region: Rect::default() }
    }
}

/// One step of a tile's animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What is shown.
    pub picture: ImagePart,
    /// For how many milliseconds.
    pub millis: u32,
}

/// What the tiles of one tileset share.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class. Tiles do not inherit it.
    pub class: String,
    /// Its properties. Tiles do not inherit them.
    pub properties: Properties,
    /// Where it is defined: in its own file, or in the map if it is embedded.
    pub origin: Origin,
    /// Pixels by which its tiles are drawn out of place.
    pub offset: IVec2,
    /// The point of a tile object that its position names, from (0, 0) at its top left to (1, 1).
    pub(super) anchor: Vec2,
    /// Whether tiles on a tile layer are scaled to the map's grid.
    pub(super) fits_grid: bool,
    /// Whether a scaled tile keeps its proportions.
    pub(super) keeps_aspect: bool,
}

#[cfg(feature = "ldtk")]
impl Tileset {
    pub(super) fn plain(name: &str, origin: Origin) -> Self {
        let (class, properties, offset, anchor, fits_grid, keeps_aspect) = Default::default();
        let name = name.into();
        Self { name, class, properties, origin, offset, anchor, fits_grid, keeps_aspect }
    }
}

/// A tile of a tileset, or a value of an LDtk IntGrid.
#[derive(Clone, Debug, PartialEq)]
pub struct TileDef {
    /// Its number in its tileset, or the value.
    pub id: u32,
    /// Its tileset.
    pub tileset: Arc<Tileset>,
    /// Its class, which Tiled also calls its type, or the value's name. It is empty if there is none.
    pub class: Arc<str>,
    /// Its properties. In LDtk each enum tag is one that is true, custom data is `data`, and a
    /// value's group is `group`.
    pub properties: Properties,
    /// Its line in the tileset, or the tileset's own if nothing is set on it.
    pub origin: Origin,
    /// What it looks like when it is not animated. See [`TileDef::has_picture`].
    pub picture: ImagePart,
    /// Its animation, which loops. It is empty for a still tile.
    pub animation: Vec<Frame>,
    /// The shapes from Tiled's collision editor, in the pixels of its picture.
    pub collision: Vec<Object>,
    /// The colour of a value.
    pub colour: Option<Colour>,
}

impl TileDef {
    pub(super) fn plain(id: u32, tileset: Arc<Tileset>, picture: ImagePart) -> Self {
        let (class, properties, animation, collision, colour) = Default::default();
        let origin = tileset.origin.clone();
        Self { id, tileset, class, properties, origin, picture, animation, collision, colour }
    }

    /// Its size on a layer with such cells, and its bottom left corner from the top left of its cell.
    pub(super) fn on_grid(&self, cell_size: IVec2) -> (Vec2, Vec2) {
        let (cell_size, natural) = (cell_size.as_vec2(), self.picture.region.size().as_vec2());
        let size = if self.tileset.fits_grid || !self.has_picture() { cell_size } else { natural };
        let offset = self.tileset.offset.as_vec2() * size / natural.max(Vec2::ONE);
        (size, cell_size * Vec2::Y + offset)
    }

    /// False for a value of an IntGrid, whose `picture` is empty.
    pub fn has_picture(&self) -> bool {
        !self.picture.region.is_empty()
    }
}
