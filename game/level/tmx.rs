//! Levels made in Tiled: terrain by the class of each tile, things by the class of each object.

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;
use bb_engine::tiled::{Map, Object, ObjectShape, Properties, TileDef, Value};
use bb_engine::{limits, names};

use super::{About, Level, Source, TURN, terrain_named};
use crate::registry::{self, Allowed, Choice, Given, Kind, Placing, Route, Thing};
use crate::rules::TILE;

/// The property of a tile that gives the pixels by which its picture reaches below its thing's feet.
pub const OVERHANG: &str = "overhang";
/// The property in which the Tiled project shows a class's help. It changes nothing.
pub const HELP: &str = "help";

/// Whether a tile stands for terrain or a thing, which the game draws in its own way. Any other tile
/// is the author's art.
pub fn is_own_tile(tile: &TileDef) -> bool {
    terrain_named(&tile.class).is_some() || registry::named(&tile.class).is_some()
}

pub fn load(files: Arc<dyn Files>, file: &Path) -> Result<Level, FileError> {
    let map = Map::load(&*files, file)?;
    if map.tile_size != IVec2::splat(TILE) {
        let IVec2 { x, y } = map.tile_size;
        return Err(map.origin.error(format!(
            "the map's tiles are {x} x {y} px and the game's are {TILE} x {TILE}; change them under Map > Map Properties"
        )));
    }
    let mut about = About::new(file);
    set_each(&map, &map.properties, |name, given| about.set(name, given))?;
    let tiles = map.tile_map(|tile| terrain_of(&map, tile))?;

    let mut things = painted_things(&map, &tiles)?;
    for object in map.objects() {
        if let Some(kind) = kind_of(object)? {
            things.push(thing(&map, object, kind)?);
        }
    }
    let no_hero = map
        .origin
        .error("the level has no hero; add an object whose class is `hero` where he starts");
    let level = Level::new(file, about, tiles, things, no_hero)?;
    Ok(Level { source: Some(Source { map: Arc::new(map), files }), ..level })
}

fn terrain_of(map: &Map, tile: &TileDef) -> Result<Option<Tile>, String> {
    let Some(mut terrain) = terrain_named(&tile.class) else { return Ok(None) };
    if let Some(given) = tile.properties.value(TURN.spec.name).and_then(|value| given(map, value)) {
        terrain.shape = terrain.shape.turned(TURN.read(Some(TURN.spec.check(&given)?)).quarters());
    }
    Ok(Some(terrain))
}

/// Things that were painted on a tile layer, as a row of spikes is most easily.
fn painted_things(map: &Map, tiles: &TileMap) -> Result<Vec<Thing>, FileError> {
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
            set_each(map, &painted.tile.properties, |name, given| thing.set(name, given))?;
            match_picture(&mut thing, painted.tile, |dir| painted.flips.apply(dir));
            things.push(thing);
            if things.len() > limits::OBJECTS {
                return Ok(things);
            }
        }
    }
    Ok(things)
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
            None => object.class_origin.error(names::unknown(
                "kind",
                &object.class,
                registry::placeable().map(|kind| kind.name),
            )),
        })?;
    Ok(Some(kind))
}

fn thing(map: &Map, object: &Object, kind: &'static Kind) -> Result<Thing, FileError> {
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
        set.map_err(|cause| object.origin.error(cause))?;
    }
    let mut routes = Vec::new();
    set_each(map, &object.properties, |name, given| {
        if let Given::Route(route) = given {
            routes.push((name.to_owned(), route.clone()));
        }
        thing.set(name, given)
    })?;
    match &object.tile {
        Some(tile) => match_picture(&mut thing, tile, |dir| object.pointing(dir)),
        None => turn(&mut thing, |dir| object.pointing(dir)),
    }
    // A route that starts in the middle of its thing is the same as a sketch's, and hashes so.
    let start = thing.sprite().rect().centre().as_vec2();
    for (name, route) in routes.into_iter().filter(|(_, route)| route.points[0] == start) {
        let points = route.points.iter().map(|point| *point - start).collect();
        let route = Route { points, relative: true, closed: route.closed };
        thing.set(&name, &Given::Route(route.into())).map_err(|why| object.origin.error(why))?;
    }
    Ok(thing)
}

/// Turns a thing as its picture is turned, and moves it from the picture's box to where it is shown.
fn match_picture(thing: &mut Thing, tile: &TileDef, pointing: impl Fn(Dir) -> Dir) {
    if thing.kind.placing == Placing::Fills {
        return turn_arrow(thing, pointing);
    }
    turn(thing, &pointing);
    let (picture, feet) = (thing.area, pointing(Dir::Down));
    let (height, natural) = (picture.turned(feet.quarters()).h, tile.picture.region.h.max(1));
    let overhang = match tile.properties.value(OVERHANG) {
        Some(&Value::Int(pixels)) => {
            pixels.clamp(0, natural.into()) * i64::from(height) / i64::from(natural)
        }
        _ => 0,
    };
    let above_feet = picture.edge(feet.opposite(), height - overhang as i32);
    let width = picture.turned(feet.quarters()).w;
    if thing.kind.placing == Placing::Bridges && width != tile.picture.region.w {
        thing.area = above_feet;
        // Squeezed to one tile it looks like any other cell, so only its `width` can tell.
        _ = thing.set("width", &Given::Number(1.0));
    } else {
        thing.area = above_feet.stand(IVec2::splat(TILE), thing.sprite().down());
    }
}

/// A zone's picture is an arrow, so turning it turns its `direction`.
fn turn_arrow(thing: &mut Thing, pointing: impl Fn(Dir) -> Dir) {
    let Some(spec) = thing.kind.properties.iter().find(|spec| spec.name == "direction") else {
        return;
    };
    let set = thing.values().iter().find(|(name, _)| *name == spec.name).map(|set| set.1.clone());
    let names = || Dir::NAMES.iter().zip(Dir::VALUES);
    if let Some(registry::Value::Choice(now)) = set.or(spec.default_value())
        && let Some((_, &dir)) = names().find(|(name, _)| **name == now)
        && let Some((turned, _)) = names().find(|(_, other)| **other == pointing(dir))
    {
        // A kind that does not take that direction keeps the one it has.
        _ = thing.set(spec.name, &Given::Text((*turned).into()));
    }
}

/// Flips and turns apply on top of the properties, so a hanging spike that is flipped stands.
fn turn(thing: &mut Thing, pointing: impl Fn(Dir) -> Dir) {
    let sprite = thing.sprite();
    let (down, ahead) = (pointing(sprite.down()), pointing(sprite.ahead()));
    if (down, ahead) != (sprite.down(), sprite.ahead()) {
        thing.orient(down, ahead);
    }
}

fn route(object: &Object) -> Option<Arc<Route>> {
    let (points, closed) = match &object.shape {
        ObjectShape::Polyline(points) => (points, false),
        ObjectShape::Polygon(points) => (points, true),
        _ => return None,
    };
    (!points.is_empty())
        .then(|| Arc::new(Route { points: points.clone(), relative: false, closed }))
}

fn set_each(
    map: &Map,
    properties: &Properties,
    mut set: impl FnMut(&str, &Given) -> Result<(), String>,
) -> Result<(), FileError> {
    for property in properties.iter().filter(|it| ![HELP, OVERHANG].contains(&&*it.name)) {
        if let Some(given) = given(map, &property.value) {
            set(&property.name, &given).map_err(|cause| property.origin.error(cause))?;
        }
    }
    Ok(())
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
        Value::Object(Some(id)) => map
            .object(*id)
            .and_then(route)
            .map_or(Given::Other("an object that is not a line"), Given::Route),
        Value::Colour(_) => Given::Other("a colour"),
        Value::File(_) => Given::Other("a file"),
        Value::Class(_) => Given::Other("a class"),
        Value::List(_) => Given::Other("a list"),
    })
}
