//! Walks that go outward from a cell, ring by ring.
//!
//! A ring has four straight sides, and each is cut to the grid before it is walked. The walk begins
//! with the first ring that meets the grid and ends with the grid's last cell, and every ring between
//! has a cell inside. So its time is linear in the cells that it gives.

use std::iter::FusedIterator;

use glam::{I64Vec2, i64vec2};

use super::GridSize;
use crate::geom::Cell;

/// Every cell of a grid once, in a square spiral that starts upward and turns clockwise.
///
/// ```text
///     9 10 11 12
/// 23  8  1  2 13
/// 22  7  0  3 14
/// 21  6  5  4 15
/// 20 19 18 17 16
/// ```
///
/// It allocates nothing and takes no time over cells outside the grid. The start may be outside too.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let mut taken = Grid::new(GridSize { cols: 3, rows: 3 }, false);
/// let wish = Cell { col: 1, row: 1 };
/// taken[wish] = true;
/// let free = Snail::new(taken.size(), wish).find(|&cell| !taken[cell]);
/// assert_eq!(free, Some(Cell { col: 1, row: 0 }));
/// ```
#[derive(Clone, Debug)]
pub struct Snail(Rings);

impl Snail {
    /// The spiral round `start`.
    #[inline]
    pub fn new(size: GridSize, start: Cell) -> Self {
        Self(Rings::new(size, start, Outline::Square))
    }
}

/// Every cell of a grid once, the nearest by [`Cell::steps_to`] first, as a blast spreads. Each
/// diamond starts on the left and goes clockwise.
///
/// ```text
///        7
///     6  2  8
///  5  1  0  3  9
///    12  4 10
///       11
/// ```
///
/// It allocates nothing and takes no time over cells outside the grid. The start may be outside too.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let (size, bomb) = (GridSize { cols: 9, rows: 9 }, Cell { col: 4, row: 4 });
/// assert_eq!(Diamond::new(size, bomb).find(|cell| cell.row > 5), Some(Cell { col: 4, row: 6 }));
/// let blast = Diamond::new(size, bomb).take_while(|cell| cell.steps_to(bomb) <= 2);
/// assert_eq!(blast.count(), 13);
/// ```
#[derive(Clone, Debug)]
pub struct Diamond(Rings);

impl Diamond {
    /// The diamonds round `start`.
    #[inline]
    pub fn new(size: GridSize, start: Cell) -> Self {
        Self(Rings::new(size, start, Outline::Diamond))
    }
}

macro_rules! walks {
    ($($walk:ty),*) => {$(
        impl Iterator for $walk {
            type Item = Cell;

            #[inline]
            fn next(&mut self) -> Option<Cell> {
                self.0.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                let left = usize::try_from(self.0.left).ok();
                (left.unwrap_or(usize::MAX), left)
            }
        }

        impl FusedIterator for $walk {}
    )*};
}

walks!(Snail, Diamond);

#[derive(Clone, Copy, Debug)]
enum Outline {
    Square,
    Diamond,
}

/// Cells in a straight line.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: I64Vec2,
    /// Each part is -1, 0 or 1.
    step: I64Vec2,
    count: i64,
}

impl Outline {
    /// One of the four sides of a ring, relative to its middle.
    fn side(self, radius: i64, side: u8) -> Run {
        let top = match self {
            Self::Square => {
                Run { from: i64vec2(1 - radius, -radius), step: i64vec2(1, 0), count: 2 * radius }
            }
            Self::Diamond => Run { from: i64vec2(-radius, 0), step: i64vec2(1, -1), count: radius },
        };
        let turned = |v: I64Vec2| [v, v.perp(), -v, -v.perp()][usize::from(side)];
        Run { from: turned(top.from), step: turned(top.step), ..top }
    }
}

impl Run {
    /// The part that lies between the origin and `last`. Its count is zero or less if none does.
    fn cut_to(self, last: I64Vec2) -> Self {
        let (mut begin, mut end) = (0, self.count);
        for axis in 0..2 {
            let (from, last) = (self.from[axis], last[axis]);
            let (enter, leave) = match self.step[axis] {
                1 => (-from, last - from + 1),
                -1 => (from - last, from + 1),
                _ if (0..=last).contains(&from) => continue,
                _ => (0, 0),
            };
            (begin, end) = (begin.max(enter), end.min(leave));
        }
        Self { from: self.from + self.step * begin, count: end - begin, ..self }
    }
}

#[derive(Clone, Debug)]
struct Rings {
    outline: Outline,
    middle: I64Vec2,
    /// The grid's bottom right cell.
    last: I64Vec2,
    /// The ring and the side that come after `run`.
    radius: i64,
    side: u8,
    run: Run,
    /// The cells of the grid still to be given.
    left: u64,
}

impl Rings {
    #[inline]
    fn new(size: GridSize, start: Cell, outline: Outline) -> Self {
        let middle = i64vec2(start.col.into(), start.row.into());
        let last = i64vec2(size.cols.into(), size.rows.into()) - 1;
        let gap = (-middle).max(middle - last).max(I64Vec2::ZERO);
        let radius = match outline {
            Outline::Square => gap.max_element(),
            Outline::Diamond => gap.x + gap.y,
        };
        let run = Run { from: middle, step: I64Vec2::ZERO, count: (radius == 0).into() };
        Self { outline, middle, last, radius: radius.max(1), side: 0, run, left: size.area() }
    }

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        while self.run.count <= 0 {
            self.turn_corner();
        }
        let cell = Cell { col: self.run.from.x as i32, row: self.run.from.y as i32 };
        self.run.from += self.run.step;
        self.run.count -= 1;
        Some(cell)
    }

    #[inline]
    fn turn_corner(&mut self) {
        let side = self.outline.side(self.radius, self.side);
        self.run = Run { from: self.middle + side.from, ..side }.cut_to(self.last);
        self.side = (self.side + 1) % 4;
        self.radius += i64::from(self.side == 0);
    }
}
