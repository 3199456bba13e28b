//! The objects of a map.

use std::sync::Arc;

use super::{Origin, Properties, TileDef};
use crate::draw::Flips;
use crate::geom::{Dir, Rect, Vec2};

/// The outline of an object.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectShape {
    /// A rectangle. Tile objects are rectangles too.
    Rect,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A point.
    Point,
    /// An open line through these points, in map pixels.
    Polyline(Vec<Vec2>),
    /// A closed line through these points, in map pixels.
    Polygon(Vec<Vec2>),
    /// A rectangle that holds this text.
    Text(String),
}

/// An object, with its template and tile filled in and its layer's offset added.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The number that Tiled shows, and that [`Value::Object`](super::Value::Object) refers to.
    pub id: u32,
    /// Its name, or else its template's.
    pub name: String,
    /// Its class, or else its template's, or else its tile's. It is empty if there is none.
    pub class: Arc<str>,
    /// Its properties, over its template's, over its tile's.
    pub properties: Properties,
    /// Its line in the map.
    pub origin: Origin,
    /// The line that gave it its class: the place to mend one that is misspelt.
    pub class_origin: Origin,
    /// The upright box round it as Tiled shows it, to the nearest pixel. A point's has no size.
    pub bounds: Rect,
    /// Its exact middle in map pixels.
    pub centre: Vec2,
    /// Its exact width and height before it is rotated.
    pub size: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    /// How its tile is mirrored, before it is rotated.
    pub flips: Flips,
    /// Its outline.
    pub shape: ObjectShape,
    /// Its tile, if it is a tile object.
    pub tile: Option<Arc<TileDef>>,
    /// Whether its own box is ticked in Tiled. Its layer can be hidden as well.
    pub visible: bool,
    /// From 0 to 1, not counting its layer's.
    pub opacity: f32,
    /// Tiled's `y` for it, by which a layer is drawn from the top down.
    pub(super) sort_y: f32,
}

impl Object {
    /// Where something that points along `dir` in the tileset points on this object, to the
    /// nearest quarter turn. A spike that was flipped or turned over gives `Down` for `Up`.
    pub fn pointing(&self, dir: Dir) -> Dir {
        self.flips.apply(dir).turned((self.rotation % 360.0 / 90.0).round() as i32)
    }
}
