//! Entities, as objects.

use std::sync::Arc;

use super::{Reader, fields, numbers};
use crate::files::FileError;
use crate::geom::{Rect, Vec2};
use crate::tiled::read::syntax::{COUNT, Element};
use crate::tiled::{Layer, Object, ObjectLayer, ObjectShape, TileDef};

impl Reader<'_> {
    pub(super) fn entities(
        &mut self,
        layer: Element<'_>,
        settings: &Layer,
    ) -> Result<ObjectLayer, FileError> {
        let objects = layer.list("entityInstances").map(|entity| self.entity(entity, settings));
        Ok(ObjectLayer { objects: objects.collect::<Result<_, _>>()?, top_down: false })
    }

    fn entity(&mut self, entity: Element<'_>, layer: &Layer) -> Result<Object, FileError> {
        // Before LDtk 0.8 only its definition had these.
        let def =
            entity.whole("defUid", COUNT)?.and_then(|uid| self.entity_defs.get(&uid).copied());
        let sized = def.filter(|_| entity.raw("width").is_none()).unwrap_or(entity);
        let size = sized.pair(["width", "height"], layer.cell_size.x as f32)?;
        let pivot = match def.filter(|_| entity.raw("__pivot").is_none()) {
            Some(def) => def.pair(["pivotX", "pivotY"], 0.0)?,
            None => numbers(entity, "__pivot")?.into(),
        };
        let position = Vec2::from(numbers(entity, "px")?) + layer.offset;
        let frame = [-pivot * size, (1.0 - pivot) * size];
        let fields = self.fields(entity, layer.cell_size, layer.offset)?;
        self.last_id += 1;
        Ok(Object {
            id: self.last_id,
            name: entity.text("iid").unwrap_or_default().into(),
            class: entity.needed_text("__identifier")?.into(),
            properties: fields.over(&fields::tags(entity, "__tags")),
            tile: self.picture(entity)?,
            ..Object::placed(&entity.origin(), ObjectShape::Rect, frame, position, 0.0)?
        })
    }

    /// What LDtk shows for an entity. It is often only an icon, so a missing image is no fault.
    fn picture(&mut self, entity: Element<'_>) -> Result<Option<Arc<TileDef>>, FileError> {
        let Some(tile) = entity.child("__tile") else { return Ok(None) };
        let part = match tile.raw("srcRect") {
            Some(_) => numbers(tile, "srcRect")?,
            None => tile.pair(["x", "y"], 0.0).and_then(|corner| {
                tile.pair(["w", "h"], 0.0).map(|size| [corner.x, corner.y, size.x, size.y])
            })?,
        };
        let [x, y, w, h] = part.map(|number| number as i32);
        Ok(self.tileset(tile, "tilesetUid").ok().and_then(|set| set.tile(Rect::new(x, y, w, h))))
    }
}
