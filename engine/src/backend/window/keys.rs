//! From miniquad's keys to ours.

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

use crate::input::{DeviceEvent, Key};

/// macOS types these private characters for the arrows and the other keys that have none.
const FUNCTION_KEYS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

/// Hears macroquad's input subscriber, which has every press in order. Its key states lose some.
pub(super) struct Listener<'a>(pub &'a mut Vec<DeviceEvent>);

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // The repeat flag is wrong for the first press after a release that another window heard.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        self.0.extend(key(code).map(|key| DeviceEvent::Down(key.into())));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.0.extend(key(code).map(|key| DeviceEvent::Up(key.into())));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        // Windows reports AltGr, which types, as Control with Alt.
        let shortcut = mods.logo || (mods.ctrl && !mods.alt);
        if !shortcut && !character.is_control() && !FUNCTION_KEYS.contains(&character) {
            self.0.push(DeviceEvent::Typed(character));
        }
    }

    fn window_minimized_event(&mut self) {
        self.0.push(DeviceEvent::FocusLost);
    }

    // X11 reports a loss just before it gives the keyboard to a window that is under the pointer.
    fn window_restored_event(&mut self) {
        self.0.pop_if(|last| *last == DeviceEvent::FocusLost);
    }
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident=$ours:ident)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Space Enter Escape Tab Backspace Delete Insert
        Home End PageUp PageDown Comma Period Slash Semicolon Apostrophe Minus Equal
        LeftShift RightShift LeftControl RightControl LeftAlt RightAlt;
        Key0=Digit0 Key1=Digit1 Key2=Digit2 Key3=Digit3 Key4=Digit4
        Key5=Digit5 Key6=Digit6 Key7=Digit7 Key8=Digit8 Key9=Digit9 KpEnter=Enter
    }
}
