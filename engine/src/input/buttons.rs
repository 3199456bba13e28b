//! A game's actions, and which of them a tick holds.

use serde::Serialize;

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
}

/// A set of buttons. Make one with `|`: `RIGHT | JUMP`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Buttons(u32);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// Whether the set holds a button.
    pub fn has(self, button: Button) -> bool {
        self.0 & button.bit != 0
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

/// The buttons of this tick and the one before. Presses follow from the two, so a replay need only
/// say what is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Input {
    now: Buttons,
    before: Buttons,
}

impl Input {
    /// The input of the next tick, in which `held` are down.
    #[must_use]
    pub fn then(self, held: Buttons) -> Self {
        Self { now: held, before: self.now }
    }

    /// Whether a button is down.
    pub fn held(self, button: Button) -> bool {
        self.now.has(button)
    }

    /// Whether a button went down in this tick.
    pub fn pressed(self, button: Button) -> bool {
        self.now.has(button) && !self.before.has(button)
    }

    /// Whether a button came up in this tick.
    pub fn released(self, button: Button) -> bool {
        !self.now.has(button) && self.before.has(button)
    }

    /// -1, 0 or 1 for a pair of opposed buttons.
    pub fn axis(self, negative: Button, positive: Button) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }
}
