//! The coloured keys that the hero holds.

use serde::Serialize;

use super::Choice;

/// A colour of keys and locks. Each has a shape too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum KeyColor {
    /// A ring.
    Blue,
    /// A triangle.
    Gold,
    /// A cross.
    Violet,
    /// A square.
    Green,
    /// A heart.
    Pink,
}

impl KeyColor {
    /// Its name in levels, and its tag in the sheets of keys and locks.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Choice for KeyColor {
    const NAMES: &[&str] = &["blue", "gold", "violet", "green", "pink"];
    const VALUES: &[Self] = &[Self::Blue, Self::Gold, Self::Violet, Self::Green, Self::Pink];
}

impl Choice for Option<KeyColor> {
    const NAMES: &[&str] = &["none", "blue", "gold", "violet", "green", "pink"];
    const VALUES: &[Self] = &[
        None,
        Some(KeyColor::Blue),
        Some(KeyColor::Gold),
        Some(KeyColor::Violet),
        Some(KeyColor::Green),
        Some(KeyColor::Pink),
    ];
}

/// A set of colours. A key is never used up, so one opens every lock of its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct KeyRing(u8);

impl KeyRing {
    /// Whether it has a key of this colour.
    pub fn holds(self, color: KeyColor) -> bool {
        self.0 >> color as u8 & 1 == 1
    }

    /// The colours that it has.
    pub fn colors(self) -> impl Iterator<Item = KeyColor> {
        KeyColor::VALUES.iter().copied().filter(move |&color| self.holds(color))
    }

    /// The same, with a key of this colour too.
    pub fn with(self, color: KeyColor) -> Self {
        Self(self.0 | 1 << color as u8)
    }
}
