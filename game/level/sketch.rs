//! Sketch levels: an optional header, then one character a tile.

use std::path::Path;

use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::tiles::TextError;
use bb_engine::{limits, names};

use super::Level;
use super::legend::{Header, Meaning};
use crate::rules::TILE;

pub fn parse(text: &str, file: &Path) -> Result<Level, FileError> {
    let (header, grid) = split(text);
    let (about, legend) = Header { text: &header, file }.parse()?;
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

    let mut things = Vec::new();
    let tiles =
        TileMap::from_text(&rows, TILE as u32, |character, cell| match legend.get(character)? {
            Meaning::Tile(tile) => Some(*tile),
            Meaning::Thing(thing) => {
                // One past the limit is enough for the level to be refused.
                if things.len() <= limits::OBJECTS {
                    let mut thing = thing.clone();
                    (thing.area, thing.line) =
                        (Rect::new(cell.col * TILE, cell.row * TILE, TILE, TILE), line_of(cell));
                    things.push(thing);
                }
                Some(Tile::EMPTY)
            }
        });
    let mut tiles = tiles.map_err(|error| match error {
        TextError::Unknown { character, cell } => {
            let row = rows.lines().nth(cell.row as usize).unwrap_or_default();
            FileError::at(file, line_of(cell), unknown_character(character, cell, row))
        }
        TextError::TooLarge { .. } => FileError::at(file, first_line, error),
    })?;
    flood(&mut tiles, things.iter().map(|thing| thing.area.min()));
    Level::new(
        file,
        about,
        tiles,
        things,
        FileError::at(file, first_line, "the level has no hero; put an @ where he starts"),
    )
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

fn unknown_character(character: char, cell: Cell, row: &str) -> String {
    let (shown, column) = (names::quoted(&character.to_string()), cell.col + 1);
    if character == '\t' {
        format!(
            "there is a tab in column {column}, and its width is anyone's guess; use spaces or dots"
        )
    } else if row.contains('"')
        || row.trim() == "[legend]"
        || row.contains(" = ") && character.is_alphabetic()
    {
        "this looks like a header; end the header with a line that is just ---".into()
    } else {
        format!(
            "unknown character {shown} in column {column}; give it a meaning under [legend], as in {:?} = \"mummy\"",
            character.to_string()
        )
    }
}

/// A cell holds one character, so a thing, ladder, ledge or slope with water beside it is in water.
fn flood(tiles: &mut TileMap, things: impl Iterator<Item = IVec2>) {
    let things: std::collections::BTreeSet<_> =
        things.map(|pixel| tiles.cell_at(pixel)).map(|cell| (cell.row, cell.col)).collect();
    for row in 0..tiles.rows() {
        for (from, start) in [(Dir::Left, 0), (Dir::Right, tiles.cols() - 1)] {
            let mut behind = Tile::EMPTY;
            for step in 0..tiles.cols() {
                let cell = Cell { col: start, row }.offset(from.vec() * -step);
                let mut tile = tiles.get(cell);
                let open = behind.water
                    && !behind.shape.covers(from.opposite())
                    && !tile.shape.covers(from);
                if open && (tile.shape != Shape::Empty || things.contains(&(row, cell.col))) {
                    tile.water = true;
                    tiles.set(cell, tile);
                }
                behind = tile;
            }
        }
    }
}
