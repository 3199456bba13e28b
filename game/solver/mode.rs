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

    fn space(&self, cell: Cell) -> Space {
        self.cells.get(cell).map_or(Space::Wall, |cell| cell.0)
    }

    /// The place of a hero who comes to a cell with so much of a jump left. A wall has none.
    pub fn place(&self, cell: Cell, leap: Leap) -> Option<u32> {
        match *self.cells.get(cell)? {
            (Space::Wall, _) => None,
            (Space::Footing, first) => Some(first),
            (Space::Air | Space::Deadly, first) => Some(first + u32::from(leap.0)),
        }
    }

    /// All the places of a cell, each with what is left of a jump there.
    pub fn places(&self, cell: Cell) -> impl Iterator<Item = (u32, Leap)> + use<> {
        let (space, first) = self.cells.get(cell).copied().unwrap_or((Space::Wall, 0));
        (first..).zip(leaps(space))
    }

    /// The place that a step leads to, and the ticks that it seems to take.
    pub fn step(&self, from: Cell, leap: Leap, dir: Dir) -> Option<(u32, u32)> {
        let (here, to) = (self.space(from), from.step(dir));
        let (leap, there) =
            (if here == Space::Footing { Leap::FULL } else { leap }, self.space(to));
        let flies = here != Space::Footing || there != Space::Footing;
        let (left, ticks) = match self.gravity.dir().filter(|_| flies) {
            Some(down) => leap.after(dir, down),
            None => (Leap::FULL, CELL),
        };
        Some((self.place(to, left)?, ticks + if there == Space::Deadly { DARING } else { 0 }))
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
