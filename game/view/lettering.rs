//! The colours and text styles that the HUD and the screens share.

use bb_engine::draw::{Align, Colour, TextStyle};
use bb_engine::ui::Theme;

/// The look of the menus.
pub(crate) const THEME: Theme = Theme { sheet: Some("menu"), ..Theme::DUSK };

/// The palette's darkest colour.
pub const INK: Colour = THEME.ink;
/// The fill of a panel.
pub const NIGHT: Colour = THEME.fill;
/// Text that matters less.
pub(crate) const MIST: Colour = THEME.quiet;
/// Text.
pub const WHITE: Colour = THEME.text;
/// Headings and keys.
pub const GOLD: Colour = THEME.accent;
/// What hurts, and warnings of it.
pub(super) const DANGER: Colour = Colour::hex(0xf5304f);

/// Text that can be read over anything.
pub const TEXT: TextStyle = TextStyle::new(WHITE).outlined(INK);
/// The same, centred on its point.
pub const CENTRED: TextStyle = TEXT.aligned(Align::Centre);
/// A large centred line.
pub(crate) const HEADING: TextStyle = CENTRED.coloured(GOLD).scaled(2);

/// The cause of a fault, as a sentence to show.
pub(crate) fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!cause.ends_with(['.', '?'])).then_some('.')).collect()
}
