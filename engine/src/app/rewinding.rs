//! How the picture looks while time runs backward.

use crate::draw::{Align, Blend, Colour, Depth, DrawList};
use crate::geom::{Rect, ivec2};
use crate::time::Ticks;
use crate::ui::Theme;

/// Under a HUD of the usual depths, which stays clear.
const VEIL: Depth = Depth(450);
const TINT: Colour = Colour::hex(0xb9a6f0);
/// The veil is whole after this many ticks.
const FADE: f32 = 6.0;

/// Draws the veil, like a tape being wound, and how much of the past is `left`.
pub(super) fn draw(left: Ticks, held_for: Ticks, list: &mut DrawList, theme: &Theme) {
    let (view, strength) = (list.size(), (held_for.0 as f32 / FADE).min(1.0));
    list.screen(VEIL)
        .blend(Blend::Multiply)
        .rect(Rect::new(0, 0, view.x, view.y), TINT.faded(strength));
    let pen = &mut list.screen(VEIL);
    for band in 0..3 {
        let y = ((left.0 % view.y as u32) as i32 * 2 + band * view.y / 3) % view.y;
        pen.rect(Rect::new(0, y, view.x, 2 + band), theme.text.faded(0.1 * strength));
    }
    let style = theme.outlined(theme.accent).aligned(Align::Centre);
    pen.text(format_args!("←← {:.1} s", left.as_seconds()), ivec2(view.x / 2, 10), style);
}
