//! Scaled and rotated pictures. Each pixel takes the one texel under its centre.

use glam::{DAffine2, DMat2, DVec2, dvec2};

use super::Pen;
use super::quad::{Quad, TEXEL};
use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::sheets::{Flips, Picture};

/// A quad's steps are rounded, so the way to the texels is worked out afresh for each square of this
/// many pixels. The squares are fixed to the anchor: scrolling never changes which texel is picked.
const BLOCK: i32 = 128;
/// In texels. A block that starts further than this from its picture cannot reach it.
const OUT_OF_REACH: f64 = 6000.0;

/// The way between a sprite's own pixels and the screen's, both measured from its anchor.
pub(super) struct Warp {
    at: IVec2,
    forward: DAffine2,
    back: DAffine2,
}

impl Warp {
    /// Nothing if the picture would have no area or no place.
    pub(crate) fn new(
        at: IVec2,
        scale: Vec2,
        quarters: i32,
        radians: f32,
        pivot: Vec2,
    ) -> Option<Self> {
        let turn = |x: DVec2| DAffine2::from_mat2(DMat2::from_cols(x, x.perp()));
        let (sin, cos) = libm::sincos(radians.into());
        let forward = DAffine2::from_translation(pivot.as_dvec2())
            * turn(dvec2(cos, sin))
            * DAffine2::from_translation(-pivot.as_dvec2())
            * turn([DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y][(quarters & 3) as usize])
            * DAffine2::from_scale(scale.as_dvec2());
        let back = forward.inverse();
        (forward.is_finite() && back.is_finite()).then_some(Self { at, forward, back })
    }

    /// The pixels of the screen that `area` may touch.
    fn cover(&self, area: Rect, screen: Rect) -> Option<Rect> {
        let corners =
            [area.min(), ivec2(area.right(), area.y), ivec2(area.x, area.bottom()), area.max()]
                .map(|corner| {
                    self.forward.transform_point2(corner.as_dvec2()) + self.at.as_dvec2()
                });
        let min = corners.into_iter().fold(DVec2::INFINITY, DVec2::min).floor();
        let max = corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max).ceil();
        let (min, max) = (min.as_ivec2().max(screen.min()), max.as_ivec2().min(screen.max()));
        min.cmplt(max).all().then(|| Rect::between(min, max))
    }

    /// Adds the quads that lay `quad`'s texels on `area`.
    fn cut(&self, quads: &mut Vec<Quad>, quad: Quad, flips: Flips, area: Rect, screen: Rect) {
        let Some(cover) = self.cover(area, screen) else { return };
        let unit = f64::from(TEXEL);
        // A step that is too long for a quad to hold is never taken: its blocks are one pixel deep.
        let [(across, wide), (down, tall)] = [self.back.x_axis, self.back.y_axis].map(|step| {
            let step = (step * unit).round();
            let fits = step.abs().max_element() <= f64::from(i16::MAX);
            if fits { (step, BLOCK) } else { (DVec2::ZERO, 1) }
        });
        let block = ivec2(wide, tall);
        let block_of = |pixel: IVec2| (pixel - self.at + block / 2).div_euclid(block);
        let (first, last) = (block_of(cover.min()), block_of(cover.max() - 1));
        for row in first.y..=last.y {
            for col in first.x..=last.x {
                let middle = ivec2(col, row) * block;
                let Some(seen) = Rect::around(self.at + middle, block).intersection(cover) else {
                    continue;
                };
                let under = (self.back.transform_point2(middle.as_dvec2() + 0.5) * unit).round();
                let away = (seen.min() - self.at - middle).as_dvec2();
                let start = under + across * away.x + down * away.y - area.min().as_dvec2() * unit;
                if start.abs().max_element() < OUT_OF_REACH * unit {
                    let way = [start, across, down].map(|part| part.as_ivec2());
                    quads.push(quad.over(seen).walking(flips, way));
                }
            }
        }
    }
}

impl Pen<'_> {
    /// Lays a picture's source, flipped, on `area` round the anchor, and warps that to the screen.
    pub(super) fn warped(
        &mut self,
        picture: Picture,
        flips: Flips,
        area: Rect,
        paint: Quad,
        warp: &Warp,
    ) {
        let screen = self.screen();
        if !area.is_empty() && paint.colour.a > 0 && warp.cover(area, screen).is_some() {
            self.each_patch(
                picture.bitmap,
                picture.source,
                flips,
                area,
                paint,
                |quads, quad, part| {
                    warp.cut(quads, quad, flips, part, screen);
                },
            );
        }
    }
}
