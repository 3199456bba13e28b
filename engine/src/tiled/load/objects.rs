//! Works out what an object inherits and where it lies.

use std::sync::Arc;

use tiled::{DefaultResourceCache, ObjectData, ObjectShape as Parsed};

use super::notes::{Note, Notes};
use super::tiles::{Numbering, Tiles};
use crate::draw::Flips;
use crate::files::FileError;
use crate::geom::{Rect, Vec2, vec2};
use crate::limits;
use crate::tiled::cells::{NUMBER_BITS, flips_of};
use crate::tiled::{Object, ObjectShape, TileDef};

/// What the objects of a map are made from.
pub struct Objects<'a> {
    pub notes: &'a Notes,
    pub cache: &'a DefaultResourceCache,
    pub numbering: Numbering<'a>,
}

impl Objects<'_> {
    /// An object of a layer that is moved by `offset`.
    pub fn convert(
        &self,
        parsed: &ObjectData,
        offset: Vec2,
        tiles: &mut Tiles<'_>,
    ) -> Result<Object, FileError> {
        let own = self.notes.of(&parsed.properties);
        let template = own.template.as_ref().and_then(|name| self.cache.templates.get(name));
        let template = template.map(|template| {
            let note = self.notes.of(&template.object.properties);
            (note, Numbering { firsts: &note.first_tiles, tilesets: template.tileset.as_slice() })
        });
        let nearest_first = || [(own, self.numbering)].into_iter().chain(template);

        let (mut tile, mut flips) = (None, Flips::default());
        let with_tile = nearest_first().find_map(|(note, sets)| Some((note, sets, note.tile?)));
        if let Some((note, numbering, number)) = with_tile {
            let blame = |tile| note.origin.error(format!("this object shows {tile}"));
            tile = Some(tiles.find(numbering, number & NUMBER_BITS, blame)?);
            flips = flips_of(number);
        }

        let inherited = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
        let over = |under, (note, _): (&Note, _)| note.properties.clone().over(&under);
        let (class, class_origin) = match (nearest_first().find(|(note, _)| note.has_class), &tile)
        {
            (Some((note, _)), _) => (parsed.user_type.as_str().into(), &note.origin),
            (None, Some(tile)) if !tile.class.is_empty() => (tile.class.clone(), &tile.origin),
            _ => (Arc::default(), &own.origin),
        };

        let placing = Placing::new(vec2(parsed.x, parsed.y) + offset, parsed.rotation);
        let Outline { shape, min, max } = Outline::of(&parsed.shape, tile.as_deref(), placing);
        let bounds = match &shape {
            ObjectShape::Polyline(points) | ObjectShape::Polygon(points) => span(points),
            _ => {
                span(&[min, vec2(min.x, max.y), vec2(max.x, min.y), max].map(|p| placing.apply(p)))
            }
        };
        if bounds.0.abs().max(bounds.1.abs()).max_element() > limits::COORDINATE as f32 {
            let limit = limits::COORDINATE;
            return Err(own.origin.error(format!(
                "this object reaches past the limit of {limit} px from the origin; move it closer"
            )));
        }
        // Halves go the same way on both sides of 0, so that a box keeps its size wherever it is.
        let nearest = |point: Vec2| (point + 0.5).floor().as_ivec2();
        Ok(Object {
            id: parsed.id(),
            name: parsed.name.clone(),
            class,
            properties: nearest_first().rev().fold(inherited, over),
            origin: own.origin.clone(),
            class_origin: class_origin.clone(),
            bounds: Rect::between(nearest(bounds.0), nearest(bounds.1)),
            centre: placing.apply((min + max) / 2.0),
            size: max - min,
            rotation: parsed.rotation,
            flips,
            shape,
            tile,
            visible: parsed.visible,
            opacity: parsed.opacity.clamp(0.0, 1.0),
            sort_y: parsed.y,
        })
    }
}

/// Takes points from an object's own frame into the map.
#[derive(Clone, Copy)]
struct Placing {
    position: Vec2,
    /// The cosine and sine of the rotation.
    turn: Vec2,
}

impl Placing {
    fn new(position: Vec2, degrees: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
        let turn = vec2(cos as f32, sin as f32);
        Self { position, turn: if degrees % 90.0 == 0.0 { turn.round() } else { turn } }
    }

    fn apply(self, point: Vec2) -> Vec2 {
        self.position + self.turn.rotate(point)
    }
}

/// An object's shape, and the corners of its box in its own frame.
struct Outline {
    shape: ObjectShape,
    min: Vec2,
    max: Vec2,
}

impl Outline {
    fn of(parsed: &Parsed, tile: Option<&TileDef>, placing: Placing) -> Self {
        let boxed = |shape, corners: &[Vec2]| {
            let (min, max) = span(corners);
            Self { shape, min, max }
        };
        let sized = |shape, &width, &height| boxed(shape, &[Vec2::ZERO, vec2(width, height)]);
        let line = |shape: fn(_) -> _, points: &[(f32, f32)]| {
            let points: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
            boxed(shape(points.iter().map(|&point| placing.apply(point)).collect()), &points)
        };
        match (parsed, tile) {
            (&Parsed::Rect { width, height }, Some(tile)) => {
                let (given, natural) = (vec2(width, height), tile.picture.region.size().as_vec2());
                let size = Vec2::select(given.cmpeq(Vec2::ZERO), natural, given);
                let offset = tile.tileset.offset.as_vec2() * size / natural;
                let corner = offset - tile.tileset.anchor * size;
                boxed(ObjectShape::Rect, &[corner, corner + size])
            }
            (Parsed::Rect { width, height }, None) => sized(ObjectShape::Rect, width, height),
            (Parsed::Ellipse { width, height }, _) => sized(ObjectShape::Ellipse, width, height),
            (Parsed::Capsule { width, height }, _) => sized(ObjectShape::Capsule, width, height),
            (Parsed::Text { text, width, height, .. }, _) => {
                sized(ObjectShape::Text(text.clone()), width, height)
            }
            (Parsed::Point(..), _) => boxed(ObjectShape::Point, &[Vec2::ZERO]),
            (Parsed::Polyline { points }, _) => line(ObjectShape::Polyline, points),
            (Parsed::Polygon { points }, _) => line(ObjectShape::Polygon, points),
        }
    }
}

/// The top left and bottom right of the box round some points.
fn span(points: &[Vec2]) -> (Vec2, Vec2) {
    let corner = |pick: fn(Vec2, Vec2) -> Vec2| points.iter().copied().reduce(pick);
    (corner(Vec2::min).unwrap_or_default(), corner(Vec2::max).unwrap_or_default())
}
