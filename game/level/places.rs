//! A sketch's `[places]`: what one character a cell cannot say.

use bb_engine::limits;
use bb_engine::prelude::*;

use super::Meaning;
use crate::rules::{Placing, Thing};

/// The name of the section.
pub(crate) const SECTION: &str = "places";
/// All of a sketch's places together paint no more cells than this.
const MOST_PAINTED: u64 = 2 * limits::LAYER_CELLS;

/// The boxes in which a character stands as well as in the grid.
pub(super) struct Places {
    pub character: char,
    pub boxes: Vec<Rect>,
    pub line: u32,
}

impl Places {
    /// Terrain takes the place of what the grid has, but water goes behind that. `painted` counts cells.
    pub(super) fn put(
        &self,
        meaning: Option<&Meaning>,
        (tiles, things): (&mut TileMap, &mut Vec<Thing>),
        painted: &mut u64,
    ) -> Result<(), String> {
        let character = self.character.to_string();
        let meaning = meaning.ok_or(format!("{character:?} has no meaning under [legend]"))?;
        for &area in &self.boxes {
            match meaning {
                Meaning::Thing(thing)
                    if thing.kind.placing == Placing::Fills && area.is_empty() =>
                {
                    return Err(format!("a `{}` needs a width and a height", thing.kind.name));
                }
                // One past the limit is enough for the level to be refused.
                Meaning::Thing(_) if things.len() > limits::OBJECTS => {}
                Meaning::Thing(thing) => {
                    let mut thing = thing.clone();
                    (thing.area, thing.line) = (area, self.line);
                    things.push(thing);
                }
                &Meaning::Tile(tile) => {
                    if tiles.bounds().intersection(area) != Some(area) {
                        return Err(format!("a place of {character:?} is not within the grid"));
                    }
                    for cell in tiles.cells_in(area) {
                        *painted += 1;
                        if *painted > MOST_PAINTED {
                            return Err(format!("they are over the limit of {MOST_PAINTED} cells"));
                        }
                        let wet = Tile { water: true, ..tiles.get(cell) };
                        tiles.set(cell, if tile == Tile::WATER { wet } else { tile });
                    }
                }
            }
        }
        Ok(())
    }
}
