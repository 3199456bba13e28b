//! A level in one gravity and with one colour solid, as places between which the guide measures.

use bb_engine::prelude::*;

use super::ground::Space;
use super::leap::{CELL, Leap};
use crate::rules::Hue;

/// What a step into a hazard seems to take, in ticks.
const DARING: u32 = 20 * CELL;

/// A cell of footing is one place. A cell of air is one for each [`Leap`] that he may have left there.
pub struct Mode {
    pub gravity: Gravity,
    pub hue: Hue,
    /// Each cell, and the number of its first place.
    cells: Grid<(Space, u32)>,
    /// One more than the number of its last place.
    pub end: u32,
}

impl Mode {
    /// The most places that a cell can be.
    pub const DEPTH: u64 = Leap::FULL.0 as u64 + 1;

    /// Its places are numbered from `first`.
    pub fn new(gravity: Gravity, hue: Hue, spaces: &Grid<Space>, first: u32) -> Self {
        let mut end = first;
        let cells = spaces.map(|&space| {
            let first = end;
            end += leaps(space).count() as u32;
            (space, first)
        });
        Self { gravity, hue, cells, end }
    }

    fn entry(&self, cell: Cell) -> (Space, u32) {
        self.cells.get(cell).copied().unwrap_or((Space::Wall, 0))
    }

    /// The place of a hero who comes to a cell with so much of a jump left. A wall has none.
    pub fn place(&self, cell: Cell, leap: Leap) -> Option<u32> {
        place_in(self.entry(cell), leap)
    }

    /// All the places of a cell, each with what is left of a jump there.
    pub fn places(&self, cell: Cell) -> impl Iterator<Item = (u32, Leap)> + use<> {
        let (space, first) = self.entry(cell);
        (first..).zip(leaps(space))
    }

    /// The place that a step leads to, and the ticks that it seems to take.
    pub fn step(&self, from: Cell, leap: Leap, dir: Dir) -> Option<(u32, u32)> {
        self.step_between(self.entry(from).0, self.entry(from.step(dir)), leap, dir)
    }

    /// The places of a cell from which a step leads to the place `to`, and the ticks of each step.
    pub fn steps_to(&self, to: u32, from: Cell, dir: Dir) -> impl Iterator<Item = (u32, u32)> {
        let (here, there) = (self.entry(from).0, self.entry(from.step(dir)));
        self.places(from).filter_map(move |(before, leap)| {
            let (place, ticks) = self.step_between(here, there, leap, dir)?;
            (place == to).then_some((before, ticks))
        })
    }

    #[inline]
    fn step_between(
        &self,
        here: Space,
        to: (Space, u32),
        leap: Leap,
        dir: Dir,
    ) -> Option<(u32, u32)> {
        let (leap, there) = (if here == Space::Footing { Leap::FULL } else { leap }, to.0);
        let flies = here != Space::Footing || there != Space::Footing;
        let (left, ticks) = match self.gravity.dir().filter(|_| flies) {
            Some(down) => leap.after(dir, down),
            None => (Leap::FULL, CELL),
        };
        Some((place_in(to, left)?, ticks + if there == Space::Deadly { DARING } else { 0 }))
    }
}

fn place_in((space, first): (Space, u32), leap: Leap) -> Option<u32> {
    match space {
        Space::Wall => None,
        Space::Footing => Some(first),
        Space::Air | Space::Deadly => Some(first + u32::from(leap.0)),
    }
}

fn leaps(space: Space) -> impl Iterator<Item = Leap> {
    let full = Leap::FULL.0;
    match space {
        Space::Wall => 0..0,
        Space::Footing => full..full + 1,
        Space::Air | Space::Deadly => 0..full + 1,
    }
    .map(Leap)
}
