//! Whole-pixel geometry. `x` grows to the right and `y` downward.

mod area;
mod dir;
mod divisor;
mod rect;
mod viewport;

pub use area::{Area, Circle, Ray};
pub use dir::{Dir, Gravity};
pub(crate) use divisor::Divisor;
pub use glam::{IVec2, Vec2, ivec2, vec2};
pub use rect::Rect;
pub use viewport::Viewport;

/// A place in a grid. The names keep the two axes from being swapped.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Cell {
    /// Counted from the left.
    pub col: i32,
    /// Counted from the top.
    pub row: i32,
}

impl Cell {
    /// The cell next to this one.
    pub fn step(self, dir: Dir) -> Self {
        self.offset(dir.vec())
    }

    /// The cell `by.x` columns and `by.y` rows away.
    pub fn offset(self, by: IVec2) -> Self {
        Self { col: self.col + by.x, row: self.row + by.y }
    }
}

/// The unit vector at an angle clockwise from the right. Unlike `Vec2::from_angle`, it is the same
/// on every platform, so play may use it.
pub fn heading(radians: f32) -> Vec2 {
    vec2(libm::cosf(radians), libm::sinf(radians))
}

/// The angle of a vector in radians, which [`heading`] turns back into its direction.
pub fn angle_of(way: Vec2) -> f32 {
    libm::atan2f(way.y, way.x)
}

/// The pixel that a point is in. Without SSE4, `Vec2::floor` is two calls to the C library.
#[inline(always)]
pub(crate) fn floor(point: Vec2) -> IVec2 {
    let floor = |n: f32| (n as i32).saturating_sub(i32::from(n < (n as i32) as f32));
    ivec2(floor(point.x), floor(point.y))
}
