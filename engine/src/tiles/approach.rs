//! What a sweep along one direction needs to know of a map.

use super::planes::{Lines, Planes};
use crate::geom::{Dir, Divisor, Rect};
use crate::limits::COORDINATE;

/// No sweep is longer, in pixels.
pub(crate) const LONGEST_SWEEP: i32 = 2 * COORDINATE;

/// The map as it is met along one direction. Places along that are as [`Rect::front`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Approach {
    pub lines: Lines,
    pub count: u32,
    pub near_edge: i32,
    /// The far edge if there is a wall there, and otherwise out of any sweep's reach.
    pub wall: i32,
    /// The map's pixels across the direction.
    pub breadth: i32,
    /// The longest short sweep: a tile, unless the map is too vast for any.
    pub short_reach: i32,
}

impl Approach {
    pub(crate) fn new(
        planes: &Planes,
        bounds: Rect,
        tile_size: i32,
        dir: Dir,
        walled: bool,
    ) -> Self {
        let furthest = (bounds.size().max_element() + tile_size) as u32;
        let upright = bounds.turned(-dir.quarters());
        Self {
            lines: planes.lines(dir),
            count: (upright.h / tile_size) as u32,
            near_edge: -bounds.front(dir.opposite()),
            wall: if walled { bounds.front(dir) } else { 2 * LONGEST_SWEEP },
            breadth: upright.w,
            short_reach: if furthest <= Divisor::new(tile_size as u32).short_limit() {
                tile_size
            } else {
                0
            },
        }
    }
}
