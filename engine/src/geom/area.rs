//! The shapes that a query can ask about.

use glam::{DVec2, IVec2, Vec2};

use super::Rect;
use crate::limits::COORDINATE;

/// A part of the plane: a [`Rect`], a pixel as an [`IVec2`], a [`Circle`] or a [`Ray`].
pub trait Area: Copy {
    /// A box that every box which meets this area overlaps.
    fn bounds(self) -> Rect;

    /// Whether a box that is known to overlap [`Area::bounds`] meets the area itself.
    #[inline]
    fn meets(self, _rect: Rect) -> bool {
        true
    }
}

impl Area for Rect {
    #[inline]
    fn bounds(self) -> Rect {
        self
    }
}

impl Area for IVec2 {
    #[inline]
    fn bounds(self) -> Rect {
        Rect::new(self.x, self.y, 1, 1)
    }
}

/// The points nearer than `radius` to `centre`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// In pixels.
    pub centre: Vec2,
    /// In pixels.
    pub radius: f32,
}

impl Area for Circle {
    fn bounds(self) -> Rect {
        let (centre, radius) = (self.centre.as_dvec2(), f64::from(self.radius));
        covering(centre - radius, centre + radius)
    }

    fn meets(self, rect: Rect) -> bool {
        let centre = self.centre.as_dvec2();
        let nearest = centre.max(rect.min().as_dvec2()).min(rect.max().as_dvec2());
        nearest.distance(centre) < f64::from(self.radius)
    }
}

/// A straight line with two ends.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Ray {
    /// Where it starts, in pixels.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
}

impl Ray {
    /// The point that lies a fraction of the way along.
    pub fn at(self, fraction: f32) -> Vec2 {
        self.from + (self.to - self.from) * fraction
    }

    /// The fractions of the way along at which the ray enters and leaves a box.
    ///
    /// A ray that runs along an edge belongs to the box below it or to its right.
    pub fn through(self, rect: Rect) -> Option<(f32, f32)> {
        let (from, travel) = (self.from.as_dvec2(), self.to.as_dvec2() - self.from.as_dvec2());
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [near, far] = [rect.min(), rect.max()].map(|c| f64::from(c[axis]) - from[axis]);
            if travel[axis] != 0.0 {
                let (a, b) = (near / travel[axis], far / travel[axis]);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if near > 0.0 || far <= 0.0 {
                return None;
            }
        }
        (enter < leave && travel.is_finite()).then_some((enter as f32, leave as f32))
    }
}

impl Area for Ray {
    fn bounds(self) -> Rect {
        covering(self.from.min(self.to).as_dvec2(), self.from.max(self.to).as_dvec2())
    }

    fn meets(self, rect: Rect) -> bool {
        self.through(rect).is_some()
    }
}

/// The whole pixels round a range of points, as far as sprites can be.
fn covering(min: DVec2, max: DVec2) -> Rect {
    let pixel = |point: DVec2| {
        point.floor().as_ivec2().clamp(IVec2::splat(-COORDINATE), IVec2::splat(COORDINATE))
    };
    Rect::between(pixel(min), pixel(max) + 1)
}
