//! Adds to a list at one depth, and turns pictures into quads.

use super::quad::{Ink, Quad, Seen};
use super::{Blend, Colour, Depth, DrawList};
use crate::geom::{IVec2, Rect, Vec2};
use crate::limits::within_limits;
use crate::sheets::{AnimationOptimizer, BitmapId, Flips, Picture};

/// Draws into a [`DrawList`] at one depth, in the world or on the screen.
pub struct Pen<'a> {
    pub(super) list: &'a mut DrawList,
    /// The point, in the pen's space, at the view's top left corner.
    pub(super) corner: IVec2,
    /// How much of its space is in view.
    size: IVec2,
    pub(super) blend: Blend,
}

impl DrawList {
    /// A pen that draws in the world, through the camera.
    #[inline]
    pub fn world(&mut self, depth: Depth) -> Pen<'_> {
        self.unzoomed = self.unzoomed.min(self.order.quads.len());
        let view = self.view();
        Pen::new(self, depth, view.min(), view.size())
    }

    /// A pen that draws on the screen, whose top left corner is the origin.
    #[inline]
    pub fn screen(&mut self, depth: Depth) -> Pen<'_> {
        self.apply_zoom();
        let size = self.size();
        Pen::new(self, depth, IVec2::ZERO, size)
    }
}

impl<'a> Pen<'a> {
    #[inline]
    fn new(list: &'a mut DrawList, depth: Depth, corner: IVec2, size: IVec2) -> Self {
        list.order.begin(depth);
        Self { list, corner, size, blend: Blend::Normal }
    }

    /// The same pen with another way of blending.
    pub fn blend(self, blend: Blend) -> Self {
        self.list.order.may_mix |= blend.mixes();
        Self { blend, ..self }
    }

    /// A pen whose space scrolls by `factor` of this one's: 0 is fixed, and under 1 is far away.
    ///
    /// The two spaces coincide when the camera is at the origin.
    pub fn parallax(&mut self, factor: Vec2) -> Pen<'_> {
        let corner = (self.corner.as_dvec2() * factor.as_dvec2() + 0.5).floor().as_ivec2();
        Pen { list: self.list, corner: within_limits(corner), ..*self }
    }

    /// The part of the pen's space that is in view.
    #[inline]
    pub fn view(&self) -> Rect {
        self.screen().moved(self.corner)
    }

    /// As [`DrawList::whole_view`], in the pen's space.
    pub fn whole_view(&self) -> Rect {
        let shift = self.corner - self.list.view().min();
        self.list.whole.map_or(self.view(), |whole| whole.moved(shift))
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
        Rect::new(0, 0, self.size.x, self.size.y)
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
        self.blit(picture, picture.flips, corner + picture.margin, paint);
    }

    /// Lays a picture's source, flipped, on the screen from `corner` on, a texel to a pixel.
    #[inline(always)]
    pub(super) fn blit(&mut self, picture: Picture, flips: Flips, corner: IVec2, paint: Quad) {
        let Picture { bitmap, source, .. } = picture;
        if paint.colour.a == 0 {
            return;
        }
        if !flips.diagonal {
            let Some(seen) = Seen::of(source, corner, self.screen().size()) else { return };
            if let Some(patch) = self.list.sheets.bitmaps.only_patch(bitmap) {
                return self.list.order.quads.push(paint.showing(patch, seen, flips));
            }
        }
        std::hint::cold_path();
        // Arguments that are put together here are stored only when this way is taken.
        let mut pen = Pen { list: self.list, ..*self };
        let texels = (bitmap, source.min(), source.size());
        pen.blit_patches(texels, flips, corner, (paint.ink, paint.colour));
    }

    #[inline(never)]
    fn blit_patches(
        &mut self,
        (bitmap, from, size): (BitmapId, IVec2, IVec2),
        flips: Flips,
        corner: IVec2,
        (ink, colour): (Ink, Colour),
    ) {
        let source = Rect::between(from, from + size);
        let corner = within_limits(corner);
        let area = Rect::between(corner, corner + flips.axes(size));
        let paint = Quad { ink, colour, blend: self.blend, ..Quad::default() };
        let screen = self.screen();
        if !area.overlaps(screen) {
            return;
        }
        self.each_patch(bitmap, source, flips, area, paint, |quads, quad, part| {
            quads.extend(part.intersection(screen).map(|seen| quad.laid(flips, part, seen)));
        });
    }

    /// Decodes a picture if need be. For each patch that holds some of it, `emit` gets a quad that
    /// reads those texels, and the part of `area` that they fill.
    pub(super) fn each_patch(
        &mut self,
        bitmap: BitmapId,
        source: Rect,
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
