//! Reads layers, and takes them out of their groups.

use super::tilesets::Numbering;
use super::{Reader, data};
use crate::draw::{Blend, Colour};
use crate::files::FileError;
use crate::geom::Cell;
use crate::tiled::classes::Use;
use crate::tiled::read::grid::Totals;
use crate::tiled::read::syntax::Element;
use crate::tiled::{Content, ImageLayer, Layer, Map, ObjectLayer};
use crate::{limits, names};

const BLENDS: [(&str, Blend); 13] = [
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColourDodge),
    ("color-burn", Blend::ColourBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

#[derive(Clone, Copy)]
enum Kind {
    Tiles,
    Image,
    Objects,
    Group,
}

/// The layers directly inside a map or a group. Kinds that later versions of Tiled add are left out.
fn inside(parent: Element<'_>) -> impl Iterator<Item = (Kind, Element<'_>)> {
    let in_xml = parent.xml().into_iter().flat_map(|tag| tag.children()).map(Element::Xml);
    in_xml.chain(parent.list("layers")).filter_map(|layer| {
        let kind = match layer.xml().map(|tag| tag.name()).or(layer.text("type")) {
            Some("layer" | "tilelayer") | None => Kind::Tiles,
            Some("imagelayer") => Kind::Image,
            Some("objectgroup") => Kind::Objects,
            Some("group") => Kind::Group,
            Some(_) => return None,
        };
        Some((kind, layer))
    })
}

/// Refuses layers that are too large or too deep, before any of their cells are unpacked.
pub(crate) fn count(
    parent: Element<'_>,
    infinite: bool,
    depth: usize,
    totals: &mut Totals,
) -> Result<(), FileError> {
    inside(parent).try_for_each(|(kind, layer)| match kind {
        Kind::Tiles => totals.add_cells(layer, data::declared(layer, infinite)?),
        Kind::Image => Ok(()),
        Kind::Objects => layer.all("object", "objects").try_for_each(|it| totals.add_object(it)),
        Kind::Group => count(layer, infinite, layer.deeper(depth)?, totals),
    })
}

impl Reader<'_> {
    /// Adds the layers inside `parent` to a map. `group` has the settings that they inherit.
    pub(super) fn layers(
        &mut self,
        parent: Element<'_>,
        group: &Layer,
        numbering: &Numbering,
        map: &mut Map,
    ) -> Result<(), FileError> {
        for (kind, element) in inside(parent) {
            let mut layer = self.settings(element, group)?;
            layer.content = match kind {
                Kind::Group => {
                    self.layers(element, &layer, numbering, map)?;
                    continue;
                }
                Kind::Tiles => {
                    let find = |number, Cell { col, row }, line| {
                        self.find_tile(numbering, number, |tile| {
                            let name = names::quoted(&layer.name);
                            let cause = format!("cell ({col}, {row}) of layer {name} has {tile}");
                            element.error_on(line, cause)
                        })
                    };
                    Content::Tiles(data::read(element, map.infinite)?.resolve(find)?)
                }
                Kind::Image => {
                    // Before Tiled 0.15 it had a position in place of an offset.
                    if element.raw("offsetx").is_none() {
                        layer.offset += element.pair(["x", "y"], 0.0)?;
                    }
                    Content::Image(ImageLayer {
                        image: self.image(element)?,
                        repeat_x: element.flag("repeatx")? == Some(true),
                        repeat_y: element.flag("repeaty")? == Some(true),
                        fitted: None,
                    })
                }
                Kind::Objects => {
                    let orders = [("topdown", true), ("index", false)];
                    let top_down = element.choice("draworder", &orders)?.unwrap_or(true);
                    let objects = element.all("object", "objects");
                    let objects = objects.map(|it| self.object(it, layer.offset, Some(numbering)));
                    let objects = objects.collect::<Result<_, _>>()?;
                    Content::Objects(ObjectLayer { objects, top_down })
                }
            };
            map.layers.push(layer);
        }
        Ok(())
    }

    /// A layer's or group's settings combined with those of the group round it, with no content yet.
    fn settings(&mut self, layer: Element<'_>, group: &Layer) -> Result<Layer, FileError> {
        let offset = group.offset + layer.pair(["offsetx", "offsety"], 0.0)?;
        let parallax = group.parallax * layer.pair(["parallaxx", "parallaxy"], 1.0)?;
        if offset.abs().max(parallax.abs()).max_element() > limits::COORDINATE as f32 {
            let limit = limits::COORDINATE;
            return Err(layer.error(format!(
                "with its groups', this layer's offset or parallax is over the limit of {limit}; \
                 make it smaller"
            )));
        }
        // Tiled ignores a tint that has no `#`.
        let has_hash = layer.text("tintcolor").is_some_and(|tint| tint.starts_with('#'));
        let tint = layer.colour("tintcolor")?.filter(|_| has_hash).unwrap_or(Colour::WHITE);
        // In JSON, a layer's `type` is its kind.
        let class = layer.text("class").or(layer.xml().and(layer.text("type")));
        let properties = self.properties().of(layer)?.over(&group.properties);
        let blend = layer.choice("mode", &BLENDS)?.filter(|&blend| blend != Blend::Normal);
        Ok(Layer {
            name: layer.text("name").unwrap_or_default().into(),
            class: class.map_or_else(|| group.class.clone(), Into::into),
            properties: self.classes.under(properties, class.unwrap_or_default(), Use::Layer),
            visible: layer.flag("visible")?.unwrap_or(true) && group.visible,
            offset,
            parallax,
            opacity: group.opacity * layer.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: group.tint.tinted(tint),
            blend: blend.unwrap_or(group.blend),
            ..Layer::plain(layer.origin(), group.cell_size)
        })
    }
}
