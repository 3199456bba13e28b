//! Reads objects and templates, and works out what an object inherits.

use std::rc::Rc;
use std::sync::Arc;

use super::tilesets::Numbering;
use super::{Reader, class};
use crate::draw::Flips;
use crate::files::{FileError, without_dots};
use crate::geom::{Vec2, vec2};
use crate::limits;
use crate::tiled::cells::{NUMBER_BITS, flips_of};
use crate::tiled::classes::Use;
use crate::tiled::read::format::Format;
use crate::tiled::read::syntax::{COUNT, Element, Scalar};
use crate::tiled::{Object, ObjectShape, Origin, Properties, TileDef};

/// What one object or template sets itself.
pub(crate) struct Written {
    origin: Origin,
    name: Option<String>,
    class: Option<Arc<str>>,
    width: Option<f32>,
    height: Option<f32>,
    rotation: Option<f32>,
    opacity: Option<f32>,
    visible: Option<bool>,
    /// With any points measured from the object's position.
    shape: Option<ObjectShape>,
    tile: Option<(Arc<TileDef>, Flips)>,
    properties: Properties,
}

impl Written {
    /// About how many bytes each object that inherits from it takes, or has to go through.
    fn weight(&self) -> u64 {
        let shape = match &self.shape {
            Some(ObjectShape::Polyline(points) | ObjectShape::Polygon(points)) => 8 * points.len(),
            Some(ObjectShape::Text(text)) => text.len(),
            _ => 0,
        };
        (self.name.as_ref().map_or(0, String::len) + shape + 8 * self.properties.weight()) as u64
    }
}

impl Reader<'_> {
    /// The shapes that Tiled's collision editor gave a tile.
    pub(super) fn collision_shapes(
        &mut self,
        group: Element<'_>,
    ) -> Result<Vec<Object>, FileError> {
        let offset = group.pair(["offsetx", "offsety"], 0.0)?;
        group.all("object", "objects").map(|shape| self.object(shape, offset, None)).collect()
    }

    /// An object of a layer that is moved by `offset`. A collision shape has no `numbering`, and so
    /// no tile, which keeps tilesets and templates from needing each other in a ring.
    pub(super) fn object(
        &mut self,
        object: Element<'_>,
        offset: Vec2,
        numbering: Option<&Numbering>,
    ) -> Result<Object, FileError> {
        let template = self.template(object, numbering.is_some())?;
        let own = self.written(object, numbering)?;
        let nearest_first = || [&own].into_iter().chain(template.as_deref());
        let number = |field: fn(&Written) -> Option<f32>| nearest_first().find_map(field);
        let (tile, flips) = nearest_first().find_map(|it| it.tile.clone()).unzip();

        let classed = nearest_first().find_map(|it| Some((it.class.clone()?, &it.origin)));
        let of_tile = tile.as_ref().filter(|tile| !tile.class.is_empty());
        let (class, class_origin) = classed
            .or(of_tile.map(|tile| (tile.class.clone(), &tile.origin)))
            .unwrap_or((Arc::default(), &own.origin));
        let under =
            tile.as_ref().map(|tile| tile.properties.without_defaults()).unwrap_or_default();
        let properties =
            nearest_first().rev().fold(under, |under, it| it.properties.clone().over(&under));

        let shape = nearest_first().find_map(|it| it.shape.clone()).unwrap_or(ObjectShape::Rect);
        let size =
            vec2(number(|it| it.width).unwrap_or(0.0), number(|it| it.height).unwrap_or(0.0));
        let (corner, size) = match (&shape, &tile) {
            (ObjectShape::Rect, Some(tile)) => {
                let natural = tile.picture.region.size().as_vec2();
                let size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);
                (tile.tileset.offset.as_vec2() * size / natural - tile.tileset.anchor * size, size)
            }
            _ => (Vec2::ZERO, size),
        };
        let (position, rotation) = (object.pair(["x", "y"], 0.0)?, number(|it| it.rotation));
        let frame = [corner, corner + size];
        Ok(Object {
            id: object.whole("id", COUNT)?.unwrap_or(0) as u32,
            name: nearest_first().find_map(|it| it.name.clone()).unwrap_or_default(),
            properties: self.classes.under(properties, &class, Use::Object),
            class,
            class_origin: class_origin.clone(),
            flips: flips.unwrap_or_default(),
            visible: nearest_first().find_map(|it| it.visible).unwrap_or(true),
            opacity: number(|it| it.opacity).unwrap_or(1.0).clamp(0.0, 1.0),
            sort_y: position.y,
            tile,
            ..Object::placed(&own.origin, shape, frame, position + offset, rotation.unwrap_or(0.0))?
        })
    }

    fn written(
        &mut self,
        object: Element<'_>,
        numbering: Option<&Numbering>,
    ) -> Result<Written, FileError> {
        let number = object.whole("gid", COUNT)?.unwrap_or(0) as u32;
        let tile = numbering.filter(|_| number & NUMBER_BITS != 0).map(|numbering| {
            let blame = |tile| object.error(format!("this object shows {tile}"));
            self.find_tile(numbering, number & NUMBER_BITS, blame)
        });
        Ok(Written {
            origin: object.origin(),
            name: object.text("name").map(String::from),
            class: class(object).map(Arc::from),
            width: object.number("width")?,
            height: object.number("height")?,
            rotation: object.number("rotation")?,
            opacity: object.number("opacity")?,
            visible: object.flag("visible")?,
            shape: shape(object)?,
            tile: tile.transpose()?.map(|tile| (tile, flips_of(number))),
            properties: self.properties().of(object)?,
        })
    }

    /// The template that an object uses, if it does.
    fn template(
        &mut self,
        object: Element<'_>,
        with_tile: bool,
    ) -> Result<Option<Rc<Written>>, FileError> {
        let Some(path) = object.text("template").map(|it| object.path(it)) else { return Ok(None) };
        let key = (without_dots(&path), with_tile);
        if !self.templates.contains_key(&key) {
            let document =
                self.sources.document(&object.origin_of("template"), &path, "template")?;
            let written = document.read(|root| self.read_template(root, with_tile))?;
            self.templates.insert(key.clone(), (written.weight(), Rc::new(written)));
        }
        let (weight, template) = self.templates[&key].clone();
        self.filled_in += weight;
        if self.filled_in > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(template.origin.error(format!(
                "with all the copies of this template the map is over the limit of {limit} MiB; \
                 make the template smaller, or use it less"
            )));
        }
        Ok(Some(template))
    }

    fn read_template(&mut self, root: Element<'_>, with_tile: bool) -> Result<Written, FileError> {
        Format::Template.expect(root)?;
        let Some(object) = root.child("object") else {
            return Err(root.error("this template has no object; save it again from Tiled"));
        };
        if object.text("template").is_some() {
            let cause = "a template cannot use a template; remove `template` from this object";
            return Err(object.origin_of("template").error(cause));
        }
        let numbering = with_tile.then(|| self.numbering(root.child("tileset").into_iter()));
        self.written(object, numbering.transpose()?.as_ref())
    }
}

fn shape(object: Element<'_>) -> Result<Option<ObjectShape>, FileError> {
    // XML has an empty child where JSON has `true`.
    let is = |name| object.child(name).is_some() && object.raw(name) != Some(Scalar::Flag(false));
    Ok(Some(match object.child("text") {
        Some(text) => ObjectShape::Text(text.child("text").unwrap_or(text).inner_text()),
        None if is("polygon") => ObjectShape::Polygon(points(object, "polygon")?),
        None if is("polyline") => ObjectShape::Polyline(points(object, "polyline")?),
        None if is("ellipse") => ObjectShape::Ellipse,
        None if is("capsule") => ObjectShape::Capsule,
        None if is("point") => ObjectShape::Point,
        None => return Ok(None),
    }))
}

fn points(object: Element<'_>, name: &str) -> Result<Vec<Vec2>, FileError> {
    const WANTED: &str = "a list of points such as `0,0 16,8`";

    let Some(line @ Element::Xml(_)) = object.child(name) else {
        return object.list(name).map(|point| point.pair(["x", "y"], 0.0)).collect();
    };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(Scalar::Text(x).coordinate()?, Scalar::Text(y).coordinate()?))
    };
    let all = |_| line.text("points")?.split_whitespace().map(point).collect();
    line.typed("points", all, || WANTED.into())?.ok_or_else(|| line.lacks("points", WANTED))
}
