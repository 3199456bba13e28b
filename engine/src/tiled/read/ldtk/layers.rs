//! Tile layers, auto-layers and IntGrid layers.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Reader, fields, numbers};
use crate::draw::Flips;
use crate::files::FileError;
use crate::geom::{Cell, IVec2, Rect, Vec2, ivec2};
use crate::names;
use crate::tiled::cells::{Loose, NUMBER_BITS, Numbered};
use crate::tiled::read::grid::{self, Filling, MEND};
use crate::tiled::read::syntax::{COUNT, Element, TILE_SIDE};
use crate::tiled::terrain::is_terrain;
use crate::tiled::{Cells, Content, ImagePart, Layer, Properties, TileDef, Tileset, Value};

pub(crate) const SIZE: [&str; 2] = ["__cWid", "__cHei"];

pub(crate) fn is_int_grid(layer: Element<'_>) -> bool {
    layer.text("__type") == Some("IntGrid")
}

impl Reader<'_> {
    /// Adds a layer. An IntGrid layer with rules is two of one name: its values, and then its tiles.
    pub(super) fn layer(
        &mut self,
        layer: Element<'_>,
        to: &mut Vec<Layer>,
    ) -> Result<(), FileError> {
        let uid = layer.whole("layerDefUid", COUNT)?.unwrap_or(-1);
        let factors = self
            .layer_defs
            .get(&uid)
            .map(|it| it.pair(["parallaxFactorX", "parallaxFactorY"], 0.0));
        let side = layer.needed("__gridSize", TILE_SIDE)? as i32;
        let settings = Layer {
            name: layer.text("__identifier").unwrap_or_default().into(),
            visible: layer.flag("visible")?.unwrap_or(true),
            offset: layer.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
            parallax: Vec2::ONE - factors.transpose()?.unwrap_or_default(),
            opacity: layer.number("__opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            ..Layer::plain(layer.origin(), IVec2::splat(side))
        };
        let mut add = |content| to.push(Layer { content, ..settings.clone() });
        if layer.text("__type") == Some("Entities") {
            add(Content::Objects(self.entities(layer, &settings)?));
            return Ok(());
        }
        // They have been given ids, which those of later layers follow.
        self.last_id += layer.list("entityInstances").count() as u32;
        if is_int_grid(layer) {
            add(Content::Tiles(self.int_grid(layer, uid, &settings)?));
        }
        let tiles = self.tiles(layer, &settings)?;
        if !is_int_grid(layer) {
            add(Content::Tiles(tiles));
        } else if !tiles.tiles().is_empty() {
            // Rules also lay grass and ladders, which a name such as `Collisions` must not make solid.
            let only_art = fields::tag("collides", Value::Bool(false), layer);
            let properties = Properties::new(vec![only_art]);
            to.push(Layer { properties, content: Content::Tiles(tiles), ..settings });
        }
        Ok(())
    }

    fn tiles(&mut self, layer: Element<'_>, settings: &Layer) -> Result<Cells, FileError> {
        let mut entries = layer.list("autoLayerTiles").chain(layer.list("gridTiles")).peekable();
        if entries.peek().is_none() || layer.raw("__tilesetDefUid").is_none() {
            return Ok(Cells::default());
        }
        let set = self.tileset(layer, "__tilesetDefUid")?;
        let (mut loose, mut tiles, mut slots) = (Vec::new(), Vec::new(), HashMap::new());
        let mut left_out = None;
        set.image.clone()?;
        for entry in entries {
            let source = Vec2::from(numbers(entry, "src")?).as_ivec2();
            let Some(tile) = set.tile(Rect::between(source, source + set.side)) else {
                left_out.get_or_insert(entry);
                continue;
            };
            let bits = entry.whole("f", 0..=3)?.unwrap_or(0);
            let flips =
                Flips { horizontal: bits & 1 != 0, vertical: bits & 2 != 0, diagonal: false };
            // What the image lacks of a tile is on the other side once the tile is flipped.
            let lacking = (set.side - tile.picture.region.size())
                * ivec2(flips.horizontal.into(), flips.vertical.into());
            let slot = *slots.entry(Arc::as_ptr(&tile)).or_insert(tiles.len() as u32);
            if slot as usize == tiles.len() {
                tiles.push(tile);
            }
            loose.push(Loose {
                at: Vec2::from(numbers(entry, "px")?).as_ivec2() + lacking,
                slot,
                flips,
                opacity: entry.number("a")?.unwrap_or(1.0).clamp(0.0, 1.0),
                line: entry.line(),
            });
        }
        let warning = left_out.map(|entry| {
            let (layer, tileset) = (names::quoted(&settings.name), set.name());
            entry.error(format!(
                "some tiles of layer {layer} are left out, since tileset {tileset} has no picture \
                 for them; give it an image of your own that holds them"
            ))
        });
        self.warnings.extend(warning);
        Ok(Cells::from_loose(loose, tiles, settings.cell_size))
    }

    fn int_grid(
        &mut self,
        layer: Element<'_>,
        uid: i64,
        settings: &Layer,
    ) -> Result<Cells, FileError> {
        let (size, mut cells) = (grid::size(layer, SIZE)?, Numbered::default());
        if let Some(data) = layer.child("intGridCsv") {
            let mut filling = Filling::new(data, Cell::default(), size, &mut cells);
            filling.push_csv()?;
            filling.finish()?;
        } else {
            // Before LDtk 0.8 each cell was listed, with a value that counted from 0.
            for entry in layer.list("intGrid") {
                let place =
                    entry.needed("coordId", 0..=i64::from(size.element_product()) - 1)? as i32;
                let value = entry.needed("v", -1..=i64::from(NUMBER_BITS) - 1)? + 1;
                cells.push(
                    Cell { col: place % size.x, row: place / size.x },
                    value as u32,
                    entry.line(),
                );
            }
            cells.sort().map_err(|line| {
                layer.error_on(line, format!("this cell is listed twice; {MEND}"))
            })?;
        }
        if !self.values.contains_key(&uid) {
            let defined = self.layer_defs.get(&uid).map(|&def| values(def)).transpose()?;
            self.values.insert(uid, defined.unwrap_or_default());
        }
        let shared = Arc::new(Tileset::plain(&settings.name, layer.origin()));
        cells.resolve(|value, _, _| {
            let nameless = || Arc::new(TileDef::plain(value, shared.clone(), ImagePart::none()));
            Ok(self.values[&uid].get(&value).cloned().unwrap_or_else(nameless))
        })
    }
}

/// The values of an IntGrid layer as tiles with no picture. The name of each is its class.
fn values(def: Element<'_>) -> Result<HashMap<u32, Arc<TileDef>>, FileError> {
    let shared = Arc::new(Tileset::plain(def.text("identifier").unwrap_or_default(), def.origin()));
    let mut groups = HashMap::new();
    for group in def.list("intGridValuesGroups") {
        let name = Value::Text(group.text("identifier").unwrap_or_default().into());
        groups.insert(
            group.whole("uid", COUNT)?,
            Properties::new(vec![fields::tag("group", name, group)]),
        );
    }
    let tiles = def.list("intGridValues").zip(1..).map(|(entry, place)| {
        let value = entry.whole("value", COUNT)?.unwrap_or(place) as u32;
        let tile = TileDef {
            class: entry.text("identifier").unwrap_or_default().into(),
            properties: groups.get(&entry.whole("groupUid", COUNT)?).cloned().unwrap_or_default(),
            origin: entry.origin(),
            colour: entry.colour("color")?,
            ..TileDef::plain(value, shared.clone(), ImagePart::none())
        };
        Ok((value, Arc::new(tile)))
    });
    tiles.collect()
}

/// Whether a layer is of tiles with pictures, or of IntGrid values. Nothing, if it has neither.
fn has_pictures(layer: &Layer) -> Option<bool> {
    Some(layer.cells()?.tiles().first()?.has_picture())
}

/// LDtk shows values as colours. In a game they serve only until the level has art.
pub(crate) fn hide_values_under_art(layers: &mut [Layer]) {
    if layers.iter().any(|layer| has_pictures(layer) == Some(true)) {
        let values = layers.iter_mut().filter(|layer| has_pictures(layer) == Some(false));
        values.for_each(|layer| layer.visible = false);
    }
}

/// Each layer has its own grid. The level's is the finest of its terrain, or else of its values, or
/// else of its tiles.
pub(crate) fn cell_side(layers: &[Layer], usual: i32) -> i32 {
    let finest = |wanted: fn(&Layer) -> bool| {
        layers.iter().filter(|layer| wanted(layer)).map(|layer| layer.cell_size.x).min()
    };
    finest(is_terrain)
        .or_else(|| finest(|layer| has_pictures(layer) == Some(false)))
        .or_else(|| finest(|layer| has_pictures(layer) == Some(true)))
        .unwrap_or(usual)
}
