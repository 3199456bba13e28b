//! The colours, text styles and panels that the HUD and the screens share.

use std::fmt;

use bb_engine::draw::{Align, Colour, Pen, TextStyle};
use bb_engine::prelude::*;
use bb_engine::time::TICKS_PER_SECOND;

/// The palette's darkest colour.
pub const INK: Colour = Colour::hex(0x14101f);
/// The fill of a panel.
pub const NIGHT: Colour = Colour::hex(0x2a2540);
/// Text that matters less.
pub(crate) const MIST: Colour = Colour::hex(0x9a9fb5);
/// Text.
pub const WHITE: Colour = Colour::hex(0xfffbef);
/// Headings and keys.
pub const GOLD: Colour = Colour::hex(0xffe873);
/// What hurts, and warnings of it.
pub(super) const DANGER: Colour = Colour::hex(0xf5304f);

/// Text that can be read over anything.
pub const TEXT: TextStyle = TextStyle::new(WHITE).outlined(INK);
/// The same, centred on its point.
pub const CENTRED: TextStyle = TEXT.aligned(Align::Centre);
/// A large centred line.
pub(crate) const HEADING: TextStyle = CENTRED.coloured(GOLD).scaled(2);

/// Draws a framed box with cut corners, to put text on.
pub fn panel(pen: &mut Pen<'_>, area: Rect) {
    for (inset, colour) in [(0, INK), (1, MIST), (2, NIGHT)] {
        let Rect { x, y, w, h } = area.grown(-inset);
        pen.rect(Rect::new(x + 1, y, w - 2, h), colour);
        pen.rect(Rect::new(x, y + 1, w, h - 2), colour);
    }
}

/// A time that prints as minutes, seconds and hundredths.
pub(crate) struct Stopwatch(pub Ticks);

impl fmt::Display for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, ticks) = (self.0.0 / TICKS_PER_SECOND, self.0.0 % TICKS_PER_SECOND);
        write!(f, "{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks * 100 / TICKS_PER_SECOND)
    }
}
