//! A view that the user moves about by hand.

use crate::geom::{IVec2, Rect, Vec2, Viewport};

/// The view of a canvas or a map. What is under the pointer stays there as it is dragged or zoomed.
///
/// ```
/// use bb_engine::{geom::ivec2, ui::PanZoom};
///
/// let (mut view, pointer) = (PanZoom::new(ivec2(480, 270)), ivec2(100, 60));
/// view.pan(ivec2(-40, 0));
/// view.zoom_about(pointer, 2.0);
/// assert_eq!(view.viewport().to_world(pointer), ivec2(140, 60));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanZoom {
    screen: IVec2,
    /// The point of the world at the screen's top left corner.
    corner: Vec2,
    zoom: f32,
}

impl PanZoom {
    /// The world from its origin and at its own size, on a screen of this size.
    pub fn new(screen: IVec2) -> Self {
        Self { screen, corner: Vec2::ZERO, zoom: 1.0 }
    }

    /// What is in view, as for [`DrawList::begin_zoomed`](crate::draw::DrawList::begin_zoomed).
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.corner.round().as_ivec2(), self.screen, self.zoom)
    }

    /// How many pixels of the screen one of the world is wide.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Drags the world by some pixels of the screen.
    pub fn pan(&mut self, by: IVec2) {
        self.corner -= by.as_vec2() / self.zoom;
    }

    /// Sets the zoom, within the limits of a [`Viewport`], and holds a pixel of the screen still.
    pub fn zoom_about(&mut self, pixel: IVec2, zoom: f32) {
        let (pixel, zoom) = (pixel.as_vec2(), Viewport::checked(zoom));
        (self.corner, self.zoom) = (self.corner + pixel / self.zoom - pixel / zoom, zoom);
    }

    /// Brings a point of the world to a pixel of the screen.
    pub fn put(&mut self, point: IVec2, pixel: IVec2) {
        self.corner = point.as_vec2() - pixel.as_vec2() / self.zoom;
    }

    /// Moves no more than it must for `world` to cover the part of the screen that is `window` or, along
    /// an axis on which it is too small for that, to lie within it.
    pub fn keep(&mut self, world: Rect, window: Rect) {
        let [near, far] = [(world.min(), window.min()), (world.max(), window.max())]
            .map(|(point, pixel)| point.as_vec2() - pixel.as_vec2() / self.zoom);
        self.corner = self.corner.clamp(near.min(far), near.max(far));
    }

    /// Where a box of the world is on the screen.
    pub fn on_screen(&self, area: Rect) -> Rect {
        let viewport = self.viewport();
        Rect::between(viewport.to_screen(area.min()), viewport.to_screen(area.max()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::ivec2;

    #[test]
    fn a_wide_low_world_cannot_be_dragged_out_of_its_window() {
        let (world, window) = (Rect::new(0, 0, 1000, 40), Rect::new(10, 10, 80, 80));
        let mut view = PanZoom::new(ivec2(100, 100));
        for (by, expected) in [(5000, ivec2(10, 50)), (-5000, ivec2(-910, 10))] {
            view.pan(IVec2::splat(by));
            view.keep(world, window);
            assert_eq!(view.on_screen(world).min(), expected);
        }
    }
}
