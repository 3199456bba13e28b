//! A level as a sketch.

mod revision;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use bb_engine::files::FileError;
use bb_engine::hash;
use bb_engine::prelude::*;

use super::xml;
use crate::level::{self, Faults, Level, Meaning, PLACES};
use crate::rules::{Route, TILE, Thing, Value};

const KEY: &str = r"# One character is one tile. The legend adds more; `hbf check` finds mistakes.
#   . empty   # solid   = one-way   H ladder   ~ water   / \ slopes   % dirt
#   @ hero   k key   D door   P princess   $ gem   + life   ! checkpoint
#   s spring   o bubble   ^ v spikes   f flame   _ trap door
";

/// The text of a sketch that plays the same as a level, which may be a draft with faults.
///
/// # Errors
/// If it would not read back as that level.
pub fn to_sketch(level: &Level) -> Result<String, FileError> {
    checked(level, format!("{KEY}{}", bare(level)))
}

/// As [`to_sketch`], with no comment, and not read back.
pub(crate) fn bare(level: &Level) -> String {
    let Parts { legend, places, grid } = Parts::of(level, Legend::of(level::characters()));
    let about = level.about.values().into_iter();
    let about: String =
        about.map(|(spec, value)| format!("{} = {}\n", spec.name, spelt(&value))).collect();
    let places = if places.is_empty() { places } else { format!("[{PLACES}]\n{places}") };
    format!("{about}\n[legend]\n{legend}{places}---\n{grid}")
}

/// As [`to_sketch`], in the place of the sketch `old`, whose comments and characters stay. Nothing
/// if they cannot.
pub fn revise_sketch(level: &Level, old: &str) -> Option<String> {
    let (header, was, characters) = level::header_of(old, &level.home)?;
    let parts = Parts::of(level, Legend::of(characters));
    let header = revision::revised(&header, &was, &level.about, &parts)?;
    let rule = if header.trim().is_empty() { "" } else { "---\n" };
    checked(level, format!("{}{rule}{}", header.trim_start(), parts.grid)).ok()
}

pub(super) fn checked(level: &Level, text: String) -> Result<String, FileError> {
    let reread = Level::draft_of_sketch(&text, &level.home, &mut Faults::default());
    if reread.is_ok_and(|reread| (reread.hash(), &reread.about) == (level.hash(), &level.about)) {
        return Ok(text);
    }
    Err(FileError::whole(&level.file, "it cannot be written as a sketch that plays the same"))
}

/// The lines of a sketch, but for what the level says about itself.
struct Parts {
    /// Only the entries that are new.
    legend: String,
    places: String,
    grid: String,
}

impl Parts {
    /// A thing is in the grid if it is alone in one open cell, and otherwise among the places.
    fn of(level: &Level, mut legend: Legend) -> Self {
        let (tiles, mut in_grid) = (&level.tiles, BTreeMap::new());
        // Tiles go down before the water behind them.
        let mut places = BTreeMap::<(bool, char), Vec<Rect>>::new();
        for thing in &level.things {
            let character = legend.character(thing.kind.name, &thing_entry(thing));
            let cell = tiles.cell_at(thing.area.min());
            let fits = thing.area == tiles.cell_rect(cell)
                && tiles.bounds().contains(thing.area.min())
                && tiles.get(cell).shape == Shape::Empty;
            match in_grid.entry((cell.row, cell.col)) {
                Entry::Vacant(free) if fits => _ = free.insert(character),
                _ => places.entry((false, character)).or_default().push(thing.area),
            }
        }

        let mut known = Vec::<(Tile, char)>::new();
        let mut character_of = |tile| {
            known.iter().find(|it| it.0 == tile).map(|it| it.1).unwrap_or_else(|| {
                let character = legend.character("", &tile_entry(tile));
                known.push((tile, character));
                character
            })
        };
        let mut grid = String::new();
        for row in 0..tiles.rows() {
            let cells = || (0..tiles.cols()).map(|col| Cell { col, row });
            let mut read = Vec::new();
            for cell in cells() {
                let (tile, thing) = (tiles.get(cell), in_grid.get(&(row, cell.col)));
                let is_open = tile.shape == Shape::Empty && thing.is_none();
                let tile = Tile { water: tile.water && is_open, ..tile };
                grid.push(thing.copied().unwrap_or_else(|| character_of(tile)));
                read.push((tile, thing.is_some()));
            }
            grid.push('\n');
            level::flood_row(&mut read);
            for (cell, (read, _)) in cells().zip(read).filter(|it| tiles.get(it.0) != it.1.0) {
                let mend = if read.water { tiles.get(cell) } else { Tile::WATER };
                let boxes = places.entry((mend.water, character_of(mend))).or_default();
                match (boxes.last_mut(), tiles.cell_rect(cell)) {
                    (Some(last), next) if last.beside(Dir::Right, TILE) == next => last.w += TILE,
                    (_, next) => boxes.push(next),
                }
            }
        }
        let places = places.into_iter().map(|((_, character), boxes)| place(character, &boxes));
        Self { legend: legend.lines, places: places.collect(), grid }
    }
}

fn place(character: char, boxes: &[Rect]) -> String {
    let boxes = boxes.iter().map(|area| {
        let numbers = [area.x, area.y, area.w, area.h].map(|px| f64::from(px) / f64::from(TILE));
        let count = if area.size() == IVec2::splat(TILE) { 2 } else { 4 };
        list(numbers[..count].iter().map(f64::to_string))
    });
    format!("{} = {}\n", key(character), list(boxes))
}

/// The characters in use, each by what a legend would say of it.
struct Legend {
    characters: BTreeMap<String, char>,
    /// Two may mean the same.
    taken: BTreeSet<char>,
    /// Those that have yet to be tried for a new entry.
    spare: RangeInclusive<char>,
    lines: String,
}

impl Legend {
    fn of(known: impl IntoIterator<Item = (char, Meaning)>) -> Self {
        let (mut characters, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for (character, meaning) in known.into_iter().filter(|it| !it.0.is_whitespace()) {
            let entry = match meaning {
                Meaning::Tile(tile) => tile_entry(tile),
                Meaning::Thing(thing) => thing_entry(&thing),
            };
            characters.entry(entry).or_insert(character);
            taken.insert(character);
        }
        Self { characters, taken, spare: '0'..=char::MAX, lines: String::new() }
    }

    /// The character for an entry. A new one is, where it can be, a letter of `name`.
    fn character(&mut self, name: &str, entry: &str) -> char {
        if let Some(&character) = self.characters.get(entry) {
            return character;
        }
        let own = name.chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
        let mut candidates = own.chain(&mut self.spare).filter(|it| it.is_alphanumeric());
        // With no letter left the sketch does not read back, and is refused.
        let character = candidates.find(|&it| self.taken.insert(it)).unwrap_or('?');
        self.lines += &format!("{} = {entry}\n", key(character));
        self.characters.insert(entry.into(), character);
        character
    }
}

fn thing_entry(thing: &Thing) -> String {
    entry(thing.kind.name, thing.values())
}

fn tile_entry(tile: Tile) -> String {
    let (name, values) = level::spelling(tile).unwrap_or(("empty", Vec::new()));
    entry(name, &values)
}

fn key(character: char) -> String {
    let text = character.to_string();
    if character.is_ascii_alphanumeric() { text } else { quoted(&text) }
}

fn entry(kind: &str, values: &[(&str, Value)]) -> String {
    let settings: String =
        values.iter().map(|(name, value)| format!(", {name} = {}", spelt(value))).collect();
    if values.is_empty() {
        quoted(kind)
    } else {
        format!("{{ kind = {}{settings} }}", quoted(kind))
    }
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Choice(_) | Value::Text(_) => quoted(&xml::spelt(value)),
        Value::Flag(_) | Value::Number(_) => xml::spelt(value),
        Value::Route(route) => spelt_route(route),
    }
}

/// One that does not lead by whole pixels from its thing is spelt in full.
fn spelt_route(route: &Route) -> String {
    let back = route.closed.then_some(&Vec2::ZERO);
    let onward = Vec::from_iter(route.points.iter().skip(1).chain(back).map(|it| it.round() + 0.0));
    if hash::of(&level::route_through(onward.clone())) == hash::of(route) {
        let tiles = onward.into_iter().map(|point| point / TILE as f32);
        return list(tiles.map(|Vec2 { x, y }| format!("[{x}, {y}]")));
    }
    let tiles = route.points.iter().map(|point| *point / TILE as f32);
    let (points, Route { relative, closed, .. }) =
        (list(tiles.map(|Vec2 { x, y }| format!("[{x:?}, {y:?}]"))), route);
    format!("{{ points = {points}, relative = {relative}, closed = {closed} }}")
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// A TOML string on one line, where no `---` in it can end the header. JSON's strings are TOML's,
/// but for one character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', r"\u007f")
}
