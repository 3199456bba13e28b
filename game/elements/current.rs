//! What black holes and winds share: they move a body as a current would, and leave its speed alone.

use bb_engine::prelude::*;

/// The whole pixels that a speed covers in a tick.
///
/// Rounding up in an evenly spread share of ticks gives parts of a pixel with nothing to remember.
pub(super) fn whole_pixels(vel: Vec2, now: Ticks) -> Vec2 {
    let dither = f32::from((now.0 as u8).reverse_bits()) / 256.0;
    (vel.abs() + dither).floor().copysign(vel)
}
