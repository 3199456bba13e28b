//! What a tileset on disk has to offer. It may be older than this game, or changed by its author.

use std::path::Path;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;
use bb_engine::tiled::{TileDef, Tileset, Value};

use crate::level::{self, OVERHANG};
use crate::registry;
use crate::rules::Thing;

/// Ids from here on are not used, so that the numbers of both tilesets fit in a map.
const MOST_TILES: u32 = 1 << 24;

/// A tile that shows a thing.
pub(crate) struct Stamp {
    pub id: u32,
    /// Its kind, and the properties that the tile sets.
    pub thing: Thing,
    /// The size of its picture in pixels.
    pub size: IVec2,
    pub overhang: i32,
}

/// The tiles of a tileset that mean something to the game.
pub(crate) struct Catalog {
    pub terrain: Vec<(u32, Tile)>,
    pub things: Vec<Stamp>,
    /// One more than its greatest id.
    pub span: u32,
}

impl Catalog {
    pub(crate) fn read(files: &dyn Files, file: &Path) -> Result<Self, FileError> {
        let (tiles, span) = Tileset::load_tiles(files, file)?;
        let terrain = tiles.iter().filter(|tile| level::terrain_named(&tile.class).is_some());
        let terrain = terrain.filter(|tile| tile.collision.is_empty());
        Ok(Self {
            terrain: terrain.filter_map(|it| Some((it.id, level::terrain_of(it).ok()??))).collect(),
            things: tiles
                .iter()
                .filter(|tile| tile.id < MOST_TILES)
                .filter_map(|it| stamp(it))
                .collect(),
            span: span.min(MOST_TILES),
        })
    }

    /// The tile that comes nearest to a thing, setting nothing that the thing does not.
    pub(crate) fn stamp(&self, thing: &Thing) -> Option<&Stamp> {
        let fits = |stamp: &&Stamp| {
            stamp.thing.kind.name == thing.kind.name
                && stamp.thing.values().iter().all(|value| thing.values().contains(value))
        };
        self.things.iter().filter(fits).rev().max_by_key(|stamp| stamp.thing.values().len())
    }
}

fn stamp(tile: &TileDef) -> Option<Stamp> {
    let mut thing = Thing::new(registry::named(&tile.class)?, Rect::default(), 0);
    let mut overhang = 0;
    for property in tile.properties.iter() {
        match (&*property.name, &property.value) {
            (OVERHANG, &Value::Int(rows)) => overhang = u16::try_from(rows).ok()?.into(),
            (name, value) => thing.set(name, &level::plain(value)?).ok()?,
        }
    }
    Some(Stamp { id: tile.id, thing, size: tile.picture.region.size(), overhang })
}
