//! A picture with a place and a pose.

use std::hint::select_unpredictable;

use super::quad::{Ink, Quad};
use super::stretches::stretches;
use super::warp::Warp;
use super::{Colour, Pen};
use crate::geom::{Dir, IVec2, Rect, Vec2, ivec2};
use crate::limits;
use crate::sheets::{Flips, Picture};

/// A picture to draw, and how.
///
/// Whatever the order of the calls, the picture is swayed, mirrored, scaled and turned about its
/// anchor, and then rotated.
///
/// ```
/// use bb_engine::draw::{Depth, DrawList, Pose};
/// use bb_engine::geom::{Dir, Rect, ivec2, vec2};
/// use bb_engine::time::Ticks;
///
/// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
/// let fox = list.sheets.get("fox");
/// let run = list.sheets.animation(fox, "run");
/// let picture = list.sheets.play(run, Ticks(40));
/// let sprite = Pose::standing(picture, Rect::new(100, 80, 10, 14), Dir::Down);
/// list.world(Depth(0)).sprite(sprite.mirrored(true).scaled(vec2(1.2, 0.8)));
/// # Ok::<(), bb_engine::draw::SizeError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Pose<'a> {
    picture: Picture,
    at: IVec2,
    /// The mirror's axis is half a pixel right of the anchor, as the middle of an odd box is.
    odd: bool,
    mirrored: bool,
    quarters: i32,
    scale: Vec2,
    radians: f32,
    pivot: Vec2,
    tint: Colour,
    silhouette: Option<Colour>,
    sway: Option<&'a dyn Fn(i32) -> i32>,
}

impl<'a> Pose<'a> {
    /// A picture with its anchor at `at`.
    #[inline]
    pub fn new(picture: Picture, at: IVec2) -> Self {
        Self {
            picture,
            at,
            odd: false,
            mirrored: false,
            quarters: 0,
            scale: Vec2::ONE,
            radians: 0.0,
            pivot: Vec2::ZERO,
            tint: Colour::WHITE,
            silhouette: None,
            sway: None,
        }
    }

    /// A picture turned so that `down` is its down, and anchored in the middle of that side of
    /// `body`. It mirrors about the middle of `body` exactly.
    #[inline]
    pub fn standing(picture: Picture, body: Rect, down: Dir) -> Self {
        let upright = body.turned(-down.quarters());
        let feet = Rect::new(upright.x + upright.w / 2, upright.bottom(), 0, 0);
        let at = feet.turned(down.quarters()).min();
        Self { odd: upright.w % 2 == 1, quarters: down.quarters(), ..Self::new(picture, at) }
    }

    /// Where its anchor is.
    pub fn at(&self) -> IVec2 {
        self.at
    }

    /// Moves it, as for a shadow.
    pub fn moved(self, by: IVec2) -> Self {
        Self { at: self.at.saturating_add(by), ..self }
    }

    /// Makes it face the other way.
    #[inline]
    pub fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// Adds quarter turns clockwise about the anchor.
    pub fn turned(self, quarters: i32) -> Self {
        Self { quarters: self.quarters.wrapping_add(quarters), ..self }
    }

    /// Stretches it along its own width and height, from the anchor.
    pub fn scaled(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Rotates it clockwise about the point that lies `pivot` from the anchor on the screen.
    pub fn rotated(self, radians: f32, pivot: Vec2) -> Self {
        Self { radians, pivot, ..self }
    }

    /// Multiplies its colours and its alpha.
    pub fn tinted(self, tint: Colour) -> Self {
        Self { tint: self.tint.tinted(tint), ..self }
    }

    /// Multiplies its alpha by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.faded(opacity), ..self }
    }

    /// Draws its shape in one colour, for a flash or a shadow.
    pub fn silhouette(self, colour: Colour) -> Self {
        Self { silhouette: Some(colour), ..self }
    }

    /// What to draw over it for a flash, unless it is a silhouette already.
    pub(super) fn flash(self, colour: Colour) -> Option<Self> {
        let tint = Colour { a: self.tint.a, ..Colour::WHITE };
        self.silhouette.is_none().then_some(Self { tint, ..self.silhouette(colour) })
    }

    /// Shifts each row to the right by `shift(height)` pixels. The row that stands on the anchor has
    /// height 0, and the one above it 1.
    pub fn swayed(self, shift: &'a dyn Fn(i32) -> i32) -> Self {
        Self { sway: Some(shift), ..self }
    }
}

impl Pen<'_> {
    /// Draws a sprite.
    #[inline]
    pub fn sprite(&mut self, sprite: Pose<'_>) {
        match sprite.sway {
            None => self.posed(&sprite, sprite.picture),
            Some(shift) => self.swayed(sprite, shift),
        }
    }

    /// Draws each band of rows that share a shift as one picture.
    #[cold]
    fn swayed(&mut self, sprite: Pose<'_>, shift: &dyn Fn(i32) -> i32) {
        let (picture, inked) = (sprite.picture, sprite.picture.inked());
        let far = limits::IMAGE_SIDE as i32;
        let shift_of = |row: i32| shift(picture.anchor.y - 1 - row).clamp(-far, far);
        for (top, height, by) in stretches(inked.y..inked.bottom(), shift_of) {
            let band = picture.cropped(Rect::new(inked.x, top, inked.w, height));
            self.posed(&sprite, Picture { margin: band.margin + ivec2(by, 0), ..band });
        }
    }

    #[inline(always)]
    fn posed(&mut self, sprite: &Pose<'_>, picture: Picture) {
        let (ink, colour) = match sprite.silhouette {
            Some(colour) => (Ink::Silhouette, colour.tinted(sprite.tint)),
            None => (Ink::Texture, sprite.tint),
        };
        let paint = Quad { ink, colour, blend: self.blend, ..Quad::default() };
        let (mut flips, mirrored) = (picture.flips, sprite.mirrored);
        let place = |mut area: Rect| {
            area.x = select_unpredictable(mirrored, i32::from(sprite.odd) - area.right(), area.x);
            area
        };
        flips.horizontal ^= mirrored;
        let is_rigid = sprite.scale == Vec2::ONE && sprite.radians == 0.0;
        if is_rigid && sprite.quarters == 0 && !flips.diagonal {
            let (corner, size) = (picture.margin - picture.anchor, picture.source.size());
            let area = place(Rect::new(corner.x, corner.y, size.x, size.y));
            // A sum that wraps round is as far out of sight as the true one.
            let corner = sprite.at.wrapping_sub(self.corner).wrapping_add(area.min());
            return self.blit(picture, flips, corner, paint);
        }
        let (at, area) = (self.on_screen(sprite.at), place(picture.inked().moved(-picture.anchor)));
        if is_rigid {
            let flips = flips.then(Flips::turned(sprite.quarters));
            self.blit(picture, flips, area.turned(sprite.quarters).min() + at, paint);
        } else if let Some(warp) =
            Warp::new(at, sprite.scale, sprite.quarters, sprite.radians, sprite.pivot)
        {
            self.warped(picture, flips, area, paint, &warp);
        }
    }
}
