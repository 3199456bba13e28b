//! A level as a sketch.

use std::collections::BTreeMap;

use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::{tilesets, xml};
use crate::level::{self, Level, Meaning, TURN};
use crate::rules::{TILE, Thing, Value};

const KEY: &str = r"# One character is one tile. The legend adds more; `hbf check` finds mistakes.
#   . empty   # solid   = one-way   H ladder   ~ water   / \ slopes   % dirt
#   @ hero   k key   D door   P princess   $ gem   + life   ! checkpoint
#   s spring   o bubble   ^ v spikes   f flame   _ trap door
";

/// The text of a sketch that plays the same as a level.
///
/// # Errors
/// If a sketch cannot spell the level, as when a thing is off the grid or shares its cell.
pub fn to_sketch(level: &Level) -> Result<String, FileError> {
    let mut legend = Legend::default();
    let mut things = BTreeMap::new();
    for thing in &level.things {
        let Cell { col, row } = level.tiles.cell_at(thing.area.centre());
        things.insert((row, col), legend.character(thing.kind.name, &thing_entry(thing)));
    }
    let (mut grid, mut tiles) = (String::new(), Vec::new());
    for row in 0..level.tiles.rows() {
        for col in 0..level.tiles.cols() {
            let tile = level.tiles.get(Cell { col, row });
            let known =
                tiles.iter().find(|(known, _)| *known == tile).map(|&(_, character)| character);
            let terrain = known.unwrap_or_else(|| {
                let character = legend.character("", &tile_entry(tile));
                tiles.push((tile, character));
                character
            });
            grid.push(things.get(&(row, col)).copied().unwrap_or(terrain));
        }
        grid.push('\n');
    }

    let about = level.about.values().into_iter();
    let about: String =
        about.map(|(spec, value)| format!("{} = {}\n", spec.name, spelt(&value))).collect();
    let text = format!("{KEY}{about}\n[legend]\n{}---\n{grid}", legend.lines);
    if Level::from_sketch(&text, &level.file).is_ok_and(|reread| reread.hash() == level.hash()) {
        return Ok(text);
    }
    let cause = "a sketch cannot hold this level, since each of its cells has one tile or one thing; save it as .tmx";
    Err(FileError::whole(&level.file, cause))
}

/// The characters in use, each by what a legend would say of it.
struct Legend {
    characters: BTreeMap<String, char>,
    lines: String,
}

impl Default for Legend {
    fn default() -> Self {
        let shown = level::characters().filter(|(character, _)| *character != ' ');
        let characters = shown.map(|(character, meaning)| match meaning {
            Meaning::Tile(tile) => (tile_entry(tile), character),
            Meaning::Thing(thing) => (thing_entry(&thing), character),
        });
        Self { characters: characters.collect(), lines: String::new() }
    }
}

impl Legend {
    /// The character for an entry. A new one is, where it can be, a letter of `name`.
    fn character(&mut self, name: &str, entry: &str) -> char {
        if let Some(&character) = self.characters.get(entry) {
            return character;
        }
        let own = name.chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
        let mut candidates =
            own.chain('0'..=char::MAX).filter(|character| character.is_alphanumeric());
        let is_free = |character: &char| self.characters.values().all(|used| used != character);
        // With no letter left the sketch does not read back, and is refused.
        let character = candidates.find(is_free).unwrap_or('?');
        let key =
            if character.is_ascii() { character.into() } else { quoted(&character.to_string()) };
        self.lines += &format!("{key} = {entry}\n");
        self.characters.insert(entry.into(), character);
        character
    }
}

fn thing_entry(thing: &Thing) -> String {
    entry(thing.kind.name, thing.values())
}

/// Water behind a shape is not spelt: it comes from the water beside it.
fn tile_entry(tile: Tile) -> String {
    let tile = Tile { water: tile.water && tile.shape == Shape::Empty, ..tile };
    match tilesets::terrain_tiles().find(|terrain| terrain.tile == tile) {
        Some(terrain) => entry(
            terrain.class,
            terrain.turn.map(|way| (TURN.spec.name, Value::Choice(way))).as_slice(),
        ),
        None => entry("empty", &[]),
    }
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
        Value::Route(route) => {
            let back = route.closed.then_some(&Vec2::ZERO);
            let tiles = route.points.iter().skip(1).chain(back).map(|point| *point / TILE as f32);
            format!(
                "[{}]",
                Vec::from_iter(tiles.map(|Vec2 { x, y }| format!("[{x}, {y}]"))).join(", ")
            )
        }
    }
}

/// A TOML string on one line, where no `---` in it can end the header. JSON's strings are TOML's,
/// but for one character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', r"\u007f")
}
