//! Adds to a list at one depth, and turns pictures into quads.

use super::quad::{Ink, Quad};
use super::{Blend, Colour, Depth, DrawList};
use crate::geom::{IVec2, Rect, Vec2};
use crate::limits;
use crate::sheets::{AnimationOptimizer, Flips, Picture};

/// Draws into a [`DrawList`] at one depth, in the world or on the screen.
pub struct Pen<'a> {
    pub(super) list: &'a mut DrawList,
    /// The point, in the pen's space, at the view's top left corner.
    pub(super) corner: IVec2,
    pub(super) blend: Blend,
}

/// Holds a point where sums of a few such points cannot overflow.
#[inline]
pub(super) fn within_limits(point: IVec2) -> IVec2 {
    point.max(IVec2::splat(-limits::COORDINATE)).min(IVec2::splat(limits::COORDINATE))
}

impl<'a> Pen<'a> {
    #[inline]
    pub(super) fn new(list: &'a mut DrawList, depth: Depth, corner: IVec2) -> Self {
        list.order.begin(depth);
        Self { list, corner, blend: Blend::Normal }
    }

    /// The same pen with another way of blending.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// A pen whose space scrolls by `factor` of this one's: 0 is fixed, and under 1 is far away.
    ///
    /// The two spaces coincide when the camera is at the origin.
    pub fn parallax(&mut self, factor: Vec2) -> Pen<'_> {
        let corner = (self.corner.as_dvec2() * factor.as_dvec2() + 0.5).floor().as_ivec2();
        Pen { list: self.list, corner: within_limits(corner), blend: self.blend }
    }

    /// The part of the pen's space that is in view.
    #[inline]
    pub fn view(&self) -> Rect {
        self.screen().moved(self.corner)
    }

    /// The list's sheets, for while the pen has the list borrowed.
    pub fn sheets(&mut self) -> &mut AnimationOptimizer {
        &mut self.list.sheets
    }

    /// Draws a picture as it is, with its anchor at `at`. [`Self::sprite`] can do more.
    #[inline]
    pub fn picture(&mut self, picture: Picture, at: IVec2) {
        self.tinted(picture, self.on_screen(at) - picture.anchor, Colour::WHITE);
    }

    #[inline]
    pub(super) fn screen(&self) -> Rect {
        let view = self.list.view();
        Rect::new(0, 0, view.w, view.h)
    }

    #[inline]
    pub(super) fn on_screen(&self, point: IVec2) -> IVec2 {
        within_limits(point) - self.corner
    }

    /// Fills a rectangle of the screen.
    #[inline]
    pub(super) fn fill(&mut self, area: Rect, colour: Colour) {
        if let Some(seen) = area.intersection(self.screen()).filter(|_| colour.a > 0) {
            self.list.order.quads.push(Quad::flat(seen, colour, self.blend));
        }
    }

    /// Draws a picture with its top left corner at a point of the screen.
    #[inline]
    pub(super) fn tinted(&mut self, picture: Picture, corner: IVec2, tint: Colour) {
        let paint = Quad { ink: Ink::Texture, colour: tint, blend: self.blend, ..Quad::default() };
        self.blit(picture, picture.flips, picture.inked().moved(corner), paint);
    }

    /// Lays a picture's source, flipped, on `area` of the screen, a texel to a pixel.
    #[inline(always)]
    pub(super) fn blit(&mut self, picture: Picture, flips: Flips, area: Rect, paint: Quad) {
        let Some(seen) = area.intersection(self.screen()).filter(|_| paint.colour.a > 0) else {
            return;
        };
        match self.list.sheets.bitmaps.only_patch(picture.bitmap) {
            Some(patch) => {
                let quad = paint.reading(patch, picture.source).laid(flips, area, seen);
                self.list.order.quads.push(quad);
            }
            None => self.blit_patches(picture, flips, area, paint),
        }
    }

    #[cold]
    fn blit_patches(&mut self, picture: Picture, flips: Flips, area: Rect, paint: Quad) {
        let screen = self.screen();
        self.each_patch(picture, flips, area, paint, |quads, quad, part| {
            quads.extend(part.intersection(screen).map(|seen| quad.laid(flips, part, seen)));
        });
    }

    /// Decodes a picture if need be. For each patch that holds some of it, `emit` gets a quad that
    /// reads those texels, and the part of `area` that they fill.
    pub(super) fn each_patch(
        &mut self,
        Picture { bitmap, source, .. }: Picture,
        flips: Flips,
        area: Rect,
        paint: Quad,
        mut emit: impl FnMut(&mut Vec<Quad>, Quad, Rect),
    ) {
        let quads = &mut self.list.order.quads;
        match self.list.sheets.bitmaps.patches_to_draw(bitmap) {
            Some(patches) => {
                for patch in patches {
                    if let Some(held) = source.intersection(patch.source) {
                        let part = flips.place(held.moved(-source.min()), source.size());
                        emit(quads, paint.reading(patch, held), part.moved(area.min()));
                    }
                }
            }
            None => {
                let texels = [0, 0, source.w as u16, source.h as u16];
                emit(quads, Quad { texels, ink: Ink::Check, ..paint }, area);
            }
        }
    }
}
