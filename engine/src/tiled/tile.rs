//! Tiles as their tilesets define them.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Origin, Properties};
use crate::geom::{Dir, IVec2, Rect, Vec2};

/// A PNG file that was there when the map was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// A path for the [`Files`](crate::files::Files) that the map came from.
    pub path: PathBuf,
    /// Its real size in pixels, whatever the map says.
    pub size: IVec2,
    /// The red, green and blue of pixels that are to be clear.
    pub color_key: Option<[u8; 3]>,
}

/// A part of an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The image.
    pub image: Arc<Image>,
    /// The part. It lies inside the image.
    pub region: Rect,
}

/// One step of a tile's animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What is shown.
    pub picture: Picture,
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
    pub picture: Picture,
    /// Its animation, which loops. It is empty for a still tile.
    pub animation: Vec<Frame>,
}

/// How a tile is mirrored. The diagonal flip comes first; with the others it makes quarter turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    /// `x` and `y` are exchanged.
    pub diagonal: bool,
    /// Left and right are exchanged.
    pub horizontal: bool,
    /// Top and bottom are exchanged.
    pub vertical: bool,
}

impl Flips {
    /// The top bits of a tile's number in a map. The fourth turns hexagons and means nothing here.
    pub(super) const BITS: u32 = 0xf000_0000;

    pub(super) fn of(number: u32) -> Self {
        let bit = |place: u32| number >> place & 1 == 1;
        Self { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) }
    }

    /// Where something that points along `dir` in the tileset points once it is flipped.
    ///
    /// ```
    /// use bb_engine::{geom::Dir, tiled::Flips};
    ///
    /// assert_eq!(Flips { vertical: true, ..Flips::default() }.apply(Dir::Up), Dir::Down);
    /// ```
    pub fn apply(self, dir: Dir) -> Dir {
        let dir = match (self.diagonal, dir.is_horizontal()) {
            (false, _) => dir,
            (true, true) => dir.turned(1),
            (true, false) => dir.turned(-1),
        };
        let flipped = if dir.is_horizontal() { self.horizontal } else { self.vertical };
        if flipped { dir.opposite() } else { dir }
    }
}
