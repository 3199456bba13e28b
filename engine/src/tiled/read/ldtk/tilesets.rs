//! Tilesets, and the parts of them that tiles and entities show.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Reader, fields};
use crate::files::FileError;
use crate::geom::{IVec2, Rect, ivec2};
use crate::names;
use crate::tiled::read::syntax::{COUNT, Element, PIXELS, Scalar, TILE_SIDE};
use crate::tiled::{Image, ImagePart, Properties, Property, TileDef, Tileset, Value};

/// A tileset that has been read.
pub(crate) struct Set {
    shared: Arc<Tileset>,
    /// Nothing for LDtk's own icons, which are in no file, or else why it cannot be read.
    pub image: Result<Option<Arc<Image>>, FileError>,
    /// The width and height of a tile.
    pub side: i32,
    padding: i32,
    spacing: i32,
    /// The enum tags and the custom data of each tile that has any.
    properties: HashMap<u32, Properties>,
    made: HashMap<Rect, Arc<TileDef>>,
}

impl Reader<'_> {
    /// The tileset whose `uid` is under `key` of `from`.
    pub(super) fn tileset(&mut self, from: Element<'_>, key: &str) -> Result<&mut Set, FileError> {
        let uid = from.needed(key, COUNT)?;
        if !self.sets.contains_key(&uid) {
            let def = *self.tileset_defs.get(&uid).ok_or_else(|| {
                let cause = format!("the project has no tileset {uid}; save it again from LDtk");
                from.origin_of(key).error(cause)
            })?;
            let pixels = |key| def.whole(key, PIXELS).map(|pixels| pixels.unwrap_or(0) as i32);
            let name = def.text("identifier").unwrap_or_default();
            let properties = fields::tags(def, "tags");
            let set = Set {
                shared: Arc::new(Tileset { properties, ..Tileset::plain(name, def.origin()) }),
                image: self.sources.image(def, "relPath", None),
                side: def.needed("tileGridSize", TILE_SIDE)? as i32,
                padding: pixels("padding")?,
                spacing: pixels("spacing")?,
                properties: tile_properties(def)?,
                made: HashMap::new(),
            };
            self.sets.insert(uid, set);
        }
        Ok(self.sets.get_mut(&uid).expect("it has just been added"))
    }
}

/// A tag is a property that is true, and custom data is the property `data`.
fn tile_properties(def: Element<'_>) -> Result<HashMap<u32, Properties>, FileError> {
    /// A tag's name is copied for each of its tiles.
    const LONGEST_TAG: usize = 64;

    let mut all: HashMap<u32, Vec<Property>> = HashMap::new();
    for tag in def.list("enumTags") {
        let name = String::from_iter(tag.needed_text("enumValueId")?.chars().take(LONGEST_TAG));
        let ids = tag.child("tileIds").map(Element::inner_text).unwrap_or_default();
        for id in ids.split(',').filter_map(|id| id.trim().parse().ok()) {
            all.entry(id).or_default().push(fields::property(&name, Value::Bool(true), tag));
        }
    }
    for entry in def.list("customData") {
        if let Some(Scalar::Text(data)) = entry.raw("data") {
            let property = fields::property("data", Value::Text(data.into()), entry);
            all.entry(entry.needed("tileId", COUNT)? as u32).or_default().push(property);
        }
    }
    Ok(all.into_iter().map(|(id, list)| (id, Properties::new(list))).collect())
}

impl Set {
    /// The tile that shows this part of the image, or as much of it as the image has. LDtk counts a
    /// last row or column that is cut short.
    pub(crate) fn tile(&mut self, part: Rect) -> Option<Arc<TileDef>> {
        let image = self.image.as_ref().ok()?.as_ref()?;
        let region = part.intersection(Rect::between(IVec2::ZERO, image.size))?;
        let tile = self.made.entry(region).or_insert_with(|| {
            let pitch = self.side + self.spacing;
            let cols = ((image.size.x - 2 * self.padding + pitch - 1) / pitch).max(1);
            let place = (region.min() - self.padding).max(IVec2::ZERO) / pitch;
            let id = place.dot(ivec2(1, cols)) as u32;
            let picture = ImagePart { image: image.clone(), region };
            let properties = self.properties.get(&id).cloned().unwrap_or_default();
            Arc::new(TileDef { properties, ..TileDef::plain(id, self.shared.clone(), picture) })
        });
        Some(tile.clone())
    }

    pub(crate) fn name(&self) -> String {
        names::quoted(&self.shared.name)
    }
}
