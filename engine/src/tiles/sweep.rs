//! Sweeping a box over the tiles, in any direction and at any size of tile.
//!
//! Blocks and one-way tiles stop a box at a cell's edge, so they are read a line of cells at a time,
//! with no branch on the direction. Halves, slopes and ladders are then looked at singly.

use std::hint::select_unpredictable;

use super::approach::{Approach, LONGEST_SWEEP};
use super::{Shape, TileMap};
use crate::geom::{Cell, Dir, Divisor, IVec2, Rect};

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
        let faces = |dir| self.shape.incline().is_some_and(|ramp| ramp.faces(dir));
        let softness = match self.shape {
            Shape::Solid => 0,
            Shape::Half(_) => 1,
            Shape::Slope(_) | Shape::Ramp(_) if faces(self.dir.opposite()) => 2,
            Shape::Slope(_) | Shape::Ramp(_) if faces(self.dir.turned(1)) => 3,
            Shape::Slope(_) | Shape::Ramp(_) => 4,
            Shape::OneWay(_) => 5,
            Shape::Ladder | Shape::Empty => 6,
        };
        (self.distance, softness)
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

/// The first line of cells that lies wholly ahead of a box.
#[derive(Clone, Copy)]
struct Line {
    number: u32,
    /// The free pixels before it.
    distance: i32,
    /// The first and last of its cells that the box would enter.
    cells: (u32, u32),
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

    /// Whether a box that the map [has room](Self::has_room_for) for overlaps the cell of a half, a slope or a ladder.
    #[inline(always)]
    pub(crate) fn is_uneven(&self, area: impl Fn() -> Rect) -> bool {
        let Some(uneven) = self.planes().uneven() else { return false };
        let (area, line) = (area(), |at: i32| self.divisor().short_quotient(at as u32) as i32);
        let cell = |x, y| Cell { col: line(x), row: line(y) };
        uneven.any(cell(area.x, area.y), cell(area.right() - 1, area.bottom() - 1))
    }

    /// Starts bringing into the cache what a short sweep from a pixel will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, pixel: IVec2) {
        let line = |at: i32| self.divisor().quotient(at as u32);
        self.planes().prefetch(line(pixel.x), line(pixel.y));
    }

    /// Whether there is no tile and no wall to meet, anywhere.
    #[inline(always)]
    pub(crate) fn is_void(&self) -> bool {
        self.planes().is_blank() && Dir::ALL.into_iter().all(|edge| !self.has_wall(edge))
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
        if let Some(uneven) = self.planes().uneven()
            && let Some((first, last)) = self.cell_span(rect.beside(dir, reach.min(distance + 1)))
        {
            let mut best = nearest.map(|wall| (wall.rank(), 0));
            uneven.each(first, last, |cell| {
                let (shape, whole) = (self.get(cell).shape, self.cell_rect(cell));
                let part = match shape {
                    Shape::Ladder => (ladders && self.is_ladder_top(cell, dir)).then_some(whole),
                    _ => shape.solid_part(whole, rect, dir),
                };
                let Some(part) = part else { return };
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

    /// Whether a box and all within `reach` of it lie inside the map, and `reach` is a tile at most.
    #[inline(always)]
    pub(crate) fn has_room_for(&self, rect: Rect, reach: i32) -> bool {
        let (right, bottom) = (self.approach(Dir::Down).breadth, self.approach(Dir::Right).breadth);
        let room = rect.x.min(rect.y).min(right - rect.right()).min(bottom - rect.bottom());
        reach <= room.min(self.approach(Dir::Down).short_reach)
    }

    /// As [`Self::clearance`] with ledges, where the map [has room](Self::has_room_for) for the
    /// sweep. It then crosses one line of cells at most, and meets no edge.
    #[inline(always)]
    pub(crate) fn short_clearance(&self, rect: Rect, dir: Dir, reach: i32) -> Clearance {
        let (way, (start, end)) = (self.approach(dir), breadth(rect, dir));
        let line =
            self.line_ahead(rect.front(dir) - way.near_edge, start, end, Divisor::short_quotient);
        let (stops, solid) = self.read(way, line, true);
        Clearance { distance: select_unpredictable(stops, line.distance, reach).min(reach), solid }
    }

    /// The part of a sweep that sees blocks, the walls round the map and, with `ledges`, one-way
    /// tiles. `reach` is from 0 to [`LONGEST_SWEEP`].
    #[inline(always)]
    fn clearance(&self, rect: Rect, dir: Dir, reach: i32, ledges: bool) -> Clearance {
        let (way, front, (start, end)) = (self.approach(dir), rect.front(dir), breadth(rect, dir));
        let open = Clearance { distance: (way.wall - front).max(0).min(reach), solid: true };
        let (start, end, depth) = (start.max(0), end.min(way.breadth), front - way.near_edge);
        if start >= end {
            return open;
        }
        let mut line = self.line_ahead(depth.max(0), start, end, Divisor::quotient);
        line.distance -= depth.min(0);
        while line.number < way.count && line.distance < reach {
            if let (true, solid) = self.read(way, line, ledges) {
                return Clearance { distance: line.distance, solid };
            }
            (line.number, line.distance) = (line.number + 1, line.distance + self.tile_size());
        }
        open
    }

    /// For a box whose front is `depth` pixels into the map, and which covers `start..end` across it.
    #[inline(always)]
    fn line_ahead(
        &self,
        depth: i32,
        start: i32,
        end: i32,
        divide: impl Fn(Divisor, u32) -> u32,
    ) -> Line {
        let size = self.divisor();
        let number = divide(size, depth as u32 + size.get() - 1);
        let cells = (divide(size, start as u32), divide(size, end as u32 - 1));
        Line { number, distance: (number * size.get()) as i32 - depth, cells }
    }

    /// Whether a line stops the box, and whether a solid block does.
    #[inline(always)]
    fn read(&self, way: &Approach, line: Line, ledges: bool) -> (bool, bool) {
        let (bits, solid) =
            self.planes().across(way.lines, line.number, line.cells.0, line.cells.1);
        (if ledges { bits & way.lines.stopping } else { solid } != 0, solid != 0)
    }

    /// A ladder that lies across the pull of gravity has no top, so it is not a floor.
    fn is_ladder_top(&self, cell: Cell, down: Dir) -> bool {
        self.get(cell.step(down.opposite())).shape != Shape::Ladder
            && self.get(cell.step(down)).shape != Shape::Empty
    }
}

/// The pixels that a box covers across a direction.
#[inline(always)]
fn breadth(rect: Rect, dir: Dir) -> (i32, i32) {
    select_unpredictable(dir.is_horizontal(), (rect.y, rect.bottom()), (rect.x, rect.right()))
}
