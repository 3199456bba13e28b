//! A tile's shape, and the part of its cell that is solid.

use serde::{Deserialize, Serialize};

use super::Ramp;
use crate::geom::{Dir, IVec2, Rect};

/// A corner of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// The half of the cell on this side is solid, with the middle pixels if the size is odd.
    /// `Half(Dir::Down)` is a low step.
    Half(Dir),
    /// A piece of a gentle slope, of 2:1 or 3:1.
    Ramp(Ramp),
}

impl Shape {
    /// Every shape that has solid pixels, the simplest first.
    pub fn solids() -> impl Iterator<Item = Self> {
        let ramps = (0..Ramp::COUNT).map(|number| Self::Ramp(Ramp::nth(number)));
        let (halves, slopes) = (Dir::ALL.map(Self::Half), Corner::ALL.map(Self::Slope));
        [Self::Solid].into_iter().chain(halves).chain(slopes).chain(ramps)
    }

    /// Whether any of the cell is solid. A ledge or a ladder is not.
    #[inline]
    pub fn has_solid(self) -> bool {
        self == Self::Solid || self.is_partial()
    }

    /// Whether some of the cell is solid, but not all: a half or any slope.
    #[inline]
    pub(crate) fn is_partial(self) -> bool {
        matches!(self, Self::Half(_)) || self.is_slope()
    }

    /// Whether it is a slope of any steepness.
    #[inline]
    pub fn is_slope(self) -> bool {
        self.incline().is_some()
    }

    #[inline(always)]
    pub(crate) fn incline(self) -> Option<Ramp> {
        match self {
            Self::Slope(corner) => Some(Ramp::diagonal(corner as u8)),
            Self::Ramp(ramp) => Some(ramp),
            _ => None,
        }
    }

    /// This shape after some quarter turns clockwise.
    pub fn turned(self, quarters: i32) -> Self {
        match self {
            Self::OneWay(face) => Self::OneWay(face.turned(quarters)),
            Self::Slope(corner) => Self::Slope(corner.turned(quarters)),
            Self::Half(side) => Self::Half(side.turned(quarters)),
            Self::Ramp(ramp) => Self::Ramp(ramp.turned(quarters)),
            other => other,
        }
    }

    /// This shape with left and right exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::OneWay(face) if face.is_horizontal() => Self::OneWay(face.opposite()),
            Self::Slope(corner) => Self::Slope(Corner::ALL[corner as usize ^ 1]),
            Self::Half(side) if side.is_horizontal() => Self::Half(side.opposite()),
            Self::Ramp(ramp) => Self::Ramp(ramp.mirrored()),
            other => other,
        }
    }

    /// Whether the side of the cell that faces `side` is solid from end to end.
    pub fn covers(self, side: Dir) -> bool {
        match self {
            Self::Solid => true,
            Self::Slope(corner) => corner.sides().contains(&side),
            Self::Half(half) => half == side,
            Self::Ramp(ramp) => {
                side == ramp.base() || side == ramp.high_end() && ramp.piece() + 1 == ramp.run()
            }
            _ => false,
        }
    }

    /// Whether a pixel is solid, counted from the top left of a cell of `size` pixels a side.
    pub fn is_solid_at(self, pixel: IVec2, size: i32) -> bool {
        let cell = Rect::new(0, 0, size, size);
        cell.contains(pixel) && self.overlaps(cell, Rect::new(pixel.x, pixel.y, 1, 1))
    }

    /// The solid pixels of a square `cell`, as boxes that do not overlap. Those of a slope are a
    /// pixel thick, and lie along its base from there up.
    pub fn strips(self, cell: Rect) -> impl Iterator<Item = Rect> {
        let (base, count) = self.incline().map_or((None, 1), |ramp| (Some(ramp.base()), cell.w));
        (1..=count).map_while(move |depth| {
            let lane = base.map_or(cell, |base| cell.edge(base, depth).edge(base.opposite(), 1));
            self.solid_part(cell, lane, base.unwrap_or_default().turned(1))?.intersection(lane)
        })
    }

    /// Whether a box that overlaps `cell` overlaps its solid part.
    #[inline]
    pub(crate) fn overlaps(self, cell: Rect, rect: Rect) -> bool {
        self.solid_part(cell, rect, Dir::Down).is_some_and(|part| part.overlaps(rect))
    }

    /// The solid part of `cell` as `mover` meets it, if it does, when it travels along `dir`. The
    /// cell lies in its lane.
    #[inline]
    pub(super) fn solid_part(self, cell: Rect, mover: Rect, dir: Dir) -> Option<Rect> {
        self.extent(cell, mover, dir).map(|(side, depth)| cell.edge(side, depth))
    }

    /// That part, as the side of the cell that it lies against and its depth from there.
    #[inline(always)]
    pub(super) fn extent(self, cell: Rect, mover: Rect, dir: Dir) -> Option<(Dir, i32)> {
        let (side, depth) = match (self.incline(), self) {
            (Some(ramp), _) => ramp.extent(cell, mover, dir),
            (_, Self::Solid) => (dir, cell.w),
            (_, Self::Half(side)) => {
                let (depth, short) = ((cell.w + 1) / 2, cell.front(side) - mover.front(side));
                let is_met = side.is_horizontal() == dir.is_horizontal() || short < depth;
                (side, if is_met { depth } else { 0 })
            }
            _ => return None,
        };
        (depth > 0).then_some((side, depth))
    }
}
