//! Walking the tree as if it went down to single cells: for showing it, and for rays.

use super::node::{Node, Square};
use super::{CELL, Terrain};
use crate::geom::{Ray, Rect};

/// What a square of the quadtree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// No dirt.
    Empty,
    /// Only dirt.
    Solid,
    /// Some of each, so it is split in four.
    Mixed,
}

impl Terrain {
    /// Shows each square of the quadtree that overlaps `area`, in pixels, and then its quarters if
    /// it is mixed. The smallest are single cells, and the largest may reach past the bounds.
    ///
    /// ```
    /// use bb_engine::{prelude::*, terrain::Fill};
    ///
    /// let mut ground = Terrain::new(256, 256);
    /// ground.add(Rect::new(0, 0, 64, 66));
    /// ground.remove(Rect::new(2, 64, 62, 2));
    /// let mut solid = Vec::new();
    /// ground.visit(ground.bounds(), |square, fill| solid.extend((fill == Fill::Solid).then_some(square)));
    /// assert_eq!(solid, [Rect::new(0, 0, 64, 64), Rect::new(0, 64, 2, 2)]);
    /// ```
    pub fn visit(&self, area: Rect, mut show: impl FnMut(Rect, Fill)) {
        self.descend(area, |square, fill| {
            show(square, fill);
            true
        });
    }

    /// Shows squares that cover all the dirt in `area`. Those of up to `side` pixels are not split.
    pub(crate) fn cover(&self, area: Rect, side: i32, mut show: impl FnMut(Rect)) {
        self.descend(area, |square, fill| {
            let splits = fill == Fill::Mixed && square.w > side;
            if fill != Fill::Empty && !splits {
                show(square);
            }
            splits
        });
    }

    /// `enter` gets each square that overlaps `area`, in pixels, and says whether to go on into it.
    fn descend(&self, area: Rect, mut enter: impl FnMut(Rect, Fill) -> bool) {
        let Some(cells) = self.cells_under(area) else { return };
        self.root.walk(self.square(), 0, &mut |square, fill| {
            square.rect().overlaps(cells) && enter(pixels(square), fill)
        });
    }

    /// How far a ray gets, as a fraction of its length, before dirt stops it.
    pub fn cast(&self, ray: Ray) -> Option<f32> {
        self.cast_within(ray, self.bounds())
    }

    /// As [`Terrain::cast`], but it looks only at the squares that overlap `area`.
    pub(crate) fn cast_within(&self, ray: Ray, area: Rect) -> Option<f32> {
        if self.is_empty() {
            return None;
        }
        // Starting from this quarter, the squares that the ray crosses come up in its own order.
        let first = usize::from(ray.to.x < ray.from.x) | usize::from(ray.to.y < ray.from.y) << 1;
        let mut hit = None;
        self.root.walk(self.square(), first, &mut |square, fill| {
            if hit.is_some() || fill == Fill::Empty || !pixels(square).overlaps(area) {
                return false;
            }
            let enters = ray.through(pixels(square)).map(|(enter, _)| enter);
            hit = enters.filter(|_| fill == Fill::Solid);
            enters.is_some()
        });
        hit
    }
}

fn pixels(Square { corner, side }: Square) -> Rect {
    Rect::new(corner.x * CELL, corner.y * CELL, side * CELL, side * CELL)
}

impl Node {
    /// `enter` says whether to go on into a mixed square. A leaf stands for all the squares in it.
    fn walk(&self, square: Square, first: usize, enter: &mut impl FnMut(Square, Fill) -> bool) {
        let fill = match self {
            Self::Uniform(false) => Fill::Empty,
            Self::Uniform(true) => Fill::Solid,
            Self::Leaf(leaf) if leaf.columns_with_dirt(square.rect()) == 0 => Fill::Empty,
            Self::Leaf(leaf) if leaf.is_full(square.rect()) => Fill::Solid,
            Self::Leaf(_) | Self::Branch(_) => Fill::Mixed,
        };
        if enter(square, fill) && fill == Fill::Mixed {
            for index in (0..4).map(|turn| turn ^ first) {
                let node = if let Self::Branch(quarters) = self { &quarters[index] } else { self };
                node.walk(square.quarter(index), first, enter);
            }
        }
    }
}
