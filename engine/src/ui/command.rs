//! What keys and pad buttons mean in a menu.

use crate::geom::Dir;
use crate::input::{Controls, Device, Key, Mouse, Pad, Source};

/// What a press means in a menu.
///
/// The arrows, Enter, Escape, Backspace and a pad's cross and face buttons always work, so no
/// bindings can lock a player out. So do the game's own buttons that are named `left`, `right`, `up`
/// and `down`, `jump` or `confirm`, and `shoot`, `fire` or `back`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves the cursor, a slider or the caret.
    Move(Dir),
    /// Chooses what the cursor is on.
    Confirm,
    /// Leaves.
    Back,
    /// Takes away what is before the caret, or under the cursor.
    Erase,
    /// Takes away what is after the caret, or under the cursor.
    Delete,
    /// Goes to the start of a text.
    Home,
    /// Goes to the end of a text.
    End,
}

impl Command {
    /// What a press means, with these bindings.
    pub fn of(source: Source, controls: &Controls) -> Option<Self> {
        let mut worked = controls.buttons().filter(|&it| controls.sources(it).contains(&source));
        Self::always(source).or_else(|| {
            worked.find_map(|button| match button.name() {
                _ if matches!(source, Source::Mouse(_)) => None,
                "left" => Some(Self::Move(Dir::Left)),
                "right" => Some(Self::Move(Dir::Right)),
                "up" => Some(Self::Move(Dir::Up)),
                "down" => Some(Self::Move(Dir::Down)),
                "jump" | "confirm" => Some(Self::Confirm),
                "shoot" | "fire" | "back" => Some(Self::Back),
                _ => None,
            })
        })
    }

    pub(super) fn always(source: Source) -> Option<Self> {
        use Source::{Key as K, Pad as P};
        Some(match source {
            K(Key::Left) | P(Pad::Left | Pad::StickLeft) => Self::Move(Dir::Left),
            K(Key::Right) | P(Pad::Right | Pad::StickRight) => Self::Move(Dir::Right),
            K(Key::Up) | P(Pad::Up | Pad::StickUp) => Self::Move(Dir::Up),
            K(Key::Down) | P(Pad::Down | Pad::StickDown) => Self::Move(Dir::Down),
            K(Key::Enter) | P(Pad::South | Pad::Start) => Self::Confirm,
            K(Key::Escape) | P(Pad::East) | Source::Mouse(Mouse::Right) => Self::Back,
            K(Key::Backspace) | P(Pad::North) => Self::Erase,
            K(Key::Delete) => Self::Delete,
            K(Key::Home) => Self::Home,
            K(Key::End) => Self::End,
            _ => return None,
        })
    }

    /// What a prompt names for it. To confirm, that is the player's own jump button, unless letters
    /// are being typed.
    pub(super) fn source(self, controls: &Controls, is_typing: bool) -> Source {
        let device = controls.device();
        let own = controls.buttons().flat_map(|button| controls.sources(button)).copied();
        let own = own.filter(|_| self == Self::Confirm && !(is_typing && device == Device::Keys));
        let mut all = own.chain(device.sources().filter(|&it| Self::always(it).is_some()));
        let found = all.find(|&it| it.device() == device && Self::of(it, controls) == Some(self));
        found.unwrap_or(Pad::North.into())
    }
}
