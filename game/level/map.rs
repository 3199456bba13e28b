//! Levels made in Tiled or LDtk: terrain as the engine finds it, things by the class of each object.

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;
use bb_engine::tiled::{self, Editor, Map, Object, ObjectShape, Properties, TileDef, Value};
use bb_engine::{limits, names};

use super::picture::{self, OVERHANG};
use super::{About, Faults, Level, Source, TURN, legend, terrain_named};
use crate::assets::Home;
use crate::registry;
use crate::rules::{self, Allowed, Given, Kind, Placing, Route, Spec, TILE, Thing};

/// The property in which the Tiled project shows a class's help. It changes nothing.
pub const HELP: &str = "help";
/// The tag of an LDtk tileset whose pictures are for the editor alone.
pub const EDITOR_ONLY: &str = "editor_only";

/// The name and size of the picture of the game's tileset of terrain, by which a copy of any age is known.
const TERRAIN_PICTURE: (&str, IVec2) = ("terrain.png", ivec2(6 * TILE, 2 * TILE));

/// Whether a tile is one of the game's terrain or stands for a thing, which the game draws in its own
/// way. Any other tile is the author's art.
pub(crate) fn is_own_tile(tile: &TileDef) -> bool {
    let (image, (name, size)) = (&tile.picture.image, TERRAIN_PICTURE);
    image.size == size && image.path.ends_with(name) && terrain_named(&tile.class).is_some()
        || registry::named(&tile.class).is_some()
        || !tile.has_picture()
        || tile.tileset.properties.flag(EDITOR_ONLY) == Some(true)
}

/// The name of the level with this index as `--level` takes it, if its file has several.
pub(super) fn name_among(world: &tiled::World, index: usize) -> Option<String> {
    let place = world.places().get(index).filter(|_| world.places().len() > 1)?;
    Some([&*place.world, &place.name].join("/").trim_start_matches('/').into())
}

/// Reads the level with this index among those of a file.
pub(crate) fn load(
    files: Arc<dyn Files>,
    file: &Path,
    (world, index): (&tiled::World, usize),
    faults: &mut Faults,
) -> Result<Level, FileError> {
    let (map, broken) = world.map_with_broken_references(&*files, index)?;
    let map = map.scaled(TILE as u32)?;
    let place = Some(&world.places()[index]).filter(|_| world.places().len() > 1);
    let mut about = About::new(
        &place.map_or(file.into(), |place| file.with_file_name(format!("{}.", place.name))),
    );
    let owner = Owner { map: &map, specs: &About::PROPERTIES, cell: Vec2::ZERO };
    let home = Home::new(files.clone(), file);
    let about_faults = owner.set_each(&map.properties, |name, given| about.set(name, given, &home));
    about_faults.for_each(|fault| faults.add_harmless(fault));
    let tiled::Collision { tiles, warnings, layers } =
        map.collision(&mut terrain_of, &terrain_named)?;
    let map = Arc::new(map);
    let source = Some(Source {
        map: map.clone(),
        files,
        level: name_among(world, index),
        warnings: map.warnings.iter().cloned().chain(warnings).collect(),
        terrain_layers: layers,
    });
    let things = painted_things(&map, faults);
    let mut level = Level { source, home, ..Level::listed(file, about, tiles, things) };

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
    let how = match map.editor {
        Editor::Tiled => "add an object whose class is `hero`",
        Editor::Ldtk => "add an entity called `hero`",
    };
    level
        .finished(map.origin.error(format!("the level has no hero; {how} where he starts")), faults)
}

/// The terrain that a tile stands for. That of a thing is empty, even on a layer that is solid.
pub(crate) fn terrain_of(tile: &TileDef) -> Result<Option<Tile>, String> {
    let turned = |terrain: Tile, gravity: &Given| {
        let down = TURN.read(Some(TURN.spec.check(gravity)?));
        Ok::<_, String>(Tile { shape: terrain.shape.turned(down.quarters()), ..terrain })
    };
    if let Some(terrain) = terrain_named(&tile.class) {
        let gravity = tile.properties.value(TURN.spec.name).and_then(plain);
        return gravity.map_or(Ok(terrain), |gravity| turned(terrain, &gravity)).map(Some);
    }
    if registry::named(&tile.class).is_some() {
        return Ok(Some(Tile::EMPTY));
    }
    // A value of an IntGrid has no properties, so its name holds its gravity, as in `slope_left`.
    let parts = tile.class.rsplit_once('_').filter(|_| !tile.has_picture());
    let named = parts.and_then(|(name, gravity)| {
        turned(terrain_named(name)?, &Given::Text(gravity.into())).ok()
    });
    Ok(named.or(tiled::terrain(tile)?))
}

/// Things that were painted on a tile layer, as a row of spikes is most easily.
fn painted_things(map: &Map, faults: &mut Faults) -> Vec<Thing> {
    let (mut things, scale) = (Vec::new(), map.scale());
    for layer in map.layers.iter().filter(|layer| layer.parallax == Vec2::ONE) {
        let has_things = |cells: &&tiled::Cells| {
            cells.tiles().iter().any(|tile| registry::named(&tile.class).is_some())
        };
        let cell_size = layer.cell_size.as_vec2() * scale;
        for painted in layer.cells().filter(has_things).into_iter().flat_map(|cells| cells.iter()) {
            let (tile, Cell { col, row }) = (painted.tile, painted.cell);
            let Some(kind) = registry::named(&tile.class) else { continue };
            // Tiled draws a larger picture up and to the right from its cell's bottom left corner.
            let natural = picture::size(tile, scale, cell_size);
            let size = if painted.flips.diagonal { ivec2(natural.y, natural.x) } else { natural };
            let foot =
                ivec2(col, row + 1).as_vec2() * cell_size + tile.tileset.offset.as_vec2() * scale;
            let foot = (foot + layer.offset.round())
                .round()
                .clamp_length_max(limits::COORDINATE as f32)
                .as_ivec2();
            let area = Rect::new(foot.x, foot.y - size.y, size.x, size.y);
            let mut thing = Thing::new(kind, area, painted.line);
            set_all(map, &tile.properties, &mut thing).into_iter().for_each(|it| faults.add(it));
            picture::follow(&mut thing, tile, natural, |dir| painted.flips.apply(dir));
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
    if terrain_named(&object.class).is_some() || object.is_wall() {
        return Ok(None);
    }
    let unknown = || object.class_origin.error(registry::unknown(&object.class, []));
    registry::named(&object.class).ok_or_else(unknown).map(Some)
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
    faults.extend(set_all(map, &object.properties, &mut thing));
    // In LDtk the box is the thing's place, whatever picture is shown in it.
    match object.tile.as_ref().filter(|_| map.editor == Editor::Tiled) {
        Some(tile) => {
            let natural = picture::size(tile, map.scale(), Vec2::ONE);
            picture::follow(&mut thing, tile, natural, |dir| object.pointing(dir));
        }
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

/// Sets a thing's properties, and gives the faults.
fn set_all(map: &Map, properties: &Properties, thing: &mut Thing) -> Vec<FileError> {
    let specs = Vec::from_iter(Thing::properties(thing.kind));
    let cell = (thing.area.centre().div_euclid(IVec2::splat(TILE)) * TILE + TILE / 2).as_vec2();
    let owner = Owner { map, specs: &specs, cell };
    owner.set_each(properties, |name, given| thing.set(name, given)).collect()
}

/// A level or a thing, as what has properties.
struct Owner<'a> {
    map: &'a Map,
    specs: &'a [Spec],
    /// The middle of its cell, from which a list of points leads on.
    cell: Vec2,
}

impl Owner<'_> {
    /// Sets each property as the iterator is drained, and yields the faults.
    fn set_each(
        &self,
        properties: &Properties,
        mut set: impl FnMut(&str, &Given) -> Result<(), String>,
    ) -> impl Iterator<Item = FileError> {
        // An author may add members to one of the game's classes, as notes.
        let is_played = |it: &&tiled::Property| match it.is_default {
            true => self.specs.iter().any(|spec| names::same(spec.name, &it.name)),
            false => ![HELP, OVERHANG].contains(&&*it.name),
        };
        properties.iter().filter(is_played).filter_map(move |property| {
            let cause = set(&property.name, &self.given(&property.value)?).err()?;
            Some(property.origin.error(cause))
        })
    }

    fn given(&self, value: &Value) -> Option<Given> {
        let through = |values: &[Value]| {
            let offsets = values.iter().take(Route::MOST_POINTS + 1).map(|value| match value {
                &Value::Point(point) => Some((point * self.map.scale() - self.cell).round() + 0.0),
                _ => None,
            });
            Some(Given::Route(legend::route_through(offsets.collect::<Option<_>>()?)))
        };
        match value {
            // A reference to no object has been reported already.
            Value::Object(Some(id)) => Some(
                route(self.map.object(*id)?)
                    .map_or(Given::Other("an object that is not a line"), Given::Route),
            ),
            Value::File(file) if self.specs == About::PROPERTIES => {
                let folder = self.map.origin.file.parent()?;
                let file = file.as_deref()?;
                Some(Given::Text(
                    file.strip_prefix(folder).unwrap_or(file).to_string_lossy().into(),
                ))
            }
            Value::Point(_) => through(std::slice::from_ref(value)),
            Value::List(items) if !items.is_empty() => through(items).or_else(|| plain(value)),
            _ => plain(value),
        }
    }
}

/// A value that needs no map to be understood. Editors write a blank for one that is not filled in.
pub(crate) fn plain(value: &Value) -> Option<Given> {
    Some(match value {
        Value::Object(None) => return None,
        Value::Text(text) if text.is_empty() => return None,
        Value::List(items) if items.is_empty() => return None,
        Value::Bool(flag) => Given::Flag(*flag),
        Value::Int(whole) => Given::Number(*whole as f64),
        Value::Float(number) => Given::Number(*number),
        Value::Text(text) => Given::Text(text.clone()),
        Value::Object(Some(_)) => Given::Other("an object"),
        Value::Point(_) => Given::Other("a point"),
        Value::Colour(_) => Given::Other("a colour"),
        Value::File(_) => Given::Other("a file"),
        Value::Class(_) => Given::Other("a class"),
        Value::List(_) => Given::Other("a list"),
    })
}
