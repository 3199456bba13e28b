//! Sweeping a box over the tiles, in any direction and at any size of tile.
//!
//! Blocks and one-way tiles stop a box at a cell's edge, so they are read a line of cells at a time,
//! with no branch on the direction or on what is found. Slopes and ladders are then looked at singly.

use std::hint::select_unpredictable;

use super::planes::{Lines, Planes};
use super::{Shape, TileMap};
use crate::geom::{Cell, Dir, Rect};
use crate::limits::COORDINATE;

/// No sweep is longer, in pixels.
pub(crate) const LONGEST_SWEEP: i32 = 2 * COORDINATE;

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

/// The map as it is met along one direction. Places along that are as [`Rect::front`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Approach {
    lines: Lines,
    count: u32,
    near_edge: i32,
    /// The far edge if there is a wall there, and otherwise out of any sweep's reach.
    wall: i32,
    /// The map's pixels across the direction.
    breadth: i32,
}

impl Approach {
    pub fn new(planes: &Planes, bounds: Rect, tile_size: i32, dir: Dir, walled: bool) -> Self {
        let upright = bounds.turned(-dir.quarters());
        Self {
            lines: planes.lines(dir),
            count: (upright.h / tile_size) as u32,
            near_edge: -bounds.front(dir.opposite()),
            wall: if walled { bounds.front(dir) } else { 2 * LONGEST_SWEEP },
            breadth: upright.w,
        }
    }
}

/// How far a box gets among blocks and one-way tiles.
#[derive(Clone, Copy)]
pub(crate) struct Clearance {
    /// The whole reach, if nothing is in the way.
    pub distance: i32,
    /// If something is, whether that is solid or one-way.
    pub solid: bool,
}

impl TileMap {
    /// The first thing that stops `rect` within `reach` pixels along `dir`: a solid tile, a slope,
    /// a wall round the map, or a one-way tile that faces it. With `falling`, ladder tops stop it too.
    ///
    /// What the box already overlaps does not hold it, so a body that starts in a wall can leave.
    pub fn sweep(&self, rect: Rect, dir: Dir, reach: i32, falling: bool) -> Option<Wall> {
        self.sweep_with(rect, dir, reach, true, falling)
    }

    /// The first solid tile, slope or wall round the map within `reach` pixels along `dir`.
    pub fn first_solid(&self, rect: Rect, dir: Dir, reach: i32) -> Option<Wall> {
        self.sweep_with(rect, dir, reach, false, false)
    }

    /// Whether a box overlaps the cell of a slope or a ladder.
    #[inline(always)]
    pub(crate) fn is_uneven(&self, area: Rect) -> bool {
        self.planes().has_uneven()
            && self
                .cell_span(area)
                .is_some_and(|(first, last)| self.planes().any_uneven(first, last))
    }

    /// `ledges` and `ladders` say whether one-way tiles and ladder tops hold.
    #[inline(always)]
    pub(crate) fn sweep_with(
        &self,
        rect: Rect,
        dir: Dir,
        reach: i32,
        ledges: bool,
        ladders: bool,
    ) -> Option<Wall> {
        let reach = reach.clamp(0, LONGEST_SWEEP);
        let Clearance { distance, solid } = self.clearance(rect, dir, reach, ledges);
        let shape = if solid { Shape::Solid } else { Shape::OneWay(dir.opposite()) };
        let mut nearest = (distance < reach).then_some(Wall { dir, distance, shape });
        if self.planes().has_uneven()
            && let Some((first, last)) = self.cell_span(rect.beside(dir, reach.min(distance + 1)))
        {
            let mut best = nearest.map(|wall| (wall.rank(), 0));
            self.planes().uneven_cells(first, last).for_each(|cell| {
                let (shape, whole) = (self.get(cell).shape, self.cell_rect(cell));
                let top = || (ladders && self.is_ladder_top(cell, dir)).then_some(whole);
                let Some(part) = shape.solid_part(whole, rect, dir).or_else(top) else { return };
                let wall = Wall { dir, distance: rect.gap_to(part, dir), shape };
                // Of two that rank alike, the one on the left of a body that falls onto them wins.
                let rank = (wall.rank(), whole.front(dir.turned(-1)));
                if (0..reach).contains(&wall.distance) && best.is_none_or(|best| rank < best) {
                    (nearest, best) = (Some(wall), Some(rank));
                }
            });
        }
        nearest
    }

    /// The part of a sweep that sees blocks, the walls round the map and, with `ledges`, one-way
    /// tiles. `reach` is from 0 to [`LONGEST_SWEEP`].
    #[inline(always)]
    pub(crate) fn clearance(&self, rect: Rect, dir: Dir, reach: i32, ledges: bool) -> Clearance {
        let (way, size, front) = (self.approach(dir), self.divisor(), rect.front(dir));
        let open = Clearance { distance: (way.wall - front).max(0).min(reach), solid: true };
        let (start, length) =
            select_unpredictable(dir.is_horizontal(), (rect.y, rect.h), (rect.x, rect.w));
        let (start, end) = (start.max(0), (start + length).min(way.breadth));
        if start >= end {
            return open;
        }
        let [first, last] = [size.quotient(start as u32), size.quotient(end as u32 - 1)];
        let mut line = size.quotient((front - way.near_edge).max(0) as u32 + size.get() - 1);
        let mut distance = way.near_edge + (line * size.get()) as i32 - front;
        while line < way.count {
            let [bits, solid] = self.planes().across(way.lines, line, first, last);
            let stopping = if ledges { bits & way.lines.stopping } else { solid };
            let stop = select_unpredictable(stopping != 0, distance, reach);
            distance += size.get() as i32;
            if stop.min(reach) <= distance {
                let (distance, solid) = (stop.min(open.distance), (solid != 0) | (stopping == 0));
                return Clearance { distance, solid };
            }
            line += 1;
        }
        open
    }

    /// A ladder that lies across the pull of gravity has no top, so it is not a floor.
    fn is_ladder_top(&self, cell: Cell, down: Dir) -> bool {
        self.get(cell.step(down.opposite())).shape != Shape::Ladder
            && self.get(cell.step(down)).shape != Shape::Empty
    }
}
