//! One tile: its shape, and the part of its cell that is solid.

use serde::Serialize;

use crate::geom::{Dir, Rect};

/// A corner of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Corner {
    /// As a slope: a floor that rises to the right, `/`.
    BottomRight,
    /// As a slope: a floor that falls to the right, `\`.
    BottomLeft,
    /// As a slope: a ceiling that is lowest on the left.
    TopLeft,
    /// As a slope: a ceiling that is lowest on the right.
    TopRight,
}

impl Corner {
    /// All four, clockwise from the bottom right.
    pub const ALL: [Self; 4] = [Self::BottomRight, Self::BottomLeft, Self::TopLeft, Self::TopRight];

    /// This corner after some quarter turns clockwise.
    pub fn turned(self, quarters: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(quarters) & 3) as usize]
    }

    /// The two sides of the cell that meet here: left or right, then up or down.
    pub fn sides(self) -> [Dir; 2] {
        match self {
            Self::BottomRight => [Dir::Right, Dir::Down],
            Self::BottomLeft => [Dir::Left, Dir::Down],
            Self::TopLeft => [Dir::Left, Dir::Up],
            Self::TopRight => [Dir::Right, Dir::Up],
        }
    }
}

/// How a tile meets bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub enum Shape {
    /// Nothing is there.
    #[default]
    Empty,
    /// The whole cell is solid.
    Solid,
    /// Stops only what comes against the side named. `OneWay(Dir::Up)` is the usual ledge.
    OneWay(Dir),
    /// The half of the cell around this corner is solid, cut at 45 degrees.
    Slope(Corner),
    /// Can be climbed. Its top is a one-way floor.
    Ladder,
}

impl Shape {
    /// This shape after some quarter turns clockwise.
    pub fn turned(self, quarters: i32) -> Self {
        match self {
            Self::OneWay(face) => Self::OneWay(face.turned(quarters)),
            Self::Slope(corner) => Self::Slope(corner.turned(quarters)),
            other => other,
        }
    }

    /// This shape with left and right exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::OneWay(face) if face.is_horizontal() => Self::OneWay(face.opposite()),
            Self::Slope(corner) => Self::Slope(Corner::ALL[corner as usize ^ 1]),
            other => other,
        }
    }

    /// Whether the side of the cell that faces `side` is solid from end to end.
    pub fn covers(self, side: Dir) -> bool {
        match self {
            Self::Solid => true,
            Self::Slope(corner) => corner.sides().contains(&side),
            _ => false,
        }
    }

    /// The solid part of `cell` as `mover` meets it when it travels along `dir`.
    ///
    /// A slope is a stair of single pixels, so for the rows or columns that a box covers it is
    /// exactly as much in the way as its longest step among them.
    #[inline]
    pub(crate) fn solid_part(self, cell: Rect, mover: Rect, dir: Dir) -> Option<Rect> {
        match self {
            Self::Solid => Some(cell),
            Self::Slope(corner) => {
                let [x, y] = corner.sides();
                let (along, across) = if dir.is_horizontal() { (x, y) } else { (y, x) };
                let short_of_corner = (cell.front(across) - mover.front(across)).max(0);
                Some(cell.edge(along, cell.w - short_of_corner))
            }
            _ => None,
        }
    }
}

/// What fills one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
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
