//! A level as a Tiled map.

use std::collections::{BTreeMap, BTreeSet};

use bb_engine::draw::Flips;
use bb_engine::limits;
use bb_engine::prelude::*;
use bb_engine::tiled::Classes;

use super::catalog::{Catalog, Stamp};
use super::tilesets::{TERRAIN_FILE, THINGS_FILE};
use super::xml::{self, Element};
use crate::level::{self, About, Level};
use crate::rules::{Placing, Route, TILE, Thing, Value};

/// What Tiled shows behind the level: a sky, against which both ground and things can be made out.
pub(super) const BACKGROUND: &str = "#8fc4e0";
/// The names of the layers that it may have, from the back.
pub(super) const LAYERS: [&str; 5] = ["Water", "Ground", "Painted things", "Things", "Routes"];
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_OVER: u32 = 1 << 30;

/// The tilesets that a map is written for.
pub(crate) struct Tilesets {
    pub terrain: Catalog,
    pub things: Catalog,
    /// Those of the project beside it, whose defaults its author may have changed.
    pub classes: Classes,
}

impl Tilesets {
    fn first_thing(&self) -> u32 {
        1 + self.terrain.span
    }
}

/// The map's file. Terrain that the tileset lacks is left out, and such a thing is a plain box.
/// It fails on a limit that the map would be over.
pub(crate) fn write(level: &Level, tilesets: &Tilesets) -> Result<Vec<u8>, String> {
    let number = |wanted: Tile| {
        let found = tilesets.terrain.terrain.iter().find(|(_, tile)| *tile == wanted);
        found.map_or(0, |(id, _)| 1 + id)
    };
    let painted = painted(level, tilesets);
    let tiles = &level.tiles;
    let water = |cell| if tiles.get(cell).water { number(Tile::WATER) } else { 0 };
    let ground = |cell| number(Tile { water: false, ..tiles.get(cell) });
    let zones = |cell: Cell| painted.get(&(cell.row, cell.col)).map_or(0, |&(_, number)| number);
    let mut layers =
        vec![tile_layer(1, LAYERS[0], tiles, water), tile_layer(2, LAYERS[1], tiles, ground)];
    if !painted.is_empty() {
        layers.push(tile_layer(3, LAYERS[2], tiles, zones));
    }

    let skipped: BTreeSet<_> = painted.values().map(|&(index, _)| index).collect();
    let mut objects = Objects { tilesets, things: Vec::new(), routes: Vec::new(), last_id: 0 };
    for (_, thing) in level.things.iter().enumerate().filter(|(index, _)| !skipped.contains(index))
    {
        objects.add(thing);
    }
    if objects.last_id as usize > limits::OBJECTS {
        let (things, paths, limit) = (objects.things.len(), objects.routes.len(), limits::OBJECTS);
        return Err(format!(
            "its {things} things and their {paths} paths are over the limit of {limit} objects; remove some, or keep it as a sketch"
        ));
    }
    for (name, objects) in [(LAYERS[3], objects.things), (LAYERS[4], objects.routes)] {
        if !objects.is_empty() {
            let layer = Element::new("objectgroup").with("id", layers.len() + 1).with("name", name);
            layers.push(layer.holding(objects));
        }
    }

    let tileset =
        |first, file| Element::new("tileset").with("firstgid", first).with("source", file);
    let map = Element::new("map")
        .with("version", "1.8")
        .with("orientation", "orthogonal")
        .with("renderorder", "right-down")
        .with("width", tiles.cols())
        .with("height", tiles.rows())
        .with("tilewidth", TILE)
        .with("tileheight", TILE)
        .with("infinite", 0)
        .with("backgroundcolor", BACKGROUND)
        .with("nextlayerid", layers.len() + 1)
        .with("nextobjectid", objects.last_id + 1)
        .properties(about(&level.about))
        .holding([tileset(1, TERRAIN_FILE), tileset(tilesets.first_thing(), THINGS_FILE)])
        .holding(layers)
        .document();
    if map.len() as u64 > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(format!("it would be over the limit of {limit} MiB; keep it as a sketch"));
    }
    Ok(map)
}

/// All of them are written, so that an author finds them under Map Properties.
fn about(about: &About) -> impl Iterator<Item = Element> {
    let mut values = about.values();
    values.sort_by_key(|(spec, _)| spec.name);
    values
        .into_iter()
        .map(|(spec, value)| xml::property("level", &spec).with("value", xml::spelt(&value)))
}

fn tile_layer(id: u32, name: &str, tiles: &TileMap, number: impl Fn(Cell) -> u32) -> Element {
    let row = |row| {
        let numbers = (0..tiles.cols()).map(|col| number(Cell { col, row }).to_string());
        numbers.collect::<Vec<_>>().join(",")
    };
    let rows: Vec<_> = (0..tiles.rows()).map(row).collect();
    let data =
        Element::new("data").with("encoding", "csv").text(format!("\n{}\n", rows.join(",\n")));
    let layer = Element::new("layer").with("id", id).with("name", name);
    layer.with("width", tiles.cols()).with("height", tiles.rows()).holding([data])
}

/// Neighbouring cells of a zone or a block, by row and column: each thing's index and tile number.
/// One large object would play differently from many small ones, but tiles on a layer play the same.
fn painted(level: &Level, tilesets: &Tilesets) -> BTreeMap<(i32, i32), (usize, u32)> {
    let cells = level.things.iter().enumerate().filter_map(|(index, thing)| {
        let cell = level.tiles.cell_at(thing.area.min());
        let stamp = tilesets.things.stamp(thing).filter(|stamp| {
            thing.kind.placing == Placing::Fills
                && thing.area == level.tiles.cell_rect(cell)
                && level.tiles.bounds().contains(thing.area.min())
                && stamp.size == thing.area.size()
                && stamp.thing.values() == thing.values()
        })?;
        Some(((cell.row, cell.col), (index, tilesets.first_thing() + stamp.id)))
    });
    let all: BTreeMap<_, _> = cells.collect();
    let has_neighbour = |(row, col): (i32, i32)| {
        Dir::ALL.iter().any(|dir| all.contains_key(&(row + dir.vec().y, col + dir.vec().x)))
    };
    all.iter()
        .filter(|(cell, _)| has_neighbour(**cell))
        .map(|(cell, tile)| (*cell, *tile))
        .collect()
}

struct Objects<'a> {
    tilesets: &'a Tilesets,
    things: Vec<Element>,
    routes: Vec<Element>,
    last_id: u32,
}

impl Objects<'_> {
    fn object(&mut self) -> Element {
        self.last_id += 1;
        Element::new("object").with("id", self.last_id)
    }

    fn add(&mut self, thing: &Thing) {
        let (object, shown) = match self.tilesets.things.stamp(thing) {
            Some(stamp) => self.picture(thing, stamp),
            None => {
                let object = self.object().with("type", thing.kind.name);
                (
                    boxed(object, thing.area.min(), thing.area.size()),
                    Thing::new(thing.kind, thing.area, 0),
                )
            }
        };
        let mut properties = Vec::new();
        for (name, value) in thing.values().iter().filter(|value| !shown.values().contains(value)) {
            let Some(spec) = Thing::properties(thing.kind).find(|spec| spec.name == *name) else {
                continue;
            };
            let value = match value {
                Value::Route(route) => self.route(thing, route).to_string(),
                other => xml::spelt(other),
            };
            properties.push(xml::property(thing.kind.name, &spec).with("value", value));
        }
        // What the thing leaves as it is must be said, if its class would give it something else.
        let of_class = self.tilesets.classes.of_object(thing.kind.name);
        for spec in Thing::properties(thing.kind) {
            let given = of_class.and_then(|class| level::plain(class.value(spec.name)?));
            let is_set = |thing: &Thing| thing.values().iter().any(|(name, _)| *name == spec.name);
            let is_turned = Thing::SHARED.contains(&spec) && is_set(&shown);
            if let Some((given, usual)) = given.zip(spec.default_value())
                && spec.check(&given).as_ref() != Ok(&usual)
                && (!is_set(thing) || is_turned)
            {
                properties
                    .push(xml::property(thing.kind.name, &spec).with("value", xml::spelt(&usual)));
            }
        }
        self.things.push(object.properties(properties));
    }

    /// A tile object that is flipped and turned as the thing is, and the thing that it alone spells.
    fn picture(&mut self, thing: &Thing, stamp: &Stamp) -> (Element, Thing) {
        let sprite = thing.sprite();
        let mut respelt = thing.clone();
        respelt.orient(sprite.down(), sprite.ahead());
        let (mut shown, mut feet, mut ahead) = (stamp.thing.clone(), Dir::Down, Dir::Right);
        // What flips cannot spell, such as no gravity, is left to properties on an upright picture.
        if respelt.values() == thing.values() && thing.kind.placing != Placing::Fills {
            (feet, ahead) = (sprite.down(), sprite.ahead());
            shown.orient(feet, ahead);
        }
        let quarters = if feet.is_horizontal() { feet.quarters() } else { 0 };
        let flips = Flips {
            horizontal: Dir::Right.turned(quarters) != ahead,
            vertical: feet == Dir::Up,
            diagonal: false,
        };

        let (size, bounds) = if thing.kind.placing == Placing::Fills {
            (thing.area.size(), thing.area)
        } else {
            let body = Rect::new(0, 0, stamp.size.x, stamp.size.y - stamp.overhang);
            let body = body.turned(feet.quarters() - sprite.down().quarters()).size();
            let body = thing.area.stand(body, sprite.down());
            // The loader centres a cell on the picture, which for an odd size rounds the other way.
            let cell = |area: Rect| area.stand(IVec2::splat(TILE), sprite.down()).min();
            let body = body.moved(cell(thing.area) - cell(body));
            (stamp.size, body.union(body.beside(feet, stamp.overhang)))
        };
        // A tile object is placed, and turned about, its own bottom left corner.
        let corner = bounds.min() - Rect::new(0, -size.y, size.x, size.y).turned(quarters).min();
        let number = (self.tilesets.first_thing() + stamp.id)
            | (u32::from(flips.horizontal) * FLIPPED_ACROSS)
            | (u32::from(flips.vertical) * FLIPPED_OVER);
        let object = boxed(self.object().with("gid", number), corner, size);
        (if quarters == 0 { object } else { object.with("rotation", 90 * quarters) }, shown)
    }

    /// Adds a line, and gives its id.
    fn route(&mut self, thing: &Thing, route: &Route) -> u32 {
        let from = thing.origin_of(route);
        let points: Vec<_> = route.points.iter().map(|at| format!("{},{}", at.x, at.y)).collect();
        let line = Element::new(if route.closed { "polygon" } else { "polyline" });
        let object = self.object().with("name", format!("{} route", thing.kind.name));
        let object = object.with("x", from.x).with("y", from.y);
        self.routes.push(object.holding([line.with("points", points.join(" "))]));
        self.last_id
    }
}

fn boxed(object: Element, at: IVec2, size: IVec2) -> Element {
    object.with("x", at.x).with("y", at.y).with("width", size.x).with("height", size.y)
}
