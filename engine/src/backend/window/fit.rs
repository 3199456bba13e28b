//! Where the view lies in the window.

use crate::geom::{IVec2, Rect, Vec2};

/// All but `view` is in the window's physical pixels.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    view: IVec2,
    pub window: IVec2,
    pub place: Rect,
}

impl Fit {
    /// Centres the view as large as fits. If `whole`, that is at a whole scale wherever one does fit.
    pub(crate) fn new(view: IVec2, window: IVec2, whole: bool) -> Self {
        let room = (window.as_dvec2() / view.as_dvec2()).min_element();
        let scale = if whole && room >= 1.0 { room.floor() } else { room };
        let size = (view.as_dvec2() * scale).round().as_ivec2().max(IVec2::ONE);
        Self { view, window, place: Rect::new(0, 0, size.x, size.y).moved((window - size) / 2) }
    }

    /// The pixel of the view under a pixel of the window.
    pub(crate) fn in_view(&self, point: Vec2) -> IVec2 {
        let from_corner = point.floor().as_dvec2() + 0.5 - self.place.min().as_dvec2();
        (from_corner * self.view.as_dvec2() / self.place.size().as_dvec2()).floor().as_ivec2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{ivec2, vec2};

    const VIEW: IVec2 = ivec2(480, 270);

    #[test]
    fn a_point_in_the_bars_is_outside_the_view() {
        let fit = Fit::new(VIEW, ivec2(1000, 600), true);
        let points = [vec2(19.0, 29.0), vec2(20.0, 31.0), vec2(979.0, 569.0), vec2(980.0, 570.0)];
        let pixels = [ivec2(-1, -1), ivec2(0, 0), ivec2(479, 269), ivec2(480, 270)];
        assert_eq!(points.map(|point| fit.in_view(point)), pixels);
    }

    #[test]
    fn a_phone_is_filled_at_a_scale_that_is_not_whole() {
        let fit = Fit::new(VIEW, ivec2(2532, 1170), false);
        assert_eq!(fit.place, Rect::new(226, 0, 2080, 1170));
        assert_eq!(fit.in_view(vec2(2305.0, 1169.0)), VIEW - 1);
    }
}
