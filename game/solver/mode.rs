//! A level in one gravity and with one colour solid, as places of the graph.

use bb_engine::prelude::*;

use super::ground::CellKind;
use super::reach::{CELL, JumpReach};
use crate::rules::Hue;

/// What a step into a hazard seems to take, in ticks.
const DARING: u32 = 20 * CELL;

/// How the hero is in a cell: with so much of a jump left, or standing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stance(pub u8);

impl Stance {
    /// On footing, or on something that carries him.
    pub(crate) const STANDING: Self = Self(JumpReach::FULL.0 + 1);
    pub(crate) const COUNT: usize = Self::STANDING.0 as usize + 1;

    fn reach(self) -> JumpReach {
        JumpReach(self.0.min(JumpReach::FULL.0))
    }
}

impl From<JumpReach> for Stance {
    fn from(reach: JumpReach) -> Self {
        Self(reach.0)
    }
}

/// A cell, and the number of its first place. Footing is one place. Air is one for each
/// [`JumpReach`], and a deck has one more for standing.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub kind: CellKind,
    first: u32,
}

impl Spot {
    /// The stance of a hero who comes here in another. Only footing stands him up. A wall has none.
    pub(crate) fn settle(self, stance: Stance) -> Option<Stance> {
        match self.kind {
            CellKind::Wall => None,
            CellKind::Footing => Some(Stance::STANDING),
            CellKind::Deck(_) => Some(stance),
            CellKind::Air | CellKind::Deadly => Some(stance.reach().into()),
        }
    }

    /// The number of the place of one of its stances.
    pub(crate) fn place(self, stance: Stance) -> usize {
        self.first as usize + if self.kind == CellKind::Footing { 0 } else { stance.0.into() }
    }

    pub(crate) fn stances(self) -> impl Iterator<Item = Stance> + use<> {
        let standing = Stance::STANDING.0;
        match self.kind {
            CellKind::Wall => 0..0,
            CellKind::Footing => standing..standing + 1,
            CellKind::Deck(_) => 0..standing + 1,
            CellKind::Air | CellKind::Deadly => 0..standing,
        }
        .map(Stance)
    }
}

pub(crate) struct Mode {
    pub gravity: Gravity,
    pub hue: Hue,
    spots: Grid<Spot>,
    /// One more than the number of its last place.
    pub end: u32,
}

impl Mode {
    /// Its places are numbered from `first`.
    pub(crate) fn new(gravity: Gravity, hue: Hue, cell_kinds: &Grid<CellKind>, first: u32) -> Self {
        let mut end = first;
        let spots = cell_kinds.map(|&kind| {
            let spot = Spot { kind, first: end };
            end += spot.stances().count() as u32;
            spot
        });
        Self { gravity, hue, spots, end }
    }

    #[inline]
    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        self.spots.get(cell).copied().unwrap_or(Spot { kind: CellKind::Wall, first: 0 })
    }

    /// The stance after a step from one spot to the next, and the ticks that it seems to take.
    #[inline]
    pub(crate) fn step(
        &self,
        from: Spot,
        stance: Stance,
        dir: Dir,
        to: Spot,
    ) -> Option<(Stance, u32)> {
        let stays_up = stance == Stance::STANDING
            && match to.kind {
                CellKind::Deck(_) => from.kind != CellKind::Footing,
                kind => kind == CellKind::Footing,
            };
        let (after, ticks) = match self.gravity.dir().filter(|_| !stays_up) {
            Some(down) => {
                let (left, ticks) = stance.reach().after(dir, down);
                (left.into(), ticks)
            }
            None => (Stance::STANDING, CELL),
        };
        Some((to.settle(after)?, ticks + if to.kind == CellKind::Deadly { DARING } else { 0 }))
    }

    /// Tells each stance in one spot from which a step leads to this stance in the next, with its ticks.
    #[inline]
    pub(crate) fn steps_to(
        &self,
        (to, after): (Spot, Stance),
        dir: Dir,
        from: Spot,
        mut tell: impl FnMut(Stance, u32),
    ) {
        let standing = Stance::STANDING.0;
        let (first, last) = match from.kind {
            CellKind::Wall => return,
            CellKind::Footing => (standing, standing),
            CellKind::Deck(_) => (0, standing),
            CellKind::Air | CellKind::Deadly => (0, standing - 1),
        };
        // A step through the air adds at most one to a reach, and takes at most two.
        let (mut before, last) = match after {
            Stance::STANDING => (first, last),
            Stance(reach) if reach + 3 >= standing => (first.max(reach - 1), last),
            Stance(reach) => (first.max(reach.saturating_sub(1)), last.min(reach + 2)),
        };
        while before <= last {
            match self.step(from, Stance(before), dir, to) {
                Some((stance, ticks)) if stance == after => tell(Stance(before), ticks),
                _ => {}
            }
            before += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_to_a_place_are_those_that_lead_to_it() {
        use CellKind::{Air, Deadly, Deck, Footing, Wall};
        let spots = [Wall, Footing, Air, Deadly, Deck(9)].map(|kind| Spot { kind, first: 0 });
        let cells = Grid::from_tiles(
            &TileMap::from_text(".", 16, |c, _| Tile::from_char(c)).unwrap(),
            |_| Air,
        );
        let mode = Mode::new(Gravity::Down, Hue::Blue, &cells, 0);
        for (from, to) in spots.into_iter().flat_map(|from| spots.map(|to| (from, to))) {
            for (after, dir) in to.stances().flat_map(|after| Dir::ALL.map(|dir| (after, dir))) {
                let mut told = Vec::new();
                mode.steps_to((to, after), dir, from, |before, ticks| told.push((before.0, ticks)));
                let leading = from.stances().filter_map(|before| {
                    let (stance, ticks) = mode.step(from, before, dir, to)?;
                    (stance == after).then_some((before.0, ticks))
                });
                assert_eq!(told, Vec::from_iter(leading));
            }
        }
    }
}
