//! The one thing that a driver draws.

use std::hint::select_unpredictable;

use wide::bytemuck::cast;
use wide::{i16x8, i32x4, u64x2};

use super::{Blend, Colour};
use crate::geom::{IVec2, Rect};
use crate::sheets::{Flips, Patch};

/// Source positions are whole numbers of these parts of a texel. Sums of them are exact in an `f32`,
/// so a shader picks the very texel that integers do.
pub(crate) const TEXEL: i32 = 1 << 11;
/// The side of a square of the placeholder's check, in texels.
pub(crate) const CHECK: i32 = 4;

/// Where a quad's colour comes from. The shader knows these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Ink {
    /// The texel times the colour.
    Texture = 0,
    /// The colour, in the shape of the texels.
    Silhouette = 1,
    /// The colour alone.
    #[default]
    Flat = 2,
    /// The placeholder's check.
    Check = 3,
}

/// A rectangle of the view, and the way from each of its pixels to a texel. It is laid out as the
/// GPU reads it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Quad {
    /// Left, top, width and height, all inside the view.
    pub area: [u16; 4],
    /// Left, top, right and bottom on the page. A pixel that leads outside them is not drawn.
    pub texels: [u16; 4],
    /// Where on the page the top left pixel leads, in parts of a texel.
    pub start: [f32; 2],
    /// How that changes for a pixel to the right, and for a pixel down.
    pub steps: [i16; 4],
    pub colour: Colour,
    pub page: u16,
    pub ink: Ink,
    pub blend: Blend,
    /// Which of the frame's patches holds the texels.
    pub patch: u32,
}

impl Quad {
    /// One colour over `area`, which lies inside the view.
    #[inline]
    pub(crate) fn flat(area: Rect, colour: Colour, blend: Blend) -> Self {
        Self { texels: [0, 0, 1, 1], colour, blend, ..Self::default() }.over(area)
    }

    #[inline]
    pub(crate) fn over(self, area: Rect) -> Self {
        Self { area: [area.x, area.y, area.w, area.h].map(|n| n as u16), ..self }
    }

    /// Takes its texels from `source`, a part of the patch's bitmap.
    #[inline]
    pub(crate) fn reading(self, patch: &Patch, source: Rect) -> Self {
        let on_page = source.moved(patch.at - patch.source.min());
        let texels = [on_page.x, on_page.y, on_page.right(), on_page.bottom()].map(|n| n as u16);
        Self { texels, page: patch.page, patch: patch.index, ..self }
    }

    /// Sets the way to the texels. `start`, `across` and `down` are in parts of a texel, and are
    /// measured on the picture as `flips` leaves it.
    #[inline]
    pub(crate) fn walking(
        self,
        flips: Flips,
        [mut start, mut across, mut down]: [IVec2; 3],
    ) -> Self {
        let [left, top, right, bottom] = self.texels.map(i32::from);
        let last = flips.axes(IVec2::new(right - left, bottom - top)) * TEXEL - 1;
        if flips.horizontal {
            (start.x, across.x, down.x) = (last.x - start.x, -across.x, -down.x);
        }
        if flips.vertical {
            (start.y, across.y, down.y) = (last.y - start.y, -across.y, -down.y);
        }
        let start = flips.axes(start) + IVec2::new(left, top) * TEXEL;
        let (across, down) = (flips.axes(across), flips.axes(down));
        let steps = [across.x, across.y, down.x, down.y].map(|n| n as i16);
        Self { start: start.as_vec2().into(), steps, ..self }
    }

    /// Covers `seen`, which is a part of the `area` that its texels fill one to a pixel.
    #[inline(always)]
    pub(crate) fn laid(self, flips: Flips, area: Rect, seen: Rect) -> Self {
        let [left, top, ..] = self.texels.map(i32::from);
        let (near, far) = (seen.min() - area.min(), area.max() - seen.min() - 1);
        let x = select_unpredictable(flips.horizontal, far.x, near.x);
        let y = select_unpredictable(flips.vertical, far.y, near.y);
        let start = (flips.axes(IVec2::new(x, y)) + IVec2::new(left, top)) * TEXEL + TEXEL / 2;
        let step = |flipped: bool| (TEXEL - 2 * TEXEL * i32::from(flipped)) as i16;
        let (across, down) = (step(flips.horizontal), step(flips.vertical));
        let steps = if flips.diagonal { [0, across, down, 0] } else { [across, 0, 0, down] };
        Self { start: start.as_vec2().into(), steps, ..self.over(seen) }
    }

    /// [`Self::reading`] and [`Self::laid`] in a few vector steps, for the usual sprite: `patch` is
    /// all of its bitmap, and it has no diagonal flip.
    #[inline(always)]
    pub(super) fn showing(self, patch: &Patch, seen: Seen, flips: Flips) -> Self {
        const STEP: i16 = TEXEL as i16;
        /// By the horizontal (1) and vertical (2) flip: the steps, and a mask of the flipped axes.
        static WAYS: [([i16; 4], [i32; 2]); 4] = [
            ([STEP, 0, 0, STEP], [0, 0]),
            ([-STEP, 0, 0, STEP], [-1, 0]),
            ([STEP, 0, 0, -STEP], [0, -1]),
            ([-STEP, 0, 0, -STEP], [-1, -1]),
        ];
        let (steps, flipped) =
            WAYS[usize::from(flips.horizontal) | usize::from(flips.vertical) << 1];
        let (texels, flipped) = (seen.source + twice(patch.at), join(flipped, [0; 2]));
        // Where an axis is flipped, this counts back from its last texel.
        let first = texels + (seen.size & flipped) + (seen.hidden ^ flipped);
        let [start, _]: [[f32; 2]; 2] = cast(((first << TEXEL.ilog2()) + TEXEL / 2).round_float());
        let [texels, _]: [[u16; 4]; 2] = cast(narrowed(texels));
        Self { area: seen.area, texels, start, steps, page: patch.page, patch: patch.index, ..self }
    }

    /// Cuts it down to its pixels inside `area`, and returns whether there are any.
    pub(crate) fn clip(&mut self, area: Rect) -> bool {
        let [x, y, w, h] = self.area.map(i32::from);
        let Some(kept) = Rect::new(x, y, w, h).intersection(area) else { return false };
        for axis in 0..2 {
            let [across, down] = [self.steps[axis], self.steps[2 + axis]].map(i32::from);
            self.start[axis] += (across * (kept.x - x) + down * (kept.y - y)) as f32;
        }
        *self = self.over(kept);
        true
    }

    /// Whether it reads a page.
    #[inline]
    pub(crate) fn is_textured(&self) -> bool {
        matches!(self.ink, Ink::Texture | Ink::Silhouette)
    }
}

/// What is in view of some texels that are laid on the screen, one to a pixel.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    area: [u16; 4],
    /// The left, top, right and bottom of all the texels.
    source: i32x4,
    /// Their width and height, and how many of them are left of and above the screen.
    size: i32x4,
    hidden: i32x4,
}

impl Seen {
    /// Nothing, if no texel is in view. `corner` may have wrapped round.
    #[inline(always)]
    pub(crate) fn of(source: Rect, corner: IVec2, screen: IVec2) -> Option<Self> {
        let (corner, size) = (twice(corner), twice(source.size()));
        let far = size & join([0; 2], [-1; 2]);
        let edges = narrowed(corner + far).max(i16x8::ZERO).min(narrowed(twice(screen)));
        let area = edges - cast::<_, i16x8>(cast::<_, u64x2>(edges) << 32_u32);
        let is_empty = area.simd_lt(i16x8::ONE).to_bitmask() & 0b1100 != 0;
        let ([area, _], hidden): ([[u16; 4]; 2], _) = (cast(area), -corner & (corner >> 31));
        (!is_empty).then_some(Self { area, source: twice(source.min()) + far, size, hidden })
    }
}

#[inline(always)]
fn join(first: [i32; 2], second: [i32; 2]) -> i32x4 {
    cast([first, second])
}

#[inline(always)]
fn twice(point: IVec2) -> i32x4 {
    join(point.into(), point.into())
}

/// Each number held to 16 bits, in both halves.
#[inline(always)]
fn narrowed(numbers: i32x4) -> i16x8 {
    i16x8::from_i32x8_saturate(cast([numbers; 2]))
}
