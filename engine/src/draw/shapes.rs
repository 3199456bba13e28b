//! Rectangles, lines and circles, as runs of whole pixels. No pixel of a shape is drawn twice, and
//! the cost is bounded by the view however large the shape is.

use super::stretches::stretches;
use super::{Colour, Pen};
use crate::geom::{IVec2, Rect, ivec2};
use crate::limits::{self, within_limits};
use crate::sheets::Flips;

impl Pen<'_> {
    /// Fills a rectangle.
    pub fn rect(&mut self, area: Rect, colour: Colour) {
        self.fill(self.rect_on_screen(area), colour);
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn rect_outline(&mut self, area: Rect, colour: Colour) {
        let area @ Rect { x, y, w, h } = self.rect_on_screen(area);
        if w <= 2 || h <= 2 {
            return self.fill(area, colour);
        }
        self.fill(Rect::new(x, y, w, 1), colour);
        self.fill(Rect::new(x, y + h - 1, w, 1), colour);
        self.fill(Rect::new(x, y + 1, 1, h - 2), colour);
        self.fill(Rect::new(x + w - 1, y + 1, 1, h - 2), colour);
    }

    /// Draws a line one pixel wide, with both its ends.
    pub fn line(&mut self, from: IVec2, to: IVec2, colour: Colour) {
        self.thick_line(from, to, 1, colour);
    }

    /// Draws a beam `width` pixels across: a core, with a glow a pixel or more deep on each side.
    pub fn beam(&mut self, from: IVec2, to: IVec2, width: i32, core: Colour, glow: Colour) {
        let glow_depth = if width > 2 { (width / 4).max(1) } else { 0 };
        self.thick_line(from, to, width, glow);
        self.thick_line(from, to, width - 2 * glow_depth, core);
    }

    /// Draws a line `width` pixels across. Its ends are cut along the nearer axis.
    pub fn thick_line(&mut self, from: IVec2, to: IVec2, width: i32, colour: Colour) {
        let (from, to) = (self.on_screen(from), self.on_screen(to));
        let span = (to - from).abs();
        // A steep line is a shallow one with the axes exchanged.
        let swap = Flips { diagonal: span.y > span.x, ..Flips::NONE };
        let (a, b) = (swap.axes(from), swap.axes(to));
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        let (run, rise) = (i64::from(b.x - a.x).max(1), i64::from(b.y - a.y));
        let slant = span.as_dvec2().length().max(1.0) / run as f64;
        let width = width.clamp(0, limits::IMAGE_SIDE as i32);
        let depth = (f64::from(width) * slant).round() as i32;
        let top = |x: i32| {
            a.y + (2 * i64::from(x - a.x) * rise + run).div_euclid(2 * run) as i32 - depth / 2
        };
        let room = swap.axes(self.screen().size());
        let columns = a.x.max(0)..(b.x + 1).min(room.x);
        for (x, length, y) in stretches(columns, top) {
            let (min, size) = (swap.axes(ivec2(x, y)), swap.axes(ivec2(length, depth)));
            self.fill(Rect::new(min.x, min.y, size.x, size.y), colour);
        }
    }

    /// Fills a circle round the pixel `centre`. It is `2 * radius + 1` pixels across.
    pub fn circle(&mut self, centre: IVec2, radius: i32, colour: Colour) {
        self.ring(centre, radius, -1, colour);
    }

    /// Draws the outermost pixels of what [`Self::circle`] fills.
    pub fn circle_outline(&mut self, centre: IVec2, radius: i32, colour: Colour) {
        self.hollow(centre, radius, colour, |dy| {
            let beyond = reach(radius, dy.abs() + 1);
            beyond.min(reach(radius, dy) - 1)
        });
    }

    /// Fills what is in the circle of radius `outer` and not in that of radius `inner`.
    pub fn ring(&mut self, centre: IVec2, outer: i32, inner: i32, colour: Colour) {
        self.hollow(centre, outer, colour, |dy| reach(inner, dy));
    }

    /// Fills all the view but a circle. A negative radius leaves no opening.
    pub fn iris(&mut self, centre: IVec2, radius: i32, colour: Colour) {
        self.ring(centre, i32::MAX, radius, colour);
    }

    /// Fills a circle but for the pixels within `hole(dy)` of its middle column.
    fn hollow(&mut self, centre: IVec2, radius: i32, colour: Colour, hole: impl Fn(i32) -> i32) {
        let (centre, screen) = (self.on_screen(centre), self.screen());
        let radius = radius.min(LARGEST_RADIUS);
        let rows = centre.y.saturating_sub(radius).max(0)
            ..(centre.y.saturating_add(radius).max(-1) + 1).min(screen.h);
        let column = |dx: i32| (centre.x + dx).clamp(0, screen.w);
        let edges = |y: i32| {
            let (outer, inner) = (reach(radius, y - centre.y), hole(y - centre.y));
            let gap = if inner < 0 { [outer + 1; 2] } else { [-inner, inner + 1] };
            [-outer, gap[0], gap[1], outer + 1].map(column)
        };
        for (y, height, [left, gap, after, right]) in stretches(rows, edges) {
            self.fill(Rect::new(left, y, gap - left, height), colour);
            self.fill(Rect::new(after, y, right - after, height), colour);
        }
    }

    fn rect_on_screen(&self, area: Rect) -> Rect {
        let min = within_limits(area.min());
        let size = within_limits(area.min().saturating_add(area.size())) - min;
        Rect::new(min.x, min.y, size.x, size.y).moved(-self.corner)
    }
}

/// It covers the view from any centre.
const LARGEST_RADIUS: i32 = 4 * limits::COORDINATE;

/// How far a circle reaches to each side in the row `dy` from its centre: -1 if the row misses it.
fn reach(radius: i32, dy: i32) -> i32 {
    let (radius, dy) = (i64::from(radius.min(LARGEST_RADIUS)), i64::from(dy));
    // Nearly half a pixel more than the radius: the exact figure leaves a pip at each pole.
    let room = radius * radius + radius * 4 / 5 - dy * dy;
    if radius < 0 || room < 0 { -1 } else { room.isqrt() as i32 }
}
