//! Zoom. The world is drawn at its own size, and its quads are then stretched over the screen, so
//! neither driver knows of it and the screen's own quads are left alone.

use super::quad::{Quad, TEXEL};
use super::{Colour, DrawList};
use crate::geom::{IVec2, Rect, Viewport, ivec2};

const _: () = assert!(Viewport::PARTS == TEXEL as i64, "an unscaled picture must zoom exactly");

impl DrawList {
    /// As [`Self::begin`], with each pixel of the world `zoom` pixels wide. What a
    /// [`screen`](Self::screen) pen draws keeps its size.
    pub fn begin_zoomed(&mut self, camera: IVec2, zoom: f32, background: Colour) {
        self.begin(camera, background);
        self.viewport = Viewport::new(camera, self.size(), zoom);
    }

    /// The way between this frame's pixels and the world's, as for the pointer or a label.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Moves the quads that world pens have added since the last call onto the screen.
    #[inline]
    pub(super) fn apply_zoom(&mut self) {
        let first = std::mem::replace(&mut self.unzoomed, usize::MAX);
        if self.viewport.step() != Viewport::PARTS {
            let (viewport, screen) = (self.viewport, self.size());
            zoom(self.order.quads.get_mut(first..).unwrap_or_default(), viewport, screen);
        }
    }
}

#[inline(never)]
fn zoom(quads: &mut [Quad], viewport: Viewport, screen: IVec2) {
    let (first, step) = (viewport.under(IVec2::ZERO).as_ivec2(), viewport.step() as i32);
    let edge =
        |at: i32, first: i32, side: i32| ((at * TEXEL - first + step - 1).max(0) / step).min(side);
    let corner = |x: i32, y: i32| ivec2(edge(x, first.x, screen.x), edge(y, first.y, screen.y));
    for quad in quads {
        let [x, y, w, h] = quad.area.map(i32::from);
        let area = Rect::between(corner(x, y), corner(x + w, y + h));
        if area.is_empty() {
            *quad = Quad::default();
            continue;
        }
        // In half parts from the middle of its first pixel. The odd half keeps a flipped picture off
        // the edge between two texels.
        let away = (first + area.min() * step - ivec2(x, y) * TEXEL) * 2 + 1 - TEXEL;
        for axis in 0..2 {
            let (across, down) = (i32::from(quad.steps[axis]), i32::from(quad.steps[2 + axis]));
            let moved = i64::from(across) * i64::from(away.x) + i64::from(down) * i64::from(away.y);
            quad.start[axis] += (moved >> (TEXEL.ilog2() + 1)) as f32;
        }
        for part in &mut quad.steps {
            let scaled = (i32::from(*part) * step + TEXEL / 2) >> TEXEL.ilog2();
            *part = scaled.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        *quad = quad.over(area);
    }
}
