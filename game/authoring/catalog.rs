//! What a tileset on disk has to offer. It may be older than this game, or changed by its author.

use std::path::Path;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;
use roxmltree::{Document, Node};

use crate::level::{self, OVERHANG, TURN};
use crate::registry;
use crate::rules::{Given, Thing};

/// A tile that shows a thing.
pub struct Stamp {
    pub id: u32,
    /// Its kind, and the properties that the tile sets.
    pub thing: Thing,
    /// The size of its picture in pixels.
    pub size: IVec2,
    pub overhang: i32,
}

/// The tiles of a tileset that mean something to the game.
#[derive(Default)]
pub struct Catalog {
    pub terrain: Vec<(u32, Tile)>,
    pub things: Vec<Stamp>,
    /// One more than its greatest id.
    pub span: u32,
}

impl Catalog {
    pub fn read(files: &dyn Files, file: &Path) -> Result<Self, FileError> {
        let text = files.text(file)?;
        let document = Document::parse(&text).map_err(|why| {
            let cause = format!("this tileset is broken ({why}); delete it to get a new one");
            FileError::at(file, why.pos().row, cause)
        })?;
        let root = document.root_element();
        let mut catalog =
            Self { span: number(root, "tilecount").unwrap_or(0).into(), ..Self::default() };
        for tile in root.children().filter(|node| node.has_tag_name("tile")) {
            let Some(id) = number(tile, "id").map(u32::from) else { continue };
            catalog.span = catalog.span.max(id + 1);
            let class = tile.attribute("type").or(tile.attribute("class")).unwrap_or_default();
            catalog.terrain.extend(terrain(tile, class).map(|terrain| (id, terrain)));
            catalog.things.extend(stamp(tile, id, class));
        }
        Ok(catalog)
    }

    /// The tile that comes nearest to a thing, setting nothing that the thing does not.
    pub fn stamp(&self, thing: &Thing) -> Option<&Stamp> {
        let fits = |stamp: &&Stamp| {
            stamp.thing.kind.name == thing.kind.name
                && stamp.thing.values().iter().all(|value| thing.values().contains(value))
        };
        self.things.iter().filter(fits).rev().max_by_key(|stamp| stamp.thing.values().len())
    }
}

fn number(node: Node<'_, '_>, attribute: &str) -> Option<u16> {
    node.attribute(attribute)?.parse().ok()
}

fn properties<'a>(tile: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let all = tile.descendants().filter(|node| node.has_tag_name("property"));
    all.filter_map(|property| property.attribute("name").zip(property.attribute("value")))
}

fn terrain(tile: Node<'_, '_>, class: &str) -> Option<Tile> {
    let mut terrain = level::terrain_named(class)?;
    if let Some((_, gravity)) = properties(tile).find(|(name, _)| *name == TURN.spec.name) {
        let down = TURN.spec.check(&Given::Text(gravity.into())).ok()?;
        terrain.shape = terrain.shape.turned(TURN.read(Some(down)).quarters());
    }
    Some(terrain)
}

fn stamp(tile: Node<'_, '_>, id: u32, class: &str) -> Option<Stamp> {
    let image = tile.children().find(|node| node.has_tag_name("image"))?;
    let size = ivec2(number(image, "width")?.into(), number(image, "height")?.into());
    let (mut thing, mut overhang) = (Thing::new(registry::named(class)?, Rect::default(), 0), 0);
    for (name, value) in properties(tile) {
        match name {
            OVERHANG => overhang = value.parse::<u16>().ok()?.into(),
            _ => thing.set(name, &Given::Text(value.into())).ok()?,
        }
    }
    Some(Stamp { id, thing, size, overhang })
}
