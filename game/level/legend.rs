//! A sketch's header: what the level says about itself, and what its characters stand for.

use std::collections::BTreeMap;
use std::sync::Arc;

use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::{limits, names};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::places::{self, Places};
use super::toml_text::{Entry, TomlText};
use super::{About, Faults, cut, terrain, terrain_named};
use crate::assets::Home;
use crate::registry;
use crate::rules::{Given, Route, Spec, TILE, Thing};

/// The things that every sketch knows. `v` is a spike that hangs.
const THINGS: [(char, &str); 13] = [
    ('@', "hero"),
    ('k', "key"),
    ('D', "door"),
    ('P', "princess"),
    ('$', "gem"),
    ('+', "life"),
    ('s', "spring"),
    ('o', "bubble"),
    ('^', "spike"),
    ('v', "spike"),
    ('f', "flame"),
    ('_', "trap_door"),
    ('!', "checkpoint"),
];

/// No point of a route is further from its thing than this many tiles.
const LONGEST_ROUTE: f64 = 100_000.0;

/// What a character stands for.
#[derive(Clone)]
pub enum Meaning {
    /// Terrain.
    Tile(Tile),
    /// Its place is filled in where it is used.
    Thing(Thing),
}

pub(super) struct Legend {
    pub meanings: BTreeMap<char, Meaning>,
    pub places: Vec<Places>,
}

/// The characters that every sketch knows, and what they stand for.
pub fn characters() -> impl Iterator<Item = (char, Meaning)> {
    let things = THINGS.into_iter().filter_map(|(character, name)| {
        let mut thing = Thing::new(registry::named(name)?, Rect::default(), 0);
        thing.orient(if character == 'v' { Dir::Up } else { Dir::Down }, Dir::Right);
        Some((character, Meaning::Thing(thing)))
    });
    let tiles = ".#=H~/\\ "
        .chars()
        .filter_map(|c| Some((c, Tile::from_char(c)?)))
        .chain(terrain_named("dirt").map(|dirt| ('%', dirt)));
    tiles.map(|(c, tile)| (c, Meaning::Tile(tile))).chain(things)
}

impl Legend {
    pub(crate) fn get(&self, character: char) -> Option<&Meaning> {
        // Text pasted from a page has other spaces, which look the same.
        self.meanings.get(&if character.is_whitespace() && character != '\t' {
            ' '
        } else {
            character
        })
    }
}

/// The TOML before a sketch's `---`.
pub(crate) type Header<'a> = TomlText<'a>;

impl Header<'_> {
    pub(super) fn parse(
        &self,
        home: &Home,
        faults: &mut Faults,
    ) -> Result<(About, Legend), FileError> {
        let table = self.table("the header")?;
        let mut about = About::new(&home.level);
        let mut legend = Legend { meanings: characters().collect(), places: Vec::new() };
        for (key, value) in self.entries(table.get_ref(), true, faults) {
            let name = key.get_ref();
            match value.get_ref() {
                DeValue::Table(entries) if names::same(name, "legend") => {
                    for entry in self.entries(entries, false, faults) {
                        if let Some(character) = faults.note(self.character(entry.0)) {
                            // It is known all the same, so that its uses are not faults as well.
                            let meaning = self.meaning(entry, faults);
                            let meaning =
                                faults.note(meaning).unwrap_or(Meaning::Tile(Tile::EMPTY));
                            legend.meanings.insert(character, meaning);
                        }
                    }
                }
                DeValue::Table(entries) if names::same(name, places::SECTION) => {
                    for entry in self.entries(entries, false, faults) {
                        legend.places.extend(faults.note(self.places(entry)));
                    }
                }
                // Without its legend, all of the grid would seem to be at fault.
                DeValue::Table(_) if name.chars().count() > 1 => {
                    let known = ["legend", places::SECTION];
                    return Err(self.fault(key, names::unknown("section", name, known)));
                }
                _ if name.chars().count() == 1 => {
                    return Err(self
                        .fault(key, "a character's meaning goes under a line that says [legend]"));
                }
                other => {
                    if let Err(why) = about.set(name, &given(other), home) {
                        faults.add_harmless(self.fault(key, why));
                    }
                }
            }
        }
        Ok((about, legend))
    }

    fn character(&self, key: &Spanned<DeString<'_>>) -> Result<char, FileError> {
        key.get_ref().parse().map_err(|_| {
            let hint = match Spec::find(About::PROPERTIES.into_iter(), key.get_ref(), "") {
                Ok(_) => "move this line above [legend]",
                Err(_) => "each entry of the legend is for one character",
            };
            self.fault(
                key,
                format!("{} is not one character; {hint}", names::quoted(key.get_ref())),
            )
        })
    }

    fn places(&self, (key, value): Entry<'_>) -> Result<Places, FileError> {
        let area = |place: &Spanned<DeValue<'_>>| {
            let numbers =
                place.get_ref().as_array()?.iter().map(|it| Some(pixels(it)?.round() as i32));
            match numbers.collect::<Option<Vec<_>>>()?[..] {
                [x, y] => Some(Rect::new(x, y, TILE, TILE)),
                [x, y, w, h] if w.min(h) >= 0 => Some(Rect::new(x, y, w, h)),
                _ => None,
            }
        };
        let boxes = value.get_ref().as_array().and_then(|it| it.iter().map(area).collect());
        let how = "list each place as [column, row] or [column, row, width, height], as in g = [[4, 2], [9, 0, 3, 5]]";
        let (character, line) = (self.character(key)?, self.line(key));
        Ok(Places { character, boxes: boxes.ok_or_else(|| self.fault(key, how))?, line })
    }

    fn meaning(&self, (key, value): Entry<'_>, faults: &mut Faults) -> Result<Meaning, FileError> {
        let mut settings = match value.get_ref() {
            DeValue::Table(table) => self.entries(table, true, faults),
            _ => Vec::new(),
        };
        let kind = settings.extract_if(.., |(name, _)| names::same(name.get_ref(), "kind")).next();
        let (key, value) = kind.unwrap_or((key, value));
        let Some(name) = value.get_ref().as_str() else {
            return Err(self.fault(
                key,
                r#"give a kind in quotes, as in m = "mummy" or m = { kind = "mummy", speed = 3 }"#,
            ));
        };

        if let Some(tile) = terrain_named(name) {
            let values = settings.into_iter().map(|(key, value)| {
                let spec = Spec::find(cut::PROPERTIES.into_iter(), key.get_ref(), "terrain");
                spec.and_then(|spec| Ok((spec.name, spec.check(&given(value.get_ref()))?)))
                    .map_err(|cause| self.fault(key, cause))
            });
            return Ok(Meaning::Tile(cut::apply(tile, &values.collect::<Result<_, _>>()?)));
        }
        let kind = registry::named(name).ok_or_else(|| {
            self.fault(key, registry::unknown(name, terrain().map(|(name, _)| name)))
        })?;
        let mut thing = Thing::new(kind, Rect::default(), 0);
        for (key, value) in settings {
            let set = thing.set(key.get_ref(), &given(value.get_ref()));
            faults.note(set.map_err(|cause| self.fault(key, cause)));
        }
        Ok(Meaning::Thing(thing))
    }
}

pub(super) fn given(value: &DeValue<'_>) -> Given {
    match value {
        DeValue::Boolean(flag) => Given::Flag(*flag),
        DeValue::String(text) => Given::Text(text.to_string()),
        DeValue::Array(points) => route(points).map_or(Given::Other("this list"), Given::Route),
        DeValue::Table(table) => full_route(table).map_or(Given::Other("a table"), Given::Route),
        DeValue::Datetime(_) => Given::Other("a date"),
        _ => number(value).map_or(Given::Other("a number that large"), Given::Number),
    }
}

pub(super) fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

fn route(offsets: &[Spanned<DeValue<'_>>]) -> Option<Arc<Route>> {
    let mut points = Vec::new();
    for offset in offsets {
        let [x, y] = &offset.get_ref().as_array()?[..] else { return None };
        let pixels = |tiles: &Spanned<DeValue<'_>>| {
            number(tiles.get_ref())
                .filter(|tiles| tiles.abs() <= LONGEST_ROUTE)
                .map(|tiles| (tiles as f32 * TILE as f32).round() + 0.0)
        };
        points.push(vec2(pixels(x)?, pixels(y)?));
    }
    Some(route_through(points))
}

/// A route of which nothing is implied: its points, where they count from, and whether it is a loop.
fn full_route(table: &DeTable<'_>) -> Option<Arc<Route>> {
    let mut route = Route { points: Vec::new(), relative: true, closed: false };
    for (key, value) in table {
        match (&**key.get_ref(), value.get_ref()) {
            ("relative", &DeValue::Boolean(flag)) => route.relative = flag,
            ("closed", &DeValue::Boolean(flag)) => route.closed = flag,
            ("points", DeValue::Array(points)) => {
                for point in points.iter() {
                    let [x, y] = &point.get_ref().as_array()?[..] else { return None };
                    route.points.push(vec2(pixels(x)? as f32, pixels(y)? as f32));
                }
            }
            _ => return None,
        }
    }
    (!route.points.is_empty()).then(|| route.into())
}

/// A number of tiles as pixels, unless it is further than a sprite can be.
fn pixels(tiles: &Spanned<DeValue<'_>>) -> Option<f64> {
    let pixels = number(tiles.get_ref())? * f64::from(TILE);
    (pixels.abs() <= f64::from(limits::COORDINATE)).then_some(pixels)
}

/// A route starts at its thing, and is closed if it ends there. The points are in pixels from it.
pub(crate) fn route_through(mut points: Vec<Vec2>) -> Arc<Route> {
    points.insert(0, Vec2::ZERO);
    points.dedup();
    let closed = points.len() > 1 && points.pop_if(|last| *last == Vec2::ZERO).is_some();
    Arc::new(Route { points, relative: true, closed })
}
