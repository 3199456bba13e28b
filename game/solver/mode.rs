//! A level in one gravity and with one colour solid, as places of the graph.

use bb_engine::prelude::*;

use super::ground::CellKind;
use super::reach::{CELL, JumpReach};
use crate::rules::Hue;

/// What a step into a hazard seems to take, in ticks.
const DARING: u32 = 20 * CELL;

/// A cell of footing is one place. A cell of air is one for each [`JumpReach`] that he may have left there.
pub(crate) struct Mode {
    pub gravity: Gravity,
    pub hue: Hue,
    /// Each cell, and the number of its first place.
    cells: Grid<(CellKind, u32)>,
    /// One more than the number of its last place.
    pub end: u32,
}

impl Mode {
    /// The most places that a cell can be.
    pub(crate) const DEPTH: u64 = JumpReach::FULL.0 as u64 + 1;

    /// Its places are numbered from `first`.
    pub(crate) fn new(gravity: Gravity, hue: Hue, cell_kinds: &Grid<CellKind>, first: u32) -> Self {
        let mut end = first;
        let cells = cell_kinds.map(|&kind| {
            let first = end;
            end += reaches(kind).count() as u32;
            (kind, first)
        });
        Self { gravity, hue, cells, end }
    }

    fn entry(&self, cell: Cell) -> (CellKind, u32) {
        self.cells.get(cell).copied().unwrap_or((CellKind::Wall, 0))
    }

    /// The place of a hero who comes to a cell with so much of a jump left. A wall has none.
    pub(crate) fn place(&self, cell: Cell, reach: JumpReach) -> Option<u32> {
        place_in(self.entry(cell), reach)
    }

    /// All the places of a cell, each with what is left of a jump there.
    pub(crate) fn places(&self, cell: Cell) -> impl Iterator<Item = (u32, JumpReach)> + use<> {
        let (kind, first) = self.entry(cell);
        (first..).zip(reaches(kind))
    }

    /// The place that a step leads to, and the ticks that it seems to take.
    pub(crate) fn step(&self, from: Cell, reach: JumpReach, dir: Dir) -> Option<(u32, u32)> {
        self.step_between(self.entry(from).0, self.entry(from.step(dir)), reach, dir)
    }

    /// The places of a cell from which a step leads to the place `to`, and the ticks of each step.
    pub(crate) fn steps_to(
        &self,
        to: u32,
        from: Cell,
        dir: Dir,
    ) -> impl Iterator<Item = (u32, u32)> {
        let (here, there) = (self.entry(from).0, self.entry(from.step(dir)));
        self.places(from).filter_map(move |(before, reach)| {
            let (place, ticks) = self.step_between(here, there, reach, dir)?;
            (place == to).then_some((before, ticks))
        })
    }

    #[inline]
    fn step_between(
        &self,
        here: CellKind,
        to: (CellKind, u32),
        reach: JumpReach,
        dir: Dir,
    ) -> Option<(u32, u32)> {
        let (reach, there) =
            (if here == CellKind::Footing { JumpReach::FULL } else { reach }, to.0);
        let flies = here != CellKind::Footing || there != CellKind::Footing;
        let (left, ticks) = match self.gravity.dir().filter(|_| flies) {
            Some(down) => reach.after(dir, down),
            None => (JumpReach::FULL, CELL),
        };
        Some((place_in(to, left)?, ticks + if there == CellKind::Deadly { DARING } else { 0 }))
    }
}

fn place_in((kind, first): (CellKind, u32), reach: JumpReach) -> Option<u32> {
    match kind {
        CellKind::Wall => None,
        CellKind::Footing => Some(first),
        CellKind::Air | CellKind::Deadly => Some(first + u32::from(reach.0)),
    }
}

fn reaches(kind: CellKind) -> impl Iterator<Item = JumpReach> {
    let full = JumpReach::FULL.0;
    match kind {
        CellKind::Wall => 0..0,
        CellKind::Footing => full..full + 1,
        CellKind::Air | CellKind::Deadly => 0..full + 1,
    }
    .map(JumpReach)
}
