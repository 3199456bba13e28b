//! Keys, mice, pads and fingers, named without reference to any window or pad library.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::geom::IVec2;

macro_rules! listed {
    ($(#[$about:meta])* $name:ident { $($variant:ident,)* }) => {
        $(#[$about])*
        #[expect(missing_docs, reason = "each variant is what it is named")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name { $($variant,)* }

        impl $name {
            /// Every one, as for finding one by its name in a file of settings.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
}

listed! {
    /// A key, by where it sits on a US keyboard. Its name in files is the name of its variant.
    ///
    /// The keypad's Enter is `Enter`. `IntlBackslash` is the key that European keyboards have beside
    /// the left Shift.
    Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete, Insert,
        Home, End, PageUp, PageDown, Comma, Period, Slash, Semicolon, Apostrophe, Minus, Equal,
        LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt,
        LeftBracket, RightBracket, Backslash, Grave, IntlBackslash,
        CapsLock, ScrollLock, NumLock, PrintScreen, Pause, Menu, LeftSuper, RightSuper,
        Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
        KeypadDecimal, KeypadDivide, KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEqual,
    }
}

listed! {
    /// A pad's button, by where it sits. Each stick also counts as four buttons.
    Pad {
        South, East, North, West, Left, Right, Up, Down,
        StickLeft, StickRight, StickUp, StickDown,
        LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, Start, Select,
        RightStickLeft, RightStickRight, RightStickUp, RightStickDown, LeftThumb, RightThumb,
    }
}

listed! {
    /// What a pad measures. Sticks are positive rightward and downward, and triggers when pulled.
    PadAxis { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger, }
}

listed! {
    /// A mouse's button.
    Mouse { Left, Right, Middle, }
}

/// Tells pads apart. A pad keeps its number while it is plugged in, and a new one takes the lowest
/// that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PadId(pub u8);

impl PadId {
    /// The controls that a page shows on a touch screen. They are never plugged in or unplugged.
    pub const TOUCH: Self = Self(u8::MAX);
}

/// What one pad did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    /// It was plugged in, or was there at the start.
    Connected,
    /// It was unplugged. What it held has been let go.
    Disconnected,
    /// A button went down.
    Down(Pad),
    /// A button came up.
    Up(Pad),
    /// A stick or trigger moved, to a share of `i16::MAX`. No dead zone has been taken off.
    Axis(PadAxis, i16),
}

/// A stage of a finger's contact with the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TouchPhase {
    /// It came down.
    Began,
    /// It slid.
    Moved,
    /// It was lifted.
    Ended,
    /// The system took it for a gesture of its own.
    Cancelled,
}

/// What a player has in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keys,
    /// A pad, or the one that a touch screen shows.
    Pad,
}

impl Device {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Keys, Self::Pad];

    /// All that can be pressed on it.
    pub fn sources(self) -> impl Iterator<Item = Source> {
        let keys = Key::ALL.iter().map(|&key| Source::Key(key));
        let all = keys.chain(Mouse::ALL.iter().map(|&button| button.into()));
        all.chain(Pad::ALL.iter().map(|&pad| pad.into())).filter(move |it| it.device() == self)
    }
}

/// Anything that can be bound to a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    /// A key on the keyboard.
    Key(Key),
    /// A button on any pad.
    Pad(Pad),
    /// A button on the mouse.
    Mouse(Mouse),
}

impl Source {
    /// The device that it is on.
    pub fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Pad } else { Device::Keys }
    }

    /// What a file of settings calls it, among the others of its device.
    pub fn name(self) -> String {
        match self {
            Self::Key(_) => self.to_string(),
            Self::Pad(pad) => format!("{pad:?}"),
            Self::Mouse(button) => format!("Mouse{button:?}"),
        }
    }
}

impl From<Mouse> for Source {
    fn from(mouse: Mouse) -> Self {
        Self::Mouse(mouse)
    }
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
            Self::Mouse(mouse) => write!(f, "mouse {mouse:?}"),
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
    /// Pasted text comes as a run of these, on one line, up to [`PASTE`](crate::limits::PASTE).
    Typed(char),
    /// A key went down that has no [`Key`], and so cannot be bound.
    UnknownKey,
    /// The keyboard's layout marks a key with this character. It is told as soon as the platform
    /// knows, and again when it changes. Only the keys of letters and punctuation have one, and a
    /// letter is a capital.
    KeyLabel(Key, char),
    /// What one pad did. Where that presses a button which no other pad holds, or lets go of it, a
    /// `Down` or an `Up` follows.
    Pad(PadId, PadEvent),
    /// The mouse moved to this pixel of the view, which may lie outside it. One comes before a click.
    Pointer(IVec2),
    /// The wheel turned by this many notches: rightward, and downward as a page scrolls.
    Wheel(IVec2),
    /// A finger, by a number that it keeps until it is lifted, at a pixel of the view. It makes no
    /// mouse events.
    Touch(u8, TouchPhase, IVec2),
    /// The window lost the keyboard, so releases will not be heard.
    FocusLost,
}
