//! The two tilesets: terrain to paint, and things to drop in.
//!
//! Maps refer to tiles by number, so a number never changes its meaning. Terrain has its place in
//! [`TERRAIN`], and a thing its line in `tile_ids.txt`. Both only ever grow at the end.

use bb_engine::prelude::*;
use image::{RgbaImage, imageops};

use super::Made;
use super::pictures::{self, Portrait};
use super::xml::{self, Element};
use crate::level::{self, OVERHANG, TURN};
use crate::registry;
use crate::rules::{Allowed, Given, TILE, Thing, Value};
use crate::view;

/// Where the terrain's tileset is, from a map.
pub(crate) const TERRAIN_FILE: &str = "tilesets/terrain.tsx";
/// Where the things' tileset is, from a map.
pub(crate) const THINGS_FILE: &str = "tilesets/things.tsx";

/// Each tile's class, and the gravity in which it is a floor.
const TERRAIN: [(&str, &str); 12] = [
    ("solid", "down"),
    ("one_way", "down"),
    ("slope", "down"),
    ("slope", "left"),
    ("ladder", "down"),
    ("water", "down"),
    ("dirt", "down"),
    ("one_way", "up"),
    ("slope", "right"),
    ("slope", "up"),
    ("one_way", "left"),
    ("one_way", "right"),
];
const COLUMNS: usize = 6;

/// A tile of the terrain's tileset.
pub(crate) struct Terrain {
    pub class: &'static str,
    /// Its `gravity`, unless it is upright.
    pub turn: Option<&'static str>,
    pub tile: Tile,
}

/// The tiles of terrain, in order of id.
pub(crate) fn terrain_tiles() -> impl Iterator<Item = Terrain> {
    TERRAIN.into_iter().map(|(class, gravity)| {
        let mut tile = level::terrain_named(class).expect("these classes are terrain");
        let down = TURN.read(Some(Value::Choice(gravity)));
        tile.shape = tile.shape.turned(down.quarters());
        Terrain { class, turn: (down != Dir::Down).then_some(gravity), tile }
    })
}

/// A tile of the things' tileset.
pub(crate) struct Entry {
    /// Its line in `tile_ids.txt`: the kind's name, and after a space the choice that it shows.
    pub key: String,
    pub thing: Thing,
    pub portrait: Portrait,
}

impl Entry {
    /// Where its picture is, from the tileset.
    pub(crate) fn picture_file(&self) -> String {
        format!("things/{}.png", self.key.replace(' ', "-"))
    }
}

/// Every kind, and after each those choices of its own that make it look different.
pub(crate) fn entries() -> Vec<Entry> {
    let (mut entries, mut list) = (Vec::<Entry>::new(), view::draw_list());
    for kind in registry::placeable() {
        let (plain, first) = (Thing::new(kind, Rect::default(), 0), entries.len());
        let choices = kind.properties.iter().find_map(|spec| match spec.allowed {
            Allowed::Choice(names) => Some(names.iter().map(|name| (spec.name, *name))),
            _ => None,
        });
        let variants = choices.into_iter().flatten().filter_map(|(property, choice)| {
            let mut thing = plain.clone();
            thing.set(property, &Given::Text(choice.into())).ok()?;
            Some((format!("{} {choice}", kind.name), thing))
        });
        for (key, thing) in [(kind.name.into(), plain.clone())].into_iter().chain(variants) {
            let portrait = pictures::portrait(&thing, &mut list);
            // A tile that maps may already use stays, even if it has come to look like another.
            let listed = listed().any(|line| line == key) && !thing.values().is_empty();
            if listed || entries[first..].iter().all(|entry| entry.portrait != portrait) {
                entries.push(Entry { key, thing, portrait });
            }
        }
    }
    entries
}

fn listed() -> impl Iterator<Item = &'static str> {
    include_str!("tile_ids.txt").lines()
}

/// The key of each tile id: those that are on record, and then any that are new.
pub(crate) fn ids(entries: &[Entry]) -> Vec<String> {
    let keys = entries.iter().map(|entry| &*entry.key);
    let new = keys.filter(|key| listed().all(|line| line != *key));
    listed().map(String::from).chain(new.map(String::from)).collect()
}

/// Both tilesets, each after its pictures.
pub(crate) fn files(entries: &[Entry]) -> Vec<Made> {
    terrain().into_iter().chain(things(entries)).collect()
}

fn tileset(name: &str, tile: IVec2, count: usize, columns: usize) -> Element {
    Element::new("tileset")
        .with("version", "1.8")
        .with("name", name)
        .with("tilewidth", tile.x)
        .with("tileheight", tile.y)
        .with("tilecount", count)
        .with("columns", columns)
}

fn image(source: &str, image: &RgbaImage) -> Element {
    Element::new("image")
        .with("source", source)
        .with("width", image.width())
        .with("height", image.height())
}

fn terrain() -> [Made; 2] {
    let (side, mut list) = (TILE as usize, view::draw_list());
    let mut sheet =
        RgbaImage::new((COLUMNS * side) as u32, (TERRAIN.len().div_ceil(COLUMNS) * side) as u32);
    let mut tiles = Vec::new();
    for (id, Terrain { class, turn, tile }) in terrain_tiles().enumerate() {
        let (x, y) = (id % COLUMNS * side, id / COLUMNS * side);
        imageops::replace(&mut sheet, &pictures::terrain(tile, &mut list), x as i64, y as i64);
        let property =
            |gravity| Element::new("property").with("name", TURN.spec.name).with("value", gravity);
        let element = Element::new("tile").with("id", id).with("type", class);
        tiles.push(element.properties(turn.map(property)));
    }
    let tileset = tileset("terrain", IVec2::splat(TILE), TERRAIN.len(), COLUMNS)
        .holding([image("terrain.png", &sheet)])
        .holding(tiles);
    [
        ("tilesets/terrain.png".into(), pictures::png(&sheet)),
        (TERRAIN_FILE.into(), tileset.document()),
    ]
}

fn things(entries: &[Entry]) -> Vec<Made> {
    let (mut files, mut tiles, mut largest) = (Vec::new(), Vec::new(), IVec2::ZERO);
    for (id, key) in ids(entries).iter().enumerate() {
        let Some(entry) = entries.iter().find(|entry| entry.key == *key) else { continue };
        let (Entry { thing, portrait, .. }, file) = (entry, entry.picture_file());
        let choices = thing.kind.properties.iter().filter_map(|spec| {
            let (_, value) = thing.values().iter().find(|(name, _)| *name == spec.name)?;
            Some(xml::property(thing.kind.name, spec).with("value", xml::spelt(value)))
        });
        let overhang = (portrait.overhang > 0).then(|| {
            let property = Element::new("property").with("name", OVERHANG).with("type", "int");
            property.with("value", portrait.overhang)
        });
        let tile = Element::new("tile").with("id", id).with("type", thing.kind.name);
        tiles.push(
            tile.properties(choices.chain(overhang)).holding([image(&file, &portrait.image)]),
        );
        largest = largest.max(ivec2(portrait.image.width() as i32, portrait.image.height() as i32));
        files.push((format!("tilesets/{file}").into(), pictures::png(&portrait.image)));
    }
    let grid =
        Element::new("grid").with("orientation", "orthogonal").with("width", 1).with("height", 1);
    let tileset = tileset("things", largest, tiles.len(), 0).holding([grid]).holding(tiles);
    files.push((THINGS_FILE.into(), tileset.document()));
    files
}
