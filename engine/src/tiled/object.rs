//! The objects of a map.

use std::sync::Arc;

use super::{Origin, Properties, TileDef};
use crate::draw::Flips;
use crate::files::FileError;
use crate::geom::{Dir, Rect, Vec2, vec2};
use crate::limits;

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

impl ObjectShape {
    pub(super) fn points_mut(&mut self) -> Option<&mut [Vec2]> {
        if let Self::Polyline(points) | Self::Polygon(points) = self { Some(points) } else { None }
    }
}

/// An object or an LDtk entity, with its template and tile filled in and its layer's offset added.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The number that Tiled shows, and that [`Value::Object`](super::Value::Object) refers to.
    /// Entities are numbered from 1.
    pub id: u32,
    /// Its name, or else its template's. An entity's is its `iid`.
    pub name: String,
    /// Its class, or else its template's, or else its tile's. It is empty if there is none. An
    /// entity's is its identifier.
    pub class: Arc<str>,
    /// Its properties, over its template's, over its tile's, over the defaults of its class.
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
    /// An object with a shape and nothing else, turned by `degrees` about its `position`. The points
    /// of a line are measured from there, and so are the two corners of any other shape's `frame`.
    pub(super) fn placed(
        origin: &Origin,
        mut shape: ObjectShape,
        frame: [Vec2; 2],
        position: Vec2,
        degrees: f32,
    ) -> Result<Self, FileError> {
        let turn = turn(degrees);
        let place = |point| position + turn.rotate(point);
        let frame = if shape == ObjectShape::Point { [Vec2::ZERO; 2] } else { frame };
        let (min, max) = match shape.points_mut() {
            Some(points) => span(points.iter().copied()),
            None => span(frame),
        };
        let (least, most) = match shape.points_mut() {
            Some(points) => {
                points.iter_mut().for_each(|point| *point = place(*point));
                span(points.iter().copied())
            }
            None => span([min, vec2(min.x, max.y), vec2(max.x, min.y), max].map(place)),
        };
        Ok(Self {
            id: 0,
            name: String::new(),
            class: Arc::default(),
            properties: Properties::default(),
            origin: origin.clone(),
            class_origin: origin.clone(),
            bounds: bounds(origin, least, most)?,
            centre: place((min + max) / 2.0),
            size: max - min,
            rotation: degrees,
            flips: Flips::default(),
            shape,
            tile: None,
            visible: true,
            opacity: 1.0,
            sort_y: position.y,
        })
    }

    /// Where something that points along `dir` in the tileset points on this object, to the
    /// nearest quarter turn. A spike that was flipped or turned over gives `Down` for `Up`.
    pub fn pointing(&self, dir: Dir) -> Dir {
        self.flips.apply(dir).turned((self.rotation % 360.0 / 90.0).round() as i32)
    }
}

/// The cosine and sine of a rotation.
pub(super) fn turn(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    let turn = vec2(cos as f32, sin as f32);
    if degrees % 90.0 == 0.0 { turn.round() } else { turn }
}

/// The top left and bottom right of the box round some points.
pub(super) fn span(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    let boxes = points.into_iter().map(|point| (point, point));
    boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// The box between two corners to the nearest pixel, if it is within the limits.
pub(super) fn bounds(origin: &Origin, min: Vec2, max: Vec2) -> Result<Rect, FileError> {
    if min.abs().max(max.abs()).max_element() > limits::COORDINATE as f32 {
        let limit = limits::COORDINATE;
        return Err(origin.error(format!(
            "this object reaches past the limit of {limit} px from the origin; move it closer"
        )));
    }
    // Halves go the same way on both sides of 0, so that a box keeps its size wherever it is.
    let nearest = |point: Vec2| (point + 0.5).floor().as_ivec2();
    Ok(Rect::between(nearest(min), nearest(max)))
}
