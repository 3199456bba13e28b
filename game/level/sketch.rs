//! Sketch levels: an optional header, then one character a tile.

use std::collections::{BTreeMap, BTreeSet};

use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::{limits, names};

use super::legend::{Header, Meaning};
use super::{About, Faults, Level};
use crate::assets::Home;
use crate::rules::TILE;

pub(crate) fn parse(text: &str, home: &Home, faults: &mut Faults) -> Result<Level, FileError> {
    let file = &*home.level;
    let (header, grid) = split(text);
    let (about, legend) = Header::new(&header, file).parse(home, faults)?;
    let first_line = bb_engine::files::line_of(text, text.len() - grid.len());
    let line_of = |cell: Cell| first_line + cell.row as u32;
    let mut rows = String::with_capacity(grid.len());
    grid.trim_end().lines().for_each(|row| rows.extend([row.trim_end(), "\n"]));
    if rows.is_empty() {
        let cause = "the sketch is empty; draw the level with a character a tile: # for ground, @ for the hero";
        return Err(FileError::at(
            file,
            first_line.min(text.trim_end().lines().count().max(1) as u32),
            cause,
        ));
    }

    let (mut things, mut unknown) = (Vec::new(), BTreeMap::new());
    let tiles = TileMap::from_text(&rows, TILE as u32, |character, cell| {
        match legend.get(character) {
            Some(Meaning::Tile(tile)) => return Some(*tile),
            // One past the limit is enough for the level to be refused.
            Some(Meaning::Thing(thing)) if things.len() <= limits::OBJECTS => {
                let mut thing = thing.clone();
                (thing.area, thing.line) =
                    (Rect::new(cell.col * TILE, cell.row * TILE, TILE, TILE), line_of(cell));
                things.push(thing);
            }
            None if unknown.len() <= Faults::MOST => {
                _ = unknown.entry((cell.row, character)).or_insert(cell)
            }
            _ => {}
        }
        Some(Tile::EMPTY)
    });
    let mut tiles = tiles.map_err(|error| FileError::at(file, first_line, error))?;

    let lines: Vec<_> = if unknown.is_empty() { Vec::new() } else { rows.lines().collect() };
    let mut unknown = Vec::from_iter(unknown);
    unknown.sort_by_key(|(_, cell)| (cell.row, cell.col));
    for ((_, character), cell) in unknown {
        if looks_like_header(character, lines[cell.row as usize]) {
            let cause = "this looks like a header; end the header with a line that is just ---";
            return Err(FileError::at(file, line_of(cell), cause));
        }
        faults.add(FileError::at(file, line_of(cell), unknown_character(character, cell)));
    }
    flood(&mut tiles, things.iter().map(|thing| thing.area.min()));
    let mut painted = 0;
    for places in &legend.places {
        let put = places.put(legend.get(places.character), (&mut tiles, &mut things), &mut painted);
        faults.note(put.map_err(|cause| FileError::at(file, places.line, cause)));
    }
    let no_hero =
        FileError::at(file, first_line, "the level has no hero; put an @ where he starts");
    Level { home: home.clone(), ..Level::listed(file, about, tiles, things) }
        .finished(no_hero, faults)
}

/// A sketch's header as it was typed, what that says about the level, and all of its characters.
pub(crate) fn header_of(
    text: &str,
    home: &Home,
) -> Option<(String, About, BTreeMap<char, Meaning>)> {
    let (header, _) = split(text);
    let (about, legend) =
        Header::new(&header, &home.level).parse(home, &mut Faults::default()).ok()?;
    Some((header, about, legend.meanings))
}

/// The header, with each of its lines in place, and the rest from the first row of tiles on.
fn split(text: &str) -> (String, &str) {
    let mut offset = 0;
    let mut rules = text.split_inclusive('\n').filter_map(|line| {
        offset += line.len();
        (line.trim() == "---").then_some(offset - line.len()..offset)
    });
    let (header, grid) = match (rules.next(), rules.next()) {
        // As in a page's front matter, a rule may open the header too.
        (Some(open), Some(close)) if text[..open.start].trim().is_empty() => {
            (text[..close.start].replacen("---", "", 1), &text[close.end..])
        }
        (Some(close), _) => (text[..close.start].into(), &text[close.end..]),
        _ => (String::new(), text),
    };
    // A row of spaces is sky, but an empty line before the first row is only an empty line.
    (header, grid.trim_start_matches('\n'))
}

fn looks_like_header(character: char, row: &str) -> bool {
    row.contains('"')
        || row.trim() == "[legend]"
        || row.contains(" = ") && character.is_alphabetic()
}

fn unknown_character(character: char, cell: Cell) -> String {
    let (shown, column) = (names::quoted(&character.to_string()), cell.col + 1);
    if character == '\t' {
        format!(
            "there is a tab in column {column}, and its width is anyone's guess; use spaces or dots"
        )
    } else {
        format!(
            "unknown character {shown} in column {column}; give it a meaning under [legend], as in {:?} = \"mummy\"",
            character.to_string()
        )
    }
}

fn flood(tiles: &mut TileMap, things: impl Iterator<Item = IVec2>) {
    let things: BTreeSet<_> =
        things.map(|pixel| tiles.cell_at(pixel)).map(|cell| (cell.row, cell.col)).collect();
    for row in 0..tiles.rows() {
        let cell = |col| (tiles.get(Cell { col, row }), things.contains(&(row, col)));
        let mut cells = Vec::from_iter((0..tiles.cols()).map(cell));
        flood_row(&mut cells);
        (0..).zip(cells).for_each(|(col, (tile, _))| tiles.set(Cell { col, row }, tile));
    }
}

/// A cell holds one character, so a thing, ladder, ledge or slope with water beside it is in water.
/// Each tile comes with whether a thing stands in its place.
pub(crate) fn flood_row(cells: &mut [(Tile, bool)]) {
    for from in [Dir::Left, Dir::Right] {
        let mut behind = Tile::EMPTY;
        for (tile, has_thing) in cells.iter_mut() {
            let open =
                behind.water && !behind.shape.covers(from.opposite()) && !tile.shape.covers(from);
            tile.water |= open && (tile.shape != Shape::Empty || *has_thing);
            behind = *tile;
        }
        cells.reverse();
    }
}
