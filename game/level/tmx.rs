//! Levels made in Tiled: terrain by the class of each tile, things by the class of each object.

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;
use bb_engine::tiled::{Map, Object, ObjectShape, Properties, TileDef, Value};
use bb_engine::{limits, names};

use super::picture::{self, OVERHANG};
use super::{About, Faults, Level, Source, TURN, terrain_named};
use crate::registry;
use crate::rules::{self, Allowed, Given, Kind, Placing, Route, TILE, Thing};

/// The property in which the Tiled project shows a class's help. It changes nothing.
pub const HELP: &str = "help";

/// Whether a tile stands for terrain or a thing, which the game draws in its own way. Any other tile
/// is the author's art.
pub fn is_own_tile(tile: &TileDef) -> bool {
    terrain_named(&tile.class).is_some() || registry::named(&tile.class).is_some()
}

pub fn load(files: Arc<dyn Files>, file: &Path, faults: &mut Faults) -> Result<Level, FileError> {
    let (map, broken) = Map::load_with_broken_references(&*files, file)?;
    if map.tile_size != IVec2::splat(TILE) {
        let IVec2 { x, y } = map.tile_size;
        return Err(map.origin.error(format!(
            "the map's tiles are {x} x {y} px and the game's are {TILE} x {TILE}; change them under Map > Map Properties"
        )));
    }
    let mut about = About::new(file);
    set_each(&map, &map.properties, |name, given| about.set(name, given))
        .for_each(|fault| faults.add_harmless(fault));
    let tiles = map.tile_map(|tile| terrain_of(&map, tile))?;
    let map = Arc::new(map);
    let source = Some(Source { map: map.clone(), files });
    let things = painted_things(&map, &tiles, faults);
    let mut level = Level { source, ..Level::listed(file, about, tiles, things) };

    for mut reference in broken.into_iter().take(Faults::MOST + 1) {
        let holds_it = |object: &&Object| {
            object.properties.iter().any(|property| {
                matches!(property.value, Value::Object(Some(_)))
                    && (&*property.origin.file, property.origin.line)
                        == (&*reference.file, reference.line)
            })
        };
        if let Some(object) = map.objects().find(holds_it) {
            reference.cause += &format!(" [at {}]", level.place(object.bounds));
        }
        faults.add(reference);
    }
    for object in map.objects() {
        // Every object may repeat all the faults of its tile.
        if faults.is_full() {
            break;
        }
        let mut own = Vec::new();
        match kind_of(object) {
            Ok(kind) => level.things.extend(kind.map(|kind| thing(&map, object, kind, &mut own))),
            Err(fault) => own.push(fault),
        }
        for mut fault in own {
            // One in a tileset or a template is the same fault for every object that uses it.
            if fault.file == *map.origin.file && fault.line >= object.origin.line {
                fault.cause += &format!(" [at {}]", level.place(object.bounds));
            }
            faults.add(fault);
        }
    }
    let no_hero = map
        .origin
        .error("the level has no hero; add an object whose class is `hero` where he starts");
    level.finished(no_hero, faults)
}

fn terrain_of(map: &Map, tile: &TileDef) -> Result<Option<Tile>, String> {
    let Some(mut terrain) = terrain_named(&tile.class) else { return Ok(None) };
    if let Some(given) = tile.properties.value(TURN.spec.name).and_then(|value| given(map, value)) {
        terrain.shape = terrain.shape.turned(TURN.read(Some(TURN.spec.check(&given)?)).quarters());
    }
    Ok(Some(terrain))
}

/// Things that were painted on a tile layer, as a row of spikes is most easily.
fn painted_things(map: &Map, tiles: &TileMap, faults: &mut Faults) -> Vec<Thing> {
    let mut things = Vec::new();
    for layer in map.layers.iter().filter(|layer| layer.parallax == Vec2::ONE) {
        let has_things = |cells: &&bb_engine::tiled::Cells| {
            cells.tiles().iter().any(|tile| registry::named(&tile.class).is_some())
        };
        for painted in layer.cells().filter(has_things).into_iter().flat_map(|cells| cells.iter()) {
            let Some(kind) = registry::named(&painted.tile.class) else { continue };
            // Tiled draws a larger picture up and to the right from its cell's bottom left corner.
            let cell = tiles.cell_rect(painted.cell);
            let size = painted.tile.picture.region.size();
            let size = if painted.flips.diagonal { ivec2(size.y, size.x) } else { size };
            let area = Rect::new(cell.x, cell.bottom() - size.y, size.x, size.y)
                .moved(layer.offset.round().as_ivec2() + painted.tile.tileset.offset);
            let mut thing = Thing::new(kind, area, painted.line);
            set_each(map, &painted.tile.properties, |name, given| thing.set(name, given))
                .for_each(|fault| faults.add(fault));
            picture::follow(&mut thing, painted.tile, |dir| painted.flips.apply(dir));
            things.push(thing);
            if things.len() > limits::OBJECTS || faults.is_full() {
                return things;
            }
        }
    }
    things
}

/// An object with no class is art, a route or a note, unless its name is that of a kind.
fn kind_of(object: &Object) -> Result<Option<&'static Kind>, FileError> {
    if object.class.trim().is_empty() {
        let is_line = matches!(object.shape, ObjectShape::Polyline(_) | ObjectShape::Polygon(_));
        return Ok(registry::named(&object.name).filter(|_| !is_line));
    }
    let kind =
        registry::named(&object.class).ok_or_else(|| match terrain_named(&object.class) {
            Some(_) => object.origin.error(format!(
                "{} is terrain; paint it on a tile layer",
                names::quoted(&object.class)
            )),
            None => object.class_origin.error(registry::unknown(&object.class, [])),
        })?;
    Ok(Some(kind))
}

fn thing(map: &Map, object: &Object, kind: &'static Kind, faults: &mut Vec<FileError>) -> Thing {
    let own_route = route(object);
    let area = match &own_route {
        Some(route) => Rect::around(route.points[0].round().as_ivec2(), kind.size),
        None if kind.placing == Placing::Fills && object.bounds.is_empty() => {
            Rect::around(object.bounds.min(), kind.size)
        }
        None => object.bounds,
    };
    let mut thing = Thing::new(kind, area, object.origin.line);
    // A line whose class is a kind is that thing and its route in one.
    if let Some(route) = own_route {
        let spec = kind.properties.iter().find(|spec| spec.allowed == Allowed::Route);
        let no_route = || {
            format!("a `{}` cannot be a line; make it a tile, a rectangle or a point", kind.name)
        };
        let set =
            spec.ok_or_else(no_route).and_then(|spec| thing.set(spec.name, &Given::Route(route)));
        faults.extend(set.err().map(|cause| object.origin.error(cause)));
    }
    faults.extend(set_each(map, &object.properties, |name, given| thing.set(name, given)));
    match &object.tile {
        Some(tile) => picture::follow(&mut thing, tile, |dir| object.pointing(dir)),
        None => picture::turn(&mut thing, |dir| object.pointing(dir)),
    }
    anchor_routes(&mut thing);
    thing
}

/// A route that starts in the middle of its thing is the same as a sketch's, and must hash the same.
fn anchor_routes(thing: &mut Thing) {
    let start = thing.sprite().rect().centre().as_vec2();
    for (name, value) in thing.values().to_vec() {
        if let rules::Value::Route(route) = value
            && route.points[0] == start
        {
            let points = route.points.iter().map(|point| *point - start).collect();
            let route = Route { points, relative: true, closed: route.closed };
            thing.set(name, &Given::Route(route.into())).expect("it took a route before");
        }
    }
}

fn route(object: &Object) -> Option<Arc<Route>> {
    let (points, closed) = match &object.shape {
        ObjectShape::Polyline(points) => (points, false),
        ObjectShape::Polygon(points) => (points, true),
        _ => return None,
    };
    // One past the limit is enough for the route to be refused.
    let points = Vec::from_iter(points.iter().copied().take(Route::MOST_POINTS + 1));
    (!points.is_empty()).then(|| Arc::new(Route { points, relative: false, closed }))
}

/// Sets each property as the iterator is drained, and yields the faults.
fn set_each(
    map: &Map,
    properties: &Properties,
    mut set: impl FnMut(&str, &Given) -> Result<(), String>,
) -> impl Iterator<Item = FileError> {
    let played = properties.iter().filter(|it| ![HELP, OVERHANG].contains(&&*it.name));
    played.filter_map(move |property| {
        let cause = set(&property.name, &given(map, &property.value)?).err()?;
        Some(property.origin.error(cause))
    })
}

fn given(map: &Map, value: &Value) -> Option<Given> {
    Some(match value {
        // Tiled writes these for a property that was added and not filled in.
        Value::Object(None) => return None,
        Value::Text(text) if text.is_empty() => return None,
        Value::Bool(flag) => Given::Flag(*flag),
        Value::Int(whole) => Given::Number(*whole as f64),
        Value::Float(number) => Given::Number(*number),
        Value::Text(text) => Given::Text(text.clone()),
        // A reference to no object has been reported already.
        Value::Object(Some(id)) => route(map.object(*id)?)
            .map_or(Given::Other("an object that is not a line"), Given::Route),
        Value::Colour(_) => Given::Other("a colour"),
        Value::File(_) => Given::Other("a file"),
        Value::Class(_) => Given::Other("a class"),
        Value::List(_) => Given::Other("a list"),
    })
}
