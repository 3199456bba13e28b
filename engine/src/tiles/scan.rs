//! Questions about the tiles around a box.

use super::{Shape, Tile, TileMap};
use crate::geom::{Cell, Dir, Rect};

/// Where a sweep over the tiles stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall {
    /// The way to it.
    pub dir: Dir,
    /// The free pixels before it.
    pub distance: i32,
    /// Its shape. Of several that are equally near, this is the most solid.
    pub shape: Shape,
}

impl Wall {
    /// Orders walls by distance, and equally near ones in a way that turning the scene keeps.
    fn rank(&self) -> (i32, u8) {
        let softness = match self.shape {
            Shape::Solid => 0,
            Shape::Slope(corner) if corner.sides().contains(&self.dir.opposite()) => 1,
            Shape::Slope(corner) if corner.sides().contains(&self.dir.turned(1)) => 2,
            Shape::Slope(_) => 3,
            Shape::OneWay(_) => 4,
            Shape::Ladder | Shape::Empty => 5,
        };
        (self.distance, softness)
    }
}

impl TileMap {
    /// The first thing that stops `rect` within `reach` pixels along `dir`: a solid tile, a slope,
    /// a wall round the map, or a one-way tile that faces it. With `falling`, ladder tops stop it too.
    ///
    /// What the box already overlaps does not hold it, so a body that starts in a wall can leave.
    pub fn sweep(&self, rect: Rect, dir: Dir, reach: i32, falling: bool) -> Option<Wall> {
        self.sweep_with(rect, dir, reach, |cell, shape| match shape {
            Shape::OneWay(face) => face == dir.opposite(),
            _ => falling && self.is_ladder_top(cell, dir),
        })
    }

    /// The first solid tile, slope or wall round the map within `reach` pixels along `dir`.
    pub fn first_solid(&self, rect: Rect, dir: Dir, reach: i32) -> Option<Wall> {
        self.sweep_with(rect, dir, reach, |_, _| false)
    }

    /// The nearest solid in any of the four directions. A tie goes to `down`, then clockwise.
    pub fn nearest_wall(&self, rect: Rect, down: Dir, reach: i32) -> Option<Wall> {
        let walls = (0..4).filter_map(|turn| self.first_solid(rect, down.turned(turn), reach));
        walls.min_by_key(|wall| wall.distance)
    }

    /// Whether there is a floor, at most `drop` pixels lower, just past the side that faces `ahead`.
    pub fn floor_ahead(&self, rect: Rect, ahead: Dir, down: Dir, drop: i32) -> bool {
        let toe = rect.beside(ahead, 1);
        self.is_solid(toe.edge(down, 1)) || self.sweep(toe, down, drop + 1, true).is_some()
    }

    /// Whether any pixel of a box is solid.
    pub fn is_solid(&self, rect: Rect) -> bool {
        let bounds = self.bounds();
        let past = |edge| self.has_wall(edge) && rect.front(edge) > bounds.front(edge);
        let solid = |cell| {
            let part = self.get(cell).shape.solid_part(self.cell_rect(cell), rect, Dir::Down);
            part.is_some_and(|part| part.overlaps(rect))
        };
        !rect.is_empty() && (Dir::ALL.into_iter().any(past) || self.cells_in(rect).any(solid))
    }

    /// The first cell under a box, row by row, whose tile passes a test.
    pub fn find(&self, rect: Rect, test: impl Fn(Tile) -> bool) -> Option<Cell> {
        self.cells_in(rect).find(|&cell| test(self.get(cell)))
    }

    /// Whether any of a box is under water.
    pub fn touches_water(&self, rect: Rect) -> bool {
        self.find(rect, |tile| tile.water).is_some()
    }

    /// Whether all of a box is under water.
    pub fn is_under_water(&self, rect: Rect) -> bool {
        self.bounds().intersection(rect) == Some(rect)
            && self.find(rect, |tile| !tile.water).is_none()
    }

    /// Whether a box overlaps a ladder.
    pub fn touches_ladder(&self, rect: Rect) -> bool {
        self.find(rect, |tile| tile.shape == Shape::Ladder).is_some()
    }

    /// A ladder that lies across the pull of gravity has no top, so it is not a floor.
    fn is_ladder_top(&self, cell: Cell, down: Dir) -> bool {
        self.get(cell.step(down.opposite())).shape != Shape::Ladder
            && self.get(cell.step(down)).shape != Shape::Empty
    }

    /// `holds` decides for one-way tiles and ladders.
    #[inline]
    fn sweep_with(
        &self,
        rect: Rect,
        dir: Dir,
        reach: i32,
        holds: impl Fn(Cell, Shape) -> bool,
    ) -> Option<Wall> {
        let reach = reach.clamp(0, 2 * crate::limits::COORDINATE);
        let to_edge = (self.bounds().front(dir) - rect.front(dir)).max(0);
        let edge = Wall { dir, distance: to_edge, shape: Shape::Solid };
        let mut nearest = (self.has_wall(dir) && to_edge < reach).then_some(edge);
        let Some((first, last)) = self.cell_span(rect.beside(dir, reach)) else { return nearest };

        let (start, across, lines, width) = {
            let (cols, rows) = (last.col - first.col + 1, last.row - first.row + 1);
            match dir {
                Dir::Down => (first, Dir::Right, rows, cols),
                Dir::Right => (first, Dir::Down, cols, rows),
                Dir::Up => (last, Dir::Left, rows, cols),
                Dir::Left => (last, Dir::Up, cols, rows),
            }
        };
        for line in 0..lines {
            let mut stopped = false;
            for place in 0..width {
                let cell = start.offset(dir.vec() * line + across.vec() * place);
                let shape = self.get(cell).shape;
                let part = match shape {
                    Shape::Empty => continue,
                    Shape::Solid | Shape::Slope(_) => {
                        shape.solid_part(self.cell_rect(cell), rect, dir)
                    }
                    _ => holds(cell, shape).then(|| self.cell_rect(cell)),
                };
                let Some(distance) = part.map(|part| rect.gap_to(part, dir)) else { continue };
                let wall = Wall { dir, distance, shape };
                if (0..reach).contains(&distance) && nearest.is_none_or(|n| wall.rank() < n.rank())
                {
                    (nearest, stopped) = (Some(wall), true);
                }
            }
            if stopped {
                break;
            }
        }
        nearest
    }
}
