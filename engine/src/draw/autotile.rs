//! Chooses a tile by which of its eight neighbours are the same ground.
//!
//! An artist draws either all 47 cases, or five [`Quarter`]s for each corner of a tile.
//!
//! ```
//! use bb_engine::draw::autotile::{Neighbours, Quarter};
//! use bb_engine::geom::Cell;
//!
//! let surface = Neighbours::of(Cell { col: 5, row: 0 }, |cell| cell.row >= 0);
//! assert_eq!(surface.quarters(), [Quarter::Level, Quarter::Level, Quarter::Inside, Quarter::Inside]);
//! assert_eq!(Neighbours::CASES[surface.case()], surface);
//! ```

use crate::geom::{Cell, Dir, IVec2, ivec2};

/// Clockwise from the top: the step to the neighbour of each bit.
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

/// The neighbours that a cell joins. A diagonal one counts only if both beside it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Neighbours(u8);

/// What a quarter of a tile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quarter {
    /// An outer corner: both its sides are open.
    Corner,
    /// A floor or a ceiling.
    Level,
    /// A wall.
    Upright,
    /// An inner corner: only the diagonal is open.
    Notch,
    /// No edge.
    Inside,
}

impl Neighbours {
    /// The 47 cases, in rising order of [`Self::bits`].
    pub const CASES: [Self; 47] = {
        let (mut cases, mut count, mut bits) = ([Self(0); 47], 0, 0_usize);
        while bits < 256 {
            if Self::from_bits(bits as u8).0 == bits as u8 {
                cases[count] = Self(bits as u8);
                count += 1;
            }
            bits += 1;
        }
        cases
    };

    /// Asks `joins` about the eight cells round `cell`.
    pub fn of(cell: Cell, joins: impl Fn(Cell) -> bool) -> Self {
        let bits =
            AROUND.iter().enumerate().map(|(bit, &by)| u8::from(joins(cell.offset(by))) << bit);
        Self::from_bits(bits.sum())
    }

    /// From a mask as [`Self::bits`] gives it. Diagonals that do not count are dropped.
    pub const fn from_bits(bits: u8) -> Self {
        const SIDES: u8 = 0b0101_0101;
        Self(bits & (SIDES | bits.rotate_left(1) & bits.rotate_right(1)))
    }

    /// A bit for each neighbour, clockwise from 1 for the one above to 128 for the one above left.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Its index in [`Self::CASES`].
    pub fn case(self) -> usize {
        Self::CASES.partition_point(|&case| case < self)
    }

    /// Whether the cell joins the one on this side.
    pub fn joins(self, side: Dir) -> bool {
        self.has(side.vec())
    }

    /// The top left, top right, bottom left and bottom right quarters.
    pub fn quarters(self) -> [Quarter; 4] {
        [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)].map(|corner| {
            match (self.has(ivec2(corner.x, 0)), self.has(ivec2(0, corner.y))) {
                (false, false) => Quarter::Corner,
                (true, false) => Quarter::Level,
                (false, true) => Quarter::Upright,
                (true, true) if self.has(corner) => Quarter::Inside,
                (true, true) => Quarter::Notch,
            }
        })
    }

    fn has(self, step: IVec2) -> bool {
        AROUND.iter().position(|&by| by == step).is_some_and(|bit| self.0 >> bit & 1 == 1)
    }
}
