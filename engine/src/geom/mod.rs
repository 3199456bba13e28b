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

    /// The cells of a straight line from this one to `end`, with both. Each touches the last, at
    /// least by a corner.
    ///
    /// ```
    /// use bb_engine::geom::Cell;
    ///
    /// let line = Cell { col: 0, row: 0 }.line_to(Cell { col: 3, row: -1 });
    /// assert_eq!(Vec::from_iter(line.map(|cell| cell.row)), [0, 0, -1, -1]);
    /// ```
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let way = ivec2(end.col, end.row).as_i64vec2() - ivec2(self.col, self.row).as_i64vec2();
        let steps = way.abs().max_element();
        let twice = glam::I64Vec2::splat(2 * steps.max(1));
        (0..=steps)
            .map(move |step| self.offset((way * 2 * step + steps).div_euclid(twice).as_ivec2()))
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
