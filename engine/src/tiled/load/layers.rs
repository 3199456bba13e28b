//! Takes layers out of their groups.

use std::sync::Arc;

use tiled::{DefaultResourceCache, DrawOrder, LayerType};

use super::colour;
use super::notes::Notes;
use super::objects::Objects;
use super::tiles::{Numbering, Tiles};
use crate::draw::Colour;
use crate::files::FileError;
use crate::geom::{Cell, Vec2, vec2};
use crate::tiled::{Cells, Content, ImageLayer, Layer, ObjectLayer, Origin, Properties};
use crate::{limits, names};

/// The layers of a map from back to front.
pub fn flatten(
    map: &tiled::Map,
    cache: &DefaultResourceCache,
    notes: &Notes,
) -> Result<Vec<Layer>, FileError> {
    let note = notes.of(&map.properties);
    let numbering = Numbering { firsts: &note.first_tiles, tilesets: map.tilesets() };
    let mut flat = Flattener {
        notes,
        numbering,
        objects: Objects { notes, cache, numbering },
        tiles: Tiles::new(notes),
        layers: Vec::new(),
    };
    let top = Layer {
        name: String::new(),
        class: Arc::default(),
        properties: Properties::default(),
        origin: note.origin.clone(),
        visible: true,
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        opacity: 1.0,
        tint: Colour::WHITE,
        content: Content::Tiles(Cells::default()),
    };
    map.layers().try_for_each(|layer| flat.add(layer, &top))?;
    Ok(flat.layers)
}

struct Flattener<'a> {
    notes: &'a Notes,
    numbering: Numbering<'a>,
    objects: Objects<'a>,
    tiles: Tiles<'a>,
    layers: Vec<Layer>,
}

impl Flattener<'_> {
    fn add(&mut self, parsed: tiled::Layer<'_>, group: &Layer) -> Result<(), FileError> {
        let mut layer = self.inside(parsed, group)?;
        layer.content = match parsed.layer_type() {
            LayerType::Group(inner) => return inner.layers().try_for_each(|l| self.add(l, &layer)),
            LayerType::Tiles(_) => Content::Tiles(self.cells(parsed)?),
            LayerType::Image(inner) => Content::Image(ImageLayer {
                image: inner.image.as_ref().map(|image| self.notes.image(image)),
                repeat_x: inner.repeat_x,
                repeat_y: inner.repeat_y,
            }),
            LayerType::Objects(inner) => {
                let convert = |object| self.objects.convert(object, layer.offset, &mut self.tiles);
                let objects = inner.object_data().iter().map(convert).collect::<Result<_, _>>()?;
                let top_down = inner.draw_order == DrawOrder::TopDown;
                Content::Objects(ObjectLayer { objects, top_down })
            }
        };
        self.layers.push(layer);
        Ok(())
    }

    /// A layer's or group's settings combined with those of the group round it, with no content yet.
    fn inside(&self, parsed: tiled::Layer<'_>, group: &Layer) -> Result<Layer, FileError> {
        let note = self.notes.of(&parsed.properties);
        let tint = parsed.tint_color.map_or(Colour::WHITE, colour);
        let offset = group.offset + vec2(parsed.offset_x, parsed.offset_y);
        let parallax = group.parallax * vec2(parsed.parallax_x, parsed.parallax_y);
        if offset.abs().max(parallax.abs()).max_element() > limits::COORDINATE as f32 {
            let limit = limits::COORDINATE;
            return Err(note.origin.error(format!(
                "with its groups', this layer's offset or parallax is over the limit of {limit}; \
                 make it smaller"
            )));
        }
        Ok(Layer {
            name: parsed.name.clone(),
            class: if note.has_class {
                parsed.user_type.as_str().into()
            } else {
                group.class.clone()
            },
            properties: note.properties.clone().over(&group.properties),
            origin: note.origin.clone(),
            visible: group.visible && parsed.visible,
            offset,
            parallax,
            opacity: group.opacity * parsed.opacity.clamp(0.0, 1.0),
            tint: group.tint.tinted(tint),
            content: Content::Tiles(Cells::default()),
        })
    }

    fn cells(&mut self, parsed: tiled::Layer<'_>) -> Result<Cells, FileError> {
        let note = self.notes.of(&parsed.properties);
        note.cells.take().unwrap_or_default().resolve(|number, Cell { col, row }, line| {
            self.tiles.find(self.numbering, number, |tile| {
                let name = names::quoted(&parsed.name);
                Origin { line, ..note.origin.clone() }
                    .error(format!("cell ({col}, {row}) of layer {name} has {tile}"))
            })
        })
    }
}
