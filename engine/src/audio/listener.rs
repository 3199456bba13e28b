//! Volume and pan from a sound's place.

use super::unit;
use crate::geom::Vec2;

/// Pixels. A little more than the way to the corner of a 480x270 view.
const USUAL_RANGE: f32 = 400.0;
/// The part of the range within which a sound is at full volume.
const NEAR: f32 = 0.15;
/// The part of the range, sideways, at which a sound is panned furthest.
const WIDE: f32 = 0.6;
/// The far ear always hears something, as one dead side is unpleasant in headphones.
const MOST_PAN: f32 = 0.8;

pub(crate) struct Listener {
    pub position: Vec2,
    pub range: f32,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec2::ZERO, range: USUAL_RANGE }
    }
}

impl Listener {
    /// How a sound from `position` is heard, if it is.
    pub(crate) fn place(&self, position: Vec2) -> Option<Placement> {
        let offset = position - self.position;
        let distance = offset.length();
        (distance < self.range).then(|| Placement {
            volume: unit((1.0 - distance / self.range) / (1.0 - NEAR)),
            pan: (offset.x / self.range / WIDE).clamp(-1.0, 1.0) * MOST_PAN,
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    volume: f32,
    /// Negative to the left.
    pan: f32,
}

impl Placement {
    pub(crate) const CENTRE: Self = Self { volume: 1.0, pan: 0.0 };

    /// The gains of the left and right ears.
    pub(crate) fn ears(self) -> [f32; 2] {
        [1.0 - self.pan, 1.0 + self.pan].map(|side| unit(side) * self.volume)
    }
}
