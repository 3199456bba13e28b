//! The shapes that dirt is added and removed in, and the cells that they touch.

use glam::DVec2;

use super::CELL;
use super::leaf::{self, SIDE};
use crate::geom::{Area, Circle, Rect};

/// A shape to add or remove. A [`Rect`] or a [`Circle`] will do wherever one is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// A box.
    Rect(Rect),
    /// A disc.
    Circle(Circle),
}

impl From<Rect> for Brush {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Circle> for Brush {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

impl Brush {
    /// A box round every pixel that it touches.
    pub(crate) fn bounds(self) -> Rect {
        match self {
            Self::Rect(rect) => rect,
            Self::Circle(disc) if disc.radius > 0.0 && disc.centre.is_finite() => disc.bounds(),
            Self::Circle(_) => Rect::default(),
        }
    }
}

/// A set of cells, as the tree asks about it.
pub(super) trait Stamp {
    /// A box round all of them, inside the terrain.
    fn cells(&self) -> Rect;

    /// Whether `part`, which lies in [`Stamp::cells`], has any of them.
    fn touches(&self, part: Rect) -> bool;

    /// Whether all of `part` is among them.
    fn covers(&self, part: Rect) -> bool;

    /// Its bits in each row of `part`, which also lies in one leaf.
    fn masks(&self, part: Rect) -> impl Iterator<Item = u64>;
}

impl Stamp for Rect {
    #[inline]
    fn cells(&self) -> Rect {
        *self
    }

    #[inline]
    fn touches(&self, _: Rect) -> bool {
        true
    }

    #[inline]
    fn covers(&self, _: Rect) -> bool {
        true
    }

    #[inline]
    fn masks(&self, part: Rect) -> impl Iterator<Item = u64> {
        let columns = leaf::columns(part);
        (0..part.h).map(move |_| columns)
    }
}

/// A circle, measured in cells.
pub(super) struct Disc {
    centre: DVec2,
    radius_squared: f64,
    cells: Rect,
}

impl Disc {
    pub(crate) fn new(circle: Circle, cells: Rect) -> Self {
        let radius = f64::from(circle.radius) / f64::from(CELL);
        let centre = circle.centre.as_dvec2() / f64::from(CELL);
        Self { centre, radius_squared: radius * radius, cells }
    }

    /// Whether it reaches a point that is this far off along each axis, where less than 0 is level.
    #[inline]
    fn reaches(&self, gap: DVec2) -> bool {
        gap.max(DVec2::ZERO).length_squared() < self.radius_squared
    }
}

impl Stamp for Disc {
    #[inline]
    fn cells(&self) -> Rect {
        self.cells
    }

    #[inline]
    fn touches(&self, part: Rect) -> bool {
        self.reaches((part.min().as_dvec2() - self.centre).max(self.centre - part.max().as_dvec2()))
    }

    /// It is enough to touch the cell in the furthest corner.
    #[inline]
    fn covers(&self, part: Rect) -> bool {
        self.touches(Rect::new(part.x, part.y, 1, 1))
            && self.touches(Rect::new(part.right() - 1, part.bottom() - 1, 1, 1))
            && self.touches(Rect::new(part.x, part.bottom() - 1, 1, 1))
            && self.touches(Rect::new(part.right() - 1, part.y, 1, 1))
    }

    /// Each end of a row is measured from its own side of the leaf, so both round by truncation.
    #[inline]
    fn masks(&self, part: Rect) -> impl Iterator<Item = u64> {
        let from_left = self.centre.x - f64::from(part.x & -SIDE);
        let from_right = f64::from(SIDE) - from_left;
        let columns = leaf::columns(part);
        (part.y..part.bottom()).map(move |row| {
            let gap = ((f64::from(row) + 0.5 - self.centre.y).abs() - 0.5).max(0.0);
            let half_squared = self.radius_squared - gap * gap;
            if half_squared <= 0.0 {
                return 0;
            }
            let half = half_squared.sqrt();
            let left = u64::MAX.unbounded_shl((from_left - half) as u32);
            columns & left & u64::MAX.unbounded_shr((from_right - half) as u32)
        })
    }
}
