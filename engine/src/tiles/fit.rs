//! Finding the shape that is most like some pixels, such as a collision shape that was drawn in an editor.

use super::Shape;
use crate::geom::{IVec2, Rect, ivec2};

/// A larger cell is sampled at this many pixels a side.
const MOST_SAMPLES: i32 = 192;
/// Pixels that fill more than this share of the box round them are taken for a box.
const BOXY: f32 = 15.0 / 16.0;

/// What [`Shape::nearest`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// It is empty only if no pixel was solid.
    pub shape: Shape,
    /// Whether every pixel agrees, other than those that the shape's outline passes through.
    pub exact: bool,
}

impl Shape {
    /// The shape that differs in the fewest pixels from those that `is_solid` picks in a cell of
    /// `size` pixels a side. They are counted from its top left.
    ///
    /// A box is never taken for a slope, so a flat floor stays flat. A tie goes to the simpler shape.
    /// Cells of over 192 px are sampled.
    ///
    /// ```
    /// use bb_engine::{geom::Dir, tiles::{Fit, Shape}};
    ///
    /// let slab = |top| Shape::nearest(16, |pixel| pixel.y >= top);
    /// assert_eq!(slab(8), Fit { shape: Shape::Half(Dir::Down), exact: true });
    /// assert_eq!(slab(3), Fit { shape: Shape::Solid, exact: false });
    /// ```
    pub fn nearest(size: i32, mut is_solid: impl FnMut(IVec2) -> bool) -> Fit {
        let side = size.min(MOST_SAMPLES);
        let scaled =
            |at: i32| (i64::from(2 * at + 1) * i64::from(size) / i64::from(2 * side)) as i32;
        let samples = pixels(side).map(|at| is_solid(ivec2(scaled(at.x), scaled(at.y))));
        fit(side, &Vec::from_iter(samples))
    }

    /// Whether the outline of this shape passes through a solid pixel.
    fn cuts(self, pixel: IVec2, cell: Rect) -> bool {
        match (self, self.incline()) {
            (Self::Half(side), _) => {
                cell.w % 2 == 1 && !cell.edge(side, cell.w / 2).contains(pixel)
            }
            (_, Some(ramp)) => {
                let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
                corners.into_iter().any(|corner| ramp.depth(cell, (pixel + corner).as_vec2()) < 0.0)
            }
            _ => false,
        }
    }
}

fn pixels(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side).flat_map(move |y| (0..side).map(move |x| ivec2(x, y)))
}

/// `solid` is row by row.
fn fit(side: i32, solid: &[bool]) -> Fit {
    let (cell, samples) = (Rect::new(0, 0, side, side), || pixels(side).zip(solid.iter().copied()));
    let dots = samples().filter(|sample| sample.1).map(|(at, _)| Rect::new(at.x, at.y, 1, 1));
    let Some(bounds) = dots.reduce(Rect::union) else {
        return Fit { shape: Shape::Empty, exact: true };
    };

    // A summed-area table, so that a strip's solid pixels are counted in four reads.
    let place = |x: i32, y: i32| (y * (side + 1) + x) as usize;
    let mut sums = vec![0; place(side, side) + 1];
    for (IVec2 { x, y }, is_solid) in samples() {
        let before = sums[place(x + 1, y)] + sums[place(x, y + 1)] - sums[place(x, y)];
        sums[place(x + 1, y + 1)] = before + i32::from(is_solid);
    }
    let count = |area: Rect| {
        let above = |y| sums[place(area.right(), y)] - sums[place(area.x, y)];
        above(area.bottom()) - above(area.y)
    };

    let is_boxy = count(cell) as f32 > BOXY * (bounds.w * bounds.h) as f32;
    let rank = |shape: Shape| {
        let (area, shared) = shape.strips(cell).fold((0, 0), |(area, shared), strip| {
            (area + strip.w * strip.h, shared + count(strip))
        });
        let may_lack = |at| !shape.is_solid_at(at, side) || shape.cuts(at, cell);
        let exact = shared == count(cell) && samples().all(|(at, solid)| solid || may_lack(at));
        let errors = area + count(cell) - 2 * shared;
        ((!exact, !exact && is_boxy && shape.is_slope(), errors), Fit { shape, exact })
    };
    Shape::solids().map(rank).min_by_key(|ranked| ranked.0).expect("there are solid shapes").1
}
