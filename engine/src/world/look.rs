//! How a sprite is to be drawn. The world keeps only names and ages, and none of it is hashed.

use std::f32::consts::TAU;

use crate::intern::Name;
use crate::time::Ticks;

/// What to draw for a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The name of its sheet: at first, its kind.
    pub sheet: Name,
    /// The tag of the animation that it plays: at first, `idle`.
    pub animation: Name,
    /// For how long that has played.
    pub age: Ticks,
    /// Greater depths are drawn in front.
    pub depth: i32,
    /// Whether it is drawn at all.
    pub visible: bool,
    /// Whether it has a drop shadow, where shadows are drawn.
    pub shadow: bool,
}

/// A bend in how a sprite is drawn, made by sliding its rows of pixels sideways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distortion {
    /// Rooted at the bottom and swinging at the top, like grass.
    Sway {
        /// How far the top swings each way, in pixels.
        amplitude: f32,
        /// The time of one swing there and back.
        period: Ticks,
        /// How far the top is pushed to the right besides, in pixels.
        lean: f32,
    },
    /// A ripple that runs up the sprite, like something seen through water.
    Wave {
        /// How far a row slides each way, in pixels.
        amplitude: f32,
        /// The time from one crest to the next.
        period: Ticks,
        /// The distance from one crest to the next, in pixels.
        wavelength: f32,
    },
}

impl Distortion {
    /// How far to the right the row `above` pixels over the sprite's foot slides, for a sprite
    /// `height` pixels tall at time `age`.
    pub fn offset(self, above: i32, height: i32, age: Ticks) -> i32 {
        let cycle = |period: Ticks| (age.0 % period.0.max(1)) as f32 / period.0.max(1) as f32;
        let offset = match self {
            Self::Sway { amplitude, period, lean } => {
                let up = above.max(0) as f32 / height.max(1) as f32;
                (amplitude * libm::sinf(TAU * cycle(period)) + lean) * up * up
            }
            Self::Wave { amplitude, period, wavelength } => {
                amplitude * libm::sinf(TAU * (cycle(period) - above as f32 / wavelength))
            }
        };
        offset.round() as i32
    }

    /// No [`offset`](Self::offset) is greater, at any age, for a row up to `above` pixels high.
    pub(crate) fn greatest_offset(self, above: i32, height: i32) -> i32 {
        let offset = match self {
            Self::Sway { amplitude, lean, .. } => {
                let up = above as f32 / height.max(1) as f32;
                (amplitude.abs() + lean.abs()) * up * up
            }
            Self::Wave { amplitude, .. } => amplitude.abs(),
        };
        (offset + 1.0) as i32
    }
}
