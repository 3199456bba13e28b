//! A pack's main order of play, its side levels and its worlds.

use std::ops::Range;

use super::Pack;

/// Levels that follow each other in a pack, under one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackWorld {
    /// What it is called.
    pub name: String,
    /// The places of its levels, side levels among them.
    pub places: Range<usize>,
}

impl Pack {
    /// The places of the levels that need no gems. The first level is always one.
    pub fn main_levels(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.levels.len()).filter(|&place| !self.levels[place].is_side())
    }

    /// The main level that follows one. A side level leads nowhere.
    pub fn after(&self, place: usize) -> Option<usize> {
        self.main_levels().skip_while(|&main| main != place).nth(1)
    }

    /// Whether it is the last of the main levels.
    pub fn is_finale(&self, place: usize) -> bool {
        self.main_levels().next_back() == Some(place)
    }

    /// Every level is in one. Those before the first that is named are in one with the pack's name.
    pub fn worlds(&self) -> Vec<PackWorld> {
        let mut worlds = Vec::<PackWorld>::new();
        for (place, level) in self.levels.iter().enumerate() {
            match worlds.last_mut().filter(|_| level.world.is_none()) {
                Some(world) => world.places.end += 1,
                None => {
                    let name = level.world.as_ref().unwrap_or(&self.manifest.name).clone();
                    worlds.push(PackWorld { name, places: place..place + 1 });
                }
            }
        }
        worlds
    }
}
