//! One light.

use crate::draw::Colour;
use crate::geom::IVec2;

/// A soft, round light for a light map.
///
/// ```
/// use bb_engine::draw::{Colour, Light};
///
/// const TORCH: Light = Light::new(Colour::hex(0xffc070), 96).flicker(0.1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Light {
    /// Its colour.
    pub colour: Colour,
    /// How far it reaches, in pixels, up to [`Light::MOST_RADIUS`].
    pub radius: i32,
    /// How bright its middle is. At 1 a white light shows things in their own colours there.
    pub strength: f32,
    /// The share by which it wavers, from 0 to 1.
    pub flicker: f32,
    /// How far it is from the point that it is placed at, in pixels.
    pub offset: IVec2,
}

impl Light {
    /// No light reaches further, in pixels.
    pub const MOST_RADIUS: i32 = 512;

    /// A steady light of strength 1.
    pub const fn new(colour: Colour, radius: i32) -> Self {
        Self { colour, radius, strength: 1.0, flicker: 0.0, offset: IVec2::ZERO }
    }

    /// The same light with another strength.
    pub const fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// The same light, wavering by this share.
    pub const fn flicker(self, flicker: f32) -> Self {
        Self { flicker, ..self }
    }

    /// The same light, this far from the point that it is placed at.
    pub const fn offset(self, offset: IVec2) -> Self {
        Self { offset, ..self }
    }
}
