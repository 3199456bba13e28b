//! Sweeping a box over the tiles, in any direction and at any size of tile.
//!
//! Blocks and one-way tiles stop a box at a cell's edge, so they are read a line of cells at a time,
//! with no branch on the direction. Halves, slopes and ladders are then looked at singly.

use std::cmp::Ordering;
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
    /// Orders walls that are equally near, in a way that turning the scene keeps.
    #[inline(never)]
    fn softness(self) -> u8 {
        let faces = |dir| self.shape.incline().is_some_and(|ramp| ramp.faces(dir));
        match self.shape {
            Shape::Solid => 0,
            Shape::Half(_) => 1,
            Shape::Slope(_) | Shape::Ramp(_) if faces(self.dir.opposite()) => 2,
            Shape::Slope(_) | Shape::Ramp(_) if faces(self.dir.turned(1)) => 3,
            Shape::Slope(_) | Shape::Ramp(_) => 4,
            Shape::OneWay(_) => 5,
            Shape::Ladder | Shape::Empty => 6,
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

    /// Whether an area that the map [has room](Self::has_room_for) for overlaps the cell of a half, a
    /// slope or a ladder.
    #[inline(always)]
    pub(crate) fn is_uneven(&self, area: Rect) -> bool {
        let Some(uneven) = self.planes().uneven() else { return false };
        let (first, last) = self.short_span(area);
        uneven.any(first, last)
    }

    /// The first and last cell of an area that the map [has room](Self::has_room_for) for.
    #[inline(always)]
    fn short_span(&self, area: Rect) -> (Cell, Cell) {
        let line = |at: i32| self.divisor().short_quotient(at as u32) as i32;
        let cell = |x, y| Cell { col: line(x), row: line(y) };
        (cell(area.x, area.y), cell(area.right() - 1, area.bottom() - 1))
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
        let way = rect.beside(dir, reach);
        let is_short = ledges && !way.is_empty() && self.has_room_for(way, IVec2::splat(reach));
        let Clearance { distance, solid } = if is_short {
            self.short_clearance(rect, dir, reach, true)
        } else {
            self.clearance(rect, dir, reach, ledges)
        };
        let shape = select_unpredictable(solid, Shape::Solid, Shape::OneWay(dir.opposite()));
        let even = (distance < reach).then_some(Wall { dir, distance, shape });
        let Some(uneven) = self.planes().uneven() else { return even };
        let span = if is_short {
            Some(self.short_span(way))
        } else {
            self.cell_span(rect.beside(dir, reach.min(distance + 1)))
        };
        let Some((first, last)) = span else { return even };

        let (mut nearest, mut its_lane) = (even, 0);
        for cell in uneven.ones(first, last) {
            let Some(wall) = self.uneven_wall(cell, rect, dir, ladders) else { continue };
            // Of two that are alike, the one on the left of a body that falls onto them wins.
            let lane = || self.cell_rect(cell).front(dir.turned(-1));
            let beats = |other: Wall| match wall.distance.cmp(&other.distance) {
                Ordering::Equal => (wall.softness(), lane()) < (other.softness(), its_lane),
                order => order.is_lt(),
            };
            if (0..reach).contains(&wall.distance) && nearest.is_none_or(beats) {
                (nearest, its_lane) = (Some(wall), lane());
            }
        }
        nearest
    }

    /// The half, slope or ladder top in a cell that lies in a box's lane, if it is in the way.
    #[inline(always)]
    fn uneven_wall(&self, cell: Cell, rect: Rect, dir: Dir, ladders: bool) -> Option<Wall> {
        let (shape, whole) = (self.get(cell).shape, self.cell_rect(cell));
        let (side, depth) = match shape {
            Shape::Ladder => (ladders && self.is_ladder_top(cell, dir)).then_some((dir, whole.w)),
            _ => shape.extent(whole, rect, dir),
        }?;
        let inset = select_unpredictable(side == dir, whole.w - depth, 0);
        Some(Wall { dir, distance: rect.gap_to(whole, dir) + inset, shape })
    }

    /// Whether an area lies inside the map, and both parts of `reach` are a tile at most.
    #[inline(always)]
    pub(crate) fn has_room_for(&self, area: Rect, reach: IVec2) -> bool {
        let (down, right) = (self.approach(Dir::Down), self.approach(Dir::Right));
        let inside = area.x
            | area.y
            | down.breadth.wrapping_sub(area.right())
            | right.breadth.wrapping_sub(area.bottom());
        inside | (down.short_reach - reach.x) | (down.short_reach - reach.y) >= 0
    }

    /// As [`Self::clearance`] with ledges, where the map [has room](Self::has_room_for) for the
    /// sweep. It then crosses one line of cells at most, and meets no edge.
    ///
    /// Where sweeps `seldom` cross one, a branch on that costs less than reading the line does.
    #[inline(always)]
    pub(crate) fn short_clearance(
        &self,
        rect: Rect,
        dir: Dir,
        reach: i32,
        seldom: bool,
    ) -> Clearance {
        let (way, (start, end)) = (self.approach(dir), breadth(rect, dir));
        let line =
            self.line_ahead(rect.front(dir) - way.near_edge, start, end, Divisor::short_quotient);
        if seldom && line.distance >= reach {
            return Clearance { distance: reach, solid: false };
        }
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
