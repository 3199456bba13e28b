//! A picture that repeats behind the level.

use super::{Colour, Pen};
use crate::geom::{IVec2, Vec2, ivec2};
use crate::limits::within_limits;
use crate::sheets::Picture;
use crate::time::{TICKS_PER_SECOND, Ticks};

/// A picture that scrolls at its own rate, and repeats to fill the view.
#[derive(Clone, Copy, Debug)]
pub struct Backdrop {
    /// What is shown. Its anchor is not used.
    pub picture: Picture,
    /// Where its top left corner is when the camera is at the origin.
    pub offset: IVec2,
    /// As for [`Pen::parallax`].
    pub parallax: Vec2,
    /// How fast it moves by itself, as clouds do, in pixels a second.
    pub drift: Vec2,
    /// Whether it repeats to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats above and below.
    pub repeat_y: bool,
    /// Multiplies the picture. Its alpha is the opacity.
    pub tint: Colour,
}

impl Backdrop {
    /// A backdrop at the origin that repeats sideways.
    pub fn new(picture: Picture, parallax: Vec2) -> Self {
        Self {
            picture,
            offset: IVec2::ZERO,
            parallax,
            drift: Vec2::ZERO,
            repeat_x: true,
            repeat_y: false,
            tint: Colour::WHITE,
        }
    }
}

impl Pen<'_> {
    /// Draws a backdrop. `age` runs its drift.
    pub fn backdrop(&mut self, backdrop: &Backdrop, age: Ticks) {
        let drifted = backdrop.drift.as_dvec2() * f64::from(age.0) / f64::from(TICKS_PER_SECOND);
        // Rounding the scroll and the drift apart would make the picture step to and fro.
        let scrolled = self.corner.as_dvec2() * backdrop.parallax.as_dvec2() - drifted;
        let corner =
            within_limits(backdrop.offset) - within_limits((scrolled + 0.5).floor().as_ivec2());
        let (size, screen) = (backdrop.picture.size.max(IVec2::ONE), self.screen());
        let places = |repeats: bool, at: i32, side: i32, room: i32| {
            let all = if repeats { -(-at).rem_euclid(side)..room } else { at..at + 1 };
            all.step_by(side as usize)
        };
        for y in places(backdrop.repeat_y, corner.y, size.y, screen.h) {
            for x in places(backdrop.repeat_x, corner.x, size.x, screen.w) {
                self.tinted(backdrop.picture, ivec2(x, y), backdrop.tint);
            }
        }
    }
}
