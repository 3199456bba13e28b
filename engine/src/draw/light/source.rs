//! One light.

use crate::draw::Colour;
use crate::geom::IVec2;
use crate::time::Ticks;
use crate::world::SpriteId;

/// A flicker is the sum of these waves: radians a tick, and a share of the whole.
const WAVES: [(f64, f64); 3] = [(0.071, 0.45), (0.193, 0.35), (0.467, 0.2)];

/// A soft, round light for [`DrawList::lights`](crate::draw::DrawList::lights).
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
    /// The sprite that it moves with in a frame that has a [lag](crate::draw::DrawList::set_lag).
    pub carrier: Option<SpriteId>,
}

impl Light {
    /// No light reaches further, in pixels.
    pub const MOST_RADIUS: i32 = 512;

    /// A steady light of strength 1.
    pub const fn new(colour: Colour, radius: i32) -> Self {
        Self { colour, radius, strength: 1.0, flicker: 0.0, offset: IVec2::ZERO, carrier: None }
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

    /// The same light, moving with this sprite between ticks.
    pub const fn carried_by(self, sprite: SpriteId) -> Self {
        Self { carrier: Some(sprite), ..self }
    }

    /// Its reach and strength at a moment. Its place sets the phase, so that no two are in step.
    pub(super) fn wavered(self, at: IVec2, time: Ticks) -> (f32, f32) {
        let phase = f64::from(time.0) + f64::from(at.x) * 0.37 + f64::from(at.y) * 0.23;
        let wave: f64 = WAVES.iter().map(|(rate, share)| libm::sin(phase * rate) * share).sum();
        let dip = self.flicker.clamp(0.0, 1.0) * (wave as f32 + 1.0) / 2.0;
        let radius = self.radius.clamp(0, Self::MOST_RADIUS) as f32;
        (radius * (1.0 - dip / 2.0), self.strength * (1.0 - dip))
    }
}
