//! Questions about the tiles around a box.

use super::{Shape, Tile, TileMap, Wall};
use crate::geom::{Cell, Dir, Rect};

impl TileMap {
    /// The nearest solid in any of the four directions. A tie goes to `down`, then clockwise.
    pub fn nearest_wall(&self, rect: Rect, down: Dir, reach: i32) -> Option<Wall> {
        let walls = (0..4).filter_map(|turn| self.first_solid(rect, down.turned(turn), reach));
        walls.min_by_key(|wall| wall.distance)
    }

    /// Whether there is a floor, at most `drop` pixels lower, just past the side that faces `ahead`.
    pub fn floor_ahead(&self, rect: Rect, ahead: Dir, down: Dir, drop: i32) -> bool {
        let toe = rect.beside(ahead, 1);
        self.is_solid(toe.edge(down, 1))
            || self.sweep(toe, down, drop.saturating_add(1), true).is_some()
    }

    /// Whether any pixel of a box is solid.
    pub fn is_solid(&self, rect: Rect) -> bool {
        let bounds = self.bounds();
        let past = |edge| self.has_wall(edge) && rect.front(edge) > bounds.front(edge);
        let solid = |cell| self.get(cell).shape.overlaps(self.cell_rect(cell), rect);
        !rect.is_empty() && (Dir::ALL.into_iter().any(past) || self.cells_in(rect).any(solid))
    }

    /// The first cell under a box, row by row, whose tile passes a test.
    pub fn find(&self, rect: Rect, test: impl Fn(Tile) -> bool) -> Option<Cell> {
        self.cells_in(rect).find(|&cell| test(self.get(cell)))
    }

    /// Whether any of a box is under water.
    pub fn touches_water(&self, rect: Rect) -> bool {
        self.find(rect, |tile| tile.water).is_some()
            || self.pools().iter().any(|pool| pool.intersection(rect).is_some())
    }

    /// Whether all of a box is under water.
    pub fn is_under_water(&self, rect: Rect) -> bool {
        let is_in_pool = |cell| {
            let part = self.cell_rect(cell).intersection(rect);
            self.pools().iter().any(|pool| part.and_then(|it| pool.intersection(it)) == part)
        };
        self.bounds().intersection(rect) == Some(rect)
            && self.cells_in(rect).all(|cell| self.get(cell).water || is_in_pool(cell))
    }

    /// Whether a box overlaps a ladder.
    pub fn touches_ladder(&self, rect: Rect) -> bool {
        self.find(rect, |tile| tile.shape == Shape::Ladder).is_some()
    }
}
