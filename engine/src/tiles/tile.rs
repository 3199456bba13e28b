//! What fills one cell.

use serde::{Deserialize, Serialize};

use super::{Corner, Shape};
use crate::geom::Dir;

/// What fills one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    /// How it meets bodies.
    pub shape: Shape,
    /// Whether the part that is not solid is under water.
    pub water: bool,
    /// For the game to tell tiles of one shape apart: ice from rock, say.
    pub material: u8,
}

impl Tile {
    /// Open air.
    pub const EMPTY: Self = Self::of(Shape::Empty);
    /// A full block.
    pub const SOLID: Self = Self::of(Shape::Solid);
    /// Open water.
    pub const WATER: Self = Self { water: true, ..Self::EMPTY };

    /// A dry tile of this shape.
    pub const fn of(shape: Shape) -> Self {
        Self { shape, water: false, material: 0 }
    }

    /// The tile that a character usually stands for: `.` or space, `#`, `=`, `H`, `~`, `/` and `\`.
    pub fn from_char(c: char) -> Option<Self> {
        Some(match c {
            '.' | ' ' => Self::EMPTY,
            '#' => Self::SOLID,
            '~' => Self::WATER,
            '=' => Self::of(Shape::OneWay(Dir::Up)),
            'H' => Self::of(Shape::Ladder),
            '/' => Self::of(Shape::Slope(Corner::BottomRight)),
            '\\' => Self::of(Shape::Slope(Corner::BottomLeft)),
            _ => return None,
        })
    }
}
