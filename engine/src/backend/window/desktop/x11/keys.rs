//! X11's key codes and symbols.

use x11rb::protocol::xproto::Keycode;
use xkeysym::Keysym;

use crate::input::Key::{self, *};

/// A key that has a letter in every layout.
pub(crate) const A_LETTER: Keycode = 40;

/// Runs of keys whose codes follow one another. The codes are Linux's own plus 8.
#[rustfmt::skip]
const ROWS: [(Keycode, &[Key]); 9] = [
    (10, &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal]),
    (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (38, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Grave]),
    (51, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    (63, &[KeypadMultiply, LeftAlt, Space, CapsLock]),
    (79, &[Keypad7, Keypad8, Keypad9, KeypadSubtract, Keypad4, Keypad5, Keypad6, KeypadAdd,
           Keypad1, Keypad2, Keypad3, Keypad0, KeypadDecimal]),
    (94, &[IntlBackslash]),
    (106, &[KeypadDivide, PrintScreen, RightAlt]),
    (125, &[KeypadEqual]),
];

/// The key at this place, if it is one that layouts give different symbols.
pub(crate) fn placed(code: Keycode) -> Option<Key> {
    ROWS.iter().find_map(|(first, keys)| keys.get(usize::from(code.checked_sub(*first)?))).copied()
}

/// The key that has this symbol, if it is one that types nothing.
pub(crate) fn named(symbol: Keysym) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident=$ours:ident)*) => {
            match symbol {
                $(Keysym::$same => Some($same),)*
                $(Keysym::$theirs => Some($ours),)*
                _ => None,
            }
        };
    }
    table! {
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Escape Tab Delete Insert Home End Pause Menu;
        Return=Enter KP_Enter=Enter BackSpace=Backspace Page_Up=PageUp Page_Down=PageDown
        Shift_L=LeftShift Shift_R=RightShift Control_L=LeftControl Control_R=RightControl
        Alt_L=LeftAlt Alt_R=RightAlt Super_L=LeftSuper Super_R=RightSuper
        Caps_Lock=CapsLock Scroll_Lock=ScrollLock Num_Lock=NumLock
    }
}

/// What is printed on a key that has this symbol.
pub(crate) fn mark(symbol: Keysym) -> Option<char> {
    match symbol {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        _ => symbol.key_char(),
    }
}
