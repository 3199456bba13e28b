//! A game's actions, and which of them a tick holds.

use serde::{Deserialize, Serialize};

/// One of a game's actions. A game names up to 32 as constants.
///
/// ```
/// # use bb_engine::input::Button;
/// const JUMP: Button = Button::new(0, "jump");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    bit: u32,
    name: &'static str,
}

impl Button {
    /// A button with its own `index`, below 32, and the name that replays use for it.
    pub const fn new(index: u32, name: &'static str) -> Self {
        assert!(index < 32, "a game has at most 32 buttons");
        Self { bit: 1 << index, name }
    }

    /// Its name in replays.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its name as a menu shows it: `wall_jump` is "Wall jump".
    pub fn title(self) -> String {
        let mut letters = self.name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

/// A set of buttons. Make one with `|`: `RIGHT | JUMP`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons(u32);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// Whether the set holds a button.
    pub fn has(self, button: Button) -> bool {
        self.0 & button.bit != 0
    }

    /// The set less a button.
    #[must_use]
    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !button.bit)
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(button.bit)
    }
}

impl<B: Into<Buttons>> std::ops::BitOr<B> for Buttons {
    type Output = Self;

    fn bitor(self, other: B) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl std::ops::BitOr for Button {
    type Output = Buttons;

    fn bitor(self, other: Self) -> Buttons {
        Buttons::from(self) | other
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, |set, button| set | button)
    }
}
