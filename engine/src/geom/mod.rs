//! Whole-pixel geometry. `x` grows to the right and `y` downward.

mod area;
mod dir;
mod divisor;
mod rect;

pub use area::{Area, Circle, Ray};
pub use dir::{Dir, Gravity};
pub(crate) use divisor::Divisor;
pub use glam::{IVec2, Vec2, ivec2, vec2};
pub use rect::Rect;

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
