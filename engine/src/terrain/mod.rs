//! Ground that can be dug away and heaped up. What it looks like is the business of [`crate::draw`].
//!
//! Inside this module a `Rect` counts cells unless its name says pixels.

mod brush;
mod leaf;
mod node;
mod outline;
mod search;
mod shared;
mod visit;
mod window;

use std::fmt;

use serde::{Serialize, Serializer};

pub use self::brush::Brush;
pub use self::visit::Fill;
pub(crate) use self::window::Window;

use self::brush::Disc;
use self::node::{Node, Square};
use self::outline::Outline;
use crate::geom::{Dir, IVec2, Rect};
use crate::limits::COORDINATE;

/// The side of a cell, in pixels.
pub const CELL: i32 = 2;
/// The tallest step of dirt that is walked up or down, in pixels. Anything taller is a wall or a
/// drop. At two cells, a round hollow can be followed until it is steeper than 63 degrees.
pub const STEP: i32 = 2 * CELL;

/// Dirt in cells of 2 x 2 pixels, whose top left corner is the origin. Outside it all is open.
///
/// It is a quadtree, so memory grows with the length of the dirt's outline and not with its area.
/// A clone copies nothing, and goes on sharing every part that neither side changes.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let mut ground = Terrain::new(1000, 600);
/// ground.add(Rect::new(0, 300, 1000, 300));
/// let before = ground.clone();
/// ground.remove(Circle { centre: vec2(500.0, 300.0), radius: 40.0 });
///
/// let pebble = Rect::new(499, 298, 2, 2);
/// assert_eq!(ground.first_solid(pebble, Dir::Down, 100), Some(40));
/// assert_eq!(before.first_solid(pebble, Dir::Down, 100), Some(0));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Terrain {
    /// In cells. The rest of the root's square is always empty.
    size: IVec2,
    /// The side of the root's square, in cells.
    side: i32,
    root: Node,
    outline: Outline,
}

impl Terrain {
    /// Room for dirt, with none in it yet. The size is in pixels, and is rounded up to whole cells
    /// and held to 0 to [`COORDINATE`].
    pub fn new(width: i32, height: i32) -> Self {
        let size = IVec2::new(width, height).clamp(IVec2::ZERO, IVec2::splat(COORDINATE));
        let size = (size + CELL - 1) / CELL;
        if size.min_element() == 0 {
            return Self::default();
        }
        let side = (size.max_element().max(leaf::SIDE) as u32).next_power_of_two() as i32;
        Self { size, side, ..Self::default() }
    }

    /// As [`Terrain::new`], but full of dirt.
    pub fn solid(width: i32, height: i32) -> Self {
        let mut terrain = Self::new(width, height);
        terrain.add(terrain.bounds());
        terrain
    }

    /// The pixels that can hold dirt.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.x * CELL, self.size.y * CELL)
    }

    /// Whether there is no dirt at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self.root, Node::Uniform(false))
    }

    /// Fills every cell that a [`Rect`] or [`Circle`](crate::geom::Circle) touches, and returns
    /// whether any was empty. In a world this buries whatever is there, and
    /// [`World::add_terrain`](crate::World::add_terrain) does not.
    pub fn add(&mut self, brush: impl Into<Brush>) -> bool {
        self.paint(brush.into(), true)
    }

    /// Empties every cell that a [`Rect`] or [`Circle`](crate::geom::Circle) touches, and returns
    /// whether any held dirt.
    pub fn remove(&mut self, brush: impl Into<Brush>) -> bool {
        self.paint(brush.into(), false)
    }

    /// Whether any pixel of a box is dirt.
    #[inline]
    pub fn is_solid(&self, rect: Rect) -> bool {
        !self.is_empty()
            && self.cells_under(rect).is_some_and(|cells| self.root.any_in(self.square(), cells))
    }

    /// The free pixels before the first dirt within `reach` pixels of a box along `dir`.
    ///
    /// A cell that the box already overlaps does not count.
    pub fn first_solid(&self, rect: Rect, dir: Dir, reach: i32) -> Option<i32> {
        let front = rect.front(dir);
        let to_next_cell = (-front).rem_euclid(CELL);
        let depth = reach.clamp(0, 2 * COORDINATE) - to_next_cell;
        let cells = self.cells_under(rect.moved(dir.vec() * to_next_cell).beside(dir, depth))?;
        Some(self.root.first_in(self.square(), cells, dir)? * CELL - front)
    }

    /// The pixels of the terrain's cells that a box touches.
    pub(crate) fn clip(&self, pixels: Rect) -> Option<Rect> {
        self.cells_under(pixels).map(|cells| Rect::between(cells.min() * CELL, cells.max() * CELL))
    }

    fn paint(&mut self, brush: Brush, solid: bool) -> bool {
        let Some(cells) = self.cells_under(brush.bounds()) else { return false };
        let square = self.square();
        if solid {
            self.outline.cover(cells);
        }
        match brush {
            Brush::Rect(_) => self.root.paint(square, &cells, solid),
            Brush::Circle(circle) => self.root.paint(square, &Disc::new(circle, cells), solid),
        }
    }

    #[inline]
    fn square(&self) -> Square {
        Square { corner: IVec2::ZERO, side: self.side }
    }

    /// The terrain's cells that a box touches.
    #[inline]
    fn cells_under(&self, pixels: Rect) -> Option<Rect> {
        let min = pixels.min().max(IVec2::ZERO);
        let max = pixels.min().saturating_add(pixels.size()).min(self.size * CELL);
        min.cmplt(max).all().then(|| {
            let (first, end) = (min >> CELL.ilog2(), (max + CELL - 1) >> CELL.ilog2());
            Rect::new(first.x, first.y, end.x - first.x, end.y - first.y)
        })
    }
}

/// Writes a digest in place of the cells: this is for the state hash, not for storage. Equal dirt
/// has one digest however it came about, and only the parts that have changed are read again.
impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.size, self.root.digest()).serialize(serializer)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rect { w, h, .. } = self.bounds();
        write!(f, "Terrain({w} x {h} px, {:016x})", self.root.digest())
    }
}
