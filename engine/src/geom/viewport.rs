//! The way between the screen's pixels and the world's.

use glam::I64Vec2;

use super::{IVec2, Rect};
use crate::limits::{IMAGE_SIDE, within_limits};

/// A part of the world that fills a screen at some zoom.
///
/// ```
/// use bb_engine::geom::{Rect, Viewport, ivec2};
///
/// let viewport = Viewport::new(ivec2(1000, 0), ivec2(320, 180), 2.0);
/// assert_eq!(viewport.view(), Rect::new(1000, 0, 160, 90));
/// assert_eq!(viewport.to_world(ivec2(41, 10)), ivec2(1020, 5));
/// assert_eq!(viewport.to_screen(ivec2(1020, 5)), ivec2(40, 10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    view: Rect,
    /// The width of a pixel of the screen, in parts of one of the world.
    step: i64,
    /// From the view's corner to the middle of the screen's first pixel, in such parts.
    first: I64Vec2,
}

impl Viewport {
    /// The furthest that a view zooms out.
    pub const LEAST_ZOOM: f32 = 0.125;
    /// The furthest that it zooms in.
    pub const MOST_ZOOM: f32 = 16.0;
    /// The parts of a pixel of the world. With whole numbers of them, tiles meet with no seam.
    pub(crate) const PARTS: i64 = 1 << 11;

    /// The view from `corner` on a screen of this size, where a pixel of the world is `zoom` wide.
    /// A zoom is held to its limits, and one that is not a number is 1.
    pub fn new(corner: IVec2, screen: IVec2, zoom: f32) -> Self {
        let side = i64::from(IMAGE_SIDE);
        let screen = screen.as_i64vec2().clamp(I64Vec2::ONE, I64Vec2::splat(side));
        let step = (Self::PARTS as f32 / Self::checked(zoom)).round() as i64;
        let step = step.min(side * Self::PARTS / screen.max_element());
        let size = (screen * step + Self::PARTS - 1) / Self::PARTS;
        // It grows by a pixel on both sides at once, so that its middle holds still as it zooms.
        let size = (size + ((size ^ screen) & 1)).min(I64Vec2::splat(side));
        let first = (size * Self::PARTS - screen * step + step) / 2;
        let (corner, size) = (within_limits(corner), size.as_ivec2());
        Self { view: Rect::new(corner.x, corner.y, size.x, size.y), step, first }
    }

    /// The part of the world that is in view.
    #[inline]
    pub fn view(self) -> Rect {
        self.view
    }

    /// How many pixels of the screen one of the world is wide.
    pub fn zoom(self) -> f32 {
        Self::PARTS as f32 / self.step as f32
    }

    /// The pixel of the world that a pixel of the screen shows.
    pub fn to_world(self, pixel: IVec2) -> IVec2 {
        narrowed((self.under(pixel) >> Self::PARTS.ilog2()) + self.view.min().as_i64vec2())
    }

    /// The first pixel of the screen that shows a pixel of the world, or what lies after it.
    pub fn to_screen(self, point: IVec2) -> IVec2 {
        let parts = (point.as_i64vec2() - self.view.min().as_i64vec2()) * Self::PARTS - self.first;
        narrowed((parts + self.step - 1).div_euclid(I64Vec2::splat(self.step)))
    }

    pub(crate) fn checked(zoom: f32) -> f32 {
        if zoom.is_nan() { 1.0 } else { zoom.clamp(Self::LEAST_ZOOM, Self::MOST_ZOOM) }
    }

    /// From the view's corner to the middle of a pixel of the screen, in parts.
    pub(crate) fn under(self, pixel: IVec2) -> I64Vec2 {
        self.first + pixel.as_i64vec2() * self.step
    }

    #[inline]
    pub(crate) fn step(self) -> i64 {
        self.step
    }

    #[inline]
    pub(crate) fn moved(self, by: IVec2) -> Self {
        Self { view: self.view.moved(by), ..self }
    }
}

/// A view with no zoom, and this point of the world at its top left corner.
impl From<IVec2> for Viewport {
    fn from(corner: IVec2) -> Self {
        Self::new(corner, IVec2::ONE, 1.0)
    }
}

impl Default for Viewport {
    fn default() -> Self {
        IVec2::ZERO.into()
    }
}

fn narrowed(point: I64Vec2) -> IVec2 {
    point.clamp(IVec2::MIN.as_i64vec2(), IVec2::MAX.as_i64vec2()).as_ivec2()
}
