//! How the picture looks while time runs backward.

use bb_engine::draw::{Blend, Colour, Depth, DrawList};
use bb_engine::prelude::*;

use super::SIZE;
use super::lettering::{CENTRED, GOLD, WHITE};

/// Under the HUD, which stays clear.
const VEIL: Depth = Depth(450);
const TINT: Colour = Colour::hex(0xb9a6f0);
/// The veil is whole after this many ticks.
const FADE: f32 = 6.0;

/// Draws the veil, like a tape being wound, and how much of the past is `left`.
pub fn draw_rewinding(left: Ticks, held_for: Ticks, list: &mut DrawList) {
    let strength = (held_for.0 as f32 / FADE).min(1.0);
    let whole = Rect::between(IVec2::ZERO, SIZE);
    list.screen(VEIL).blend(Blend::Multiply).rect(whole, TINT.faded(strength));
    let pen = &mut list.screen(VEIL);
    for band in 0..3 {
        let y = (left.0 as i32 * 2 + band * SIZE.y / 3) % SIZE.y;
        pen.rect(Rect::new(0, y, SIZE.x, 2 + band), WHITE.faded(0.1 * strength));
    }
    pen.text(
        format_args!("←← {:.1} s", left.as_seconds()),
        ivec2(SIZE.x / 2, 10),
        CENTRED.coloured(GOLD),
    );
}
