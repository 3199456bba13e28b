//! Shapes of any kind as polygons.

use super::legend::is_collider;
use crate::draw::Flips;
use crate::geom::{Vec2, vec2};
use crate::tiled::object::{span, turn};
use crate::tiled::{Object, ObjectShape, TileDef};
use crate::tiles::Shape;

/// The corners of a polygon that stands for an ellipse.
const ROUND: usize = 32;

/// The area inside any of some polygons.
#[derive(Default)]
pub(crate) struct Outline {
    pub polygons: Vec<Vec<Vec2>>,
    /// Open lines, which have no area until they are [given one](Self::made_solid).
    lines: Vec<Vec<Vec2>>,
}

impl Outline {
    fn of_box(min: Vec2, max: Vec2) -> Self {
        let corners = vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        Self { polygons: vec![corners], lines: Vec::new() }
    }

    /// The outline of terrain in a cell that runs from 0 to 1.
    pub(crate) fn of_shape(shape: Shape) -> Self {
        let mut cell = Self::of_box(Vec2::ZERO, Vec2::ONE);
        if let Shape::Slope(corner) = shape {
            // A box's corners go clockwise from the top left, which is across from the first `Corner`.
            cell.polygons[0].remove(corner as usize);
        }
        cell
    }

    /// An object's outline, or those of its tile's collision shapes. A box is filled with `shape`.
    pub(crate) fn of_object(object: &Object, shape: Shape) -> Self {
        let (half, turn) = (object.size / 2.0, turn(object.rotation));
        let own = match (&object.shape, object.tile.as_deref().and_then(Self::of_tile)) {
            (ObjectShape::Point | ObjectShape::Text(_), _) => return Self::default(),
            (ObjectShape::Polyline(points), _)
                if points.len() < 4 || points.first() != points.last() =>
            {
                return Self { polygons: Vec::new(), lines: vec![points.clone()] };
            }
            (ObjectShape::Polyline(points) | ObjectShape::Polygon(points), _) => {
                return Self { polygons: vec![points.clone()], lines: Vec::new() };
            }
            (ObjectShape::Ellipse, _) => Self::rounded(half, half),
            (ObjectShape::Capsule, _) => Self::rounded(half, Vec2::splat(half.min_element())),
            (ObjectShape::Rect, shapes) => shapes
                .unwrap_or_else(|| Self::of_shape(shape))
                .mapped(|point| (flipped(point, object.flips) - 0.5) * object.size),
        };
        own.mapped(|point| object.centre + turn.rotate(point))
    }

    /// A tile's collision shapes if it has any, with its picture running from 0 to 1.
    pub(crate) fn of_tile(tile: &TileDef) -> Option<Self> {
        let (mut all, size) = (Self::default(), tile.picture.region.size().as_vec2());
        for shape in tile.collision.iter().filter(|shape| is_collider(shape)) {
            let Self { polygons, lines } = Self::of_object(shape, Shape::Solid);
            all.polygons.extend(polygons);
            all.lines.extend(lines);
        }
        (!all.polygons.is_empty() || !all.lines.is_empty()).then(|| all.mapped(|at| at / size))
    }

    /// A box about the origin whose corners are quarters of an ellipse.
    fn rounded(half: Vec2, radius: Vec2) -> Self {
        let corner = |step| {
            let way = turn((step as f32 + 0.5) * 360.0 / ROUND as f32);
            way.signum() * (half - radius) + way * radius
        };
        Self { polygons: vec![(0..ROUND).map(corner).collect()], lines: Vec::new() }
    }

    pub(crate) fn mapped(mut self, to: impl Fn(Vec2) -> Vec2) -> Self {
        let points = self.polygons.iter_mut().chain(&mut self.lines).flatten();
        points.for_each(|point| *point = to(*point));
        self
    }

    pub(crate) fn point_count(&self) -> usize {
        self.polygons.iter().chain(&self.lines).map(Vec::len).sum()
    }

    /// Gives an area to what is too thin for the grid to hold, so that a plank or a line is still
    /// stood on. It is measured in cells. The flag says whether it has stayed as it was.
    pub(crate) fn made_solid(mut self) -> (Self, bool) {
        let is_kept = self.lines.is_empty();
        for line in std::mem::take(&mut self.lines) {
            for pair in line.windows(2) {
                let along = (pair[1] - pair[0]).abs();
                let depth = if along.y > 2.0 * along.x { vec2(0.5, 0.0) } else { vec2(0.0, 0.5) };
                self.polygons.push(vec![pair[0], pair[1], pair[1] + depth, pair[0] + depth]);
            }
        }
        // The thin end of the gentlest slope is a triangle a third of a cell high.
        let thin = if self.polygons.iter().all(|corners| corners.len() == 4) { 0.49 } else { 0.25 };
        let (mut min, mut max) = span(self.polygons.iter().flatten().copied());
        let size = max - min;
        if size.min_element() >= thin || size.max_element() < 0.5 {
            return (self, is_kept);
        }
        let axis = usize::from(size.y < size.x);
        min[axis] = (min[axis] + max[axis]).floor() / 2.0;
        max[axis] = min[axis] + 0.5;
        (Self::of_box(min, max), false)
    }
}

/// Where a point of a picture goes when that is flipped. Both run from 0 to 1.
pub(crate) fn flipped(point: Vec2, flips: Flips) -> Vec2 {
    let Vec2 { x, y } = if flips.diagonal { vec2(point.y, point.x) } else { point };
    vec2(if flips.horizontal { 1.0 - x } else { x }, if flips.vertical { 1.0 - y } else { y })
}
