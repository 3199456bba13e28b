//! Keys and pad buttons, named without reference to any window or pad library.

use std::fmt;

macro_rules! listed {
    ($(#[$about:meta])* $name:ident { $($variant:ident,)* }) => {
        $(#[$about])*
        #[expect(missing_docs, reason = "each variant is what it is named")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant,)* }

        impl $name {
            /// Every one, as for finding one by its name in a file of settings.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
}

listed! {
    /// A key. Its name in messages and on signs is the name of its variant.
    Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete, Insert,
        Home, End, PageUp, PageDown, Comma, Period, Slash, Semicolon, Apostrophe, Minus, Equal,
        LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt,
    }
}

listed! {
    /// A pad's button, by where it sits. The left stick counts as four buttons.
    Pad {
        South, East, North, West, Left, Right, Up, Down,
        StickLeft, StickRight, StickUp, StickDown,
        LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, Start, Select,
    }
}

/// Anything that can be bound to a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A key on the keyboard.
    Key(Key),
    /// A button on any pad.
    Pad(Pad),
}

impl From<Key> for Source {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Pad> for Source {
    fn from(pad: Pad) -> Self {
        Self::Pad(pad)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(format!("{key:?}").trim_start_matches("Digit")),
            Self::Pad(pad) => write!(f, "pad {pad:?}"),
        }
    }
}

/// What a backend reports, in the order that it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceEvent {
    /// It went down. A key that repeats may say so again.
    Down(Source),
    /// It came up.
    Up(Source),
    /// A character was typed, by the keyboard's layout. It comes just before or after its key's
    /// `Down`, by platform, and repeats while that is held. Enter, Backspace and shortcuts type nothing.
    Typed(char),
    /// The window lost the keyboard, so releases will not be heard.
    FocusLost,
}
