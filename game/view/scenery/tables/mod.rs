//! The table of each theme.

mod castle;
mod cave;
mod foundry;
mod meadow;
mod tomb;
mod water;

use super::theme::Theme;

/// Every theme. The first is the default.
pub(crate) static THEMES: [Theme; 6] =
    [meadow::THEME, tomb::THEME, water::THEME, cave::THEME, foundry::THEME, castle::THEME];
