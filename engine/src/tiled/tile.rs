//! Tiles as their tilesets define them.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Origin, Properties};
use crate::geom::{IVec2, Rect, Vec2};

/// A PNG file that was there when the map was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

/// A tile of a tileset.
#[derive(Clone, Debug, PartialEq)]
pub struct TileDef {
    /// Its number in its tileset.
    pub id: u32,
    /// Its tileset.
    pub tileset: Arc<Tileset>,
    /// Its class, which Tiled also calls its type. It is empty if there is none.
    pub class: Arc<str>,
    /// Its properties.
    pub properties: Properties,
    /// Its line in the tileset, or the tileset's own if nothing is set on it.
    pub origin: Origin,
    /// What it looks like when it is not animated.
    pub picture: ImagePart,
    /// Its animation, which loops. It is empty for a still tile.
    pub animation: Vec<Frame>,
}
