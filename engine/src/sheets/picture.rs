//! A handle to some of an image's pixels.

use super::Flips;
use super::bitmaps::BitmapId;
use crate::geom::{IVec2, Rect, ivec2};
use crate::limits;

/// A frame of a sheet, or all or part of an image, with the point by which it is placed.
///
/// It holds no pixels, and means something only to the [`AnimationOptimizer`] that gave it.
///
/// [`AnimationOptimizer`]: super::AnimationOptimizer
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub(crate) bitmap: BitmapId,
    /// The pixels in the bitmap. They are fewer than `size` where a frame was trimmed.
    pub(crate) source: Rect,
    pub(crate) flips: Flips,
    /// Where the flipped source lies in the picture.
    pub(crate) margin: IVec2,
    pub(crate) size: IVec2,
    pub(crate) anchor: IVec2,
}

impl Picture {
    /// All of a bitmap, anchored at its top left.
    pub(super) fn whole(bitmap: BitmapId, size: IVec2) -> Self {
        let source = Rect::new(0, 0, size.x, size.y);
        Self { bitmap, source, flips: Flips::NONE, margin: IVec2::ZERO, size, anchor: IVec2::ZERO }
    }

    /// A frame that fills `source` in a bitmap yet to be named, anchored at its bottom centre.
    pub(super) fn frame(source: Rect) -> Self {
        let whole = Self::whole(BitmapId::default(), source.size());
        Self { source, anchor: ivec2(source.w / 2, source.h), ..whole }
    }

    /// Stands in for a frame that could not be had. No bitmap has the default id.
    pub(super) fn placeholder() -> Self {
        Self::frame(Rect::new(0, 0, 16, 16))
    }

    /// The width and height, with any margin that was trimmed from the sheet.
    pub fn size(self) -> IVec2 {
        self.size
    }

    /// The point that is put where the picture is drawn, measured from its top left corner.
    pub fn anchor(self) -> IVec2 {
        self.anchor
    }

    /// The same picture with another anchor.
    pub fn anchored(self, anchor: IVec2) -> Self {
        let far = IVec2::splat(limits::COORDINATE);
        Self { anchor: anchor.clamp(-far, far), ..self }
    }

    /// A part of this picture, anchored at its top left. What lies outside the picture is clear.
    pub fn part(self, area: Rect) -> Self {
        let side = IVec2::splat(limits::IMAGE_SIDE as i32);
        let (min, size) = (area.min().clamp(-side, side), area.size().clamp(IVec2::ZERO, side));
        if self.bitmap == BitmapId::default() {
            // Tiles cut from a missing sheet must all show that it is missing.
            return Self::whole(self.bitmap, size);
        }
        let kept = self.cropped(Rect::new(min.x, min.y, size.x, size.y));
        Self { margin: kept.margin - min, size, anchor: IVec2::ZERO, ..kept }
    }

    /// The picture flipped where it stands: the anchor keeps its distance from the top left.
    #[inline]
    pub fn flipped(self, flips: Flips) -> Self {
        Self {
            margin: flips.place(self.inked(), self.size).min(),
            size: flips.axes(self.size),
            flips: self.flips.then(flips),
            ..self
        }
    }

    /// The part of the picture that has pixels behind it.
    #[inline]
    pub(crate) fn inked(self) -> Rect {
        let size = self.flips.axes(self.source.size());
        Rect::new(self.margin.x, self.margin.y, size.x, size.y)
    }

    /// No pixel of it is further than this from its anchor.
    pub(crate) fn radius(self) -> i32 {
        let inked = self.inked().moved(-self.anchor);
        inked.min().abs().max(inked.max().abs()).as_vec2().length() as i32 + 1
    }

    /// The same picture with everything outside `area` made clear.
    pub(crate) fn cropped(self, area: Rect) -> Self {
        let inked = self.inked();
        let Some(kept) = inked.intersection(area) else {
            return Self { source: Rect::default(), ..self };
        };
        let source = self.flips.undone().place(kept.moved(-inked.min()), inked.size());
        Self { source: source.moved(self.source.min()), margin: kept.min(), ..self }
    }
}
