//! The keyboard and the window's shape through miniquad: on Windows, macOS and Wayland.

use macroquad::miniquad::{KeyCode, KeyMods, window};

use super::native::{Native, is_paste, is_shortcut};
use crate::backend::window::Config;
use crate::backend::window::inbox::Inbox;
use crate::geom::{IVec2, Vec2, ivec2};
use crate::input::Key;

/// No title bar is taller, in points.
const TALLEST_TITLE_BAR: i32 = 64;

pub(crate) struct Portable {
    /// The key that has just gone down with no modifier, whose character is its label.
    plain: Option<Key>,
    /// The size of the inside when it is not full screen.
    windowed: IVec2,
    /// Where Windows had it then.
    #[cfg(windows)]
    position: (u32, u32),
    /// macOS counts this in a window's size, in points. It is measured at the first resize.
    title_bar: i32,
    /// The size that macOS was asked for in the last frame.
    asked: Option<IVec2>,
}

impl Portable {
    pub(crate) fn new(config: &Config) -> Self {
        let windowed = config.size(window::dpi_scale());
        let mut portable = Self {
            plain: None,
            windowed,
            #[cfg(windows)]
            position: (64, 64),
            title_bar: 0,
            asked: None,
        };
        // macOS opens it in points, and so has scaled it already.
        if !config.fullscreen && window::dpi_scale() > 1.0 && !cfg!(target_os = "macos") {
            portable.resize(windowed);
        }
        portable
    }
}

impl Native for Portable {
    fn begin_frame(&mut self, _: &mut Inbox) {
        if let Some(size) = self.asked.take() {
            let short = in_points(size - reported_size()).y;
            if self.title_bar == 0 && (1..=TALLEST_TITLE_BAR).contains(&short) {
                self.title_bar = short;
                self.resize(size);
            }
        }
    }

    fn key(&mut self, inbox: &mut Inbox, code: KeyCode, mods: KeyMods, down: bool) {
        let key = key(code);
        self.plain = key.filter(|_| down && mods == KeyMods::default());
        inbox.key(key, down);
        if down && key.is_some_and(|key| is_paste(inbox, key, mods)) {
            self.paste(inbox);
        }
    }

    fn copy(&mut self, text: &str) {
        window::clipboard_set(text);
    }

    fn paste(&mut self, inbox: &mut Inbox) {
        inbox.pasted(&window::clipboard_get().unwrap_or_default());
    }

    fn character(&mut self, inbox: &mut Inbox, character: char, mods: KeyMods) {
        if let Some(key) = self.plain.take() {
            inbox.label(key, character);
        }
        if !is_shortcut(mods) {
            inbox.typed(character);
        }
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        window::set_fullscreen(fullscreen);
        // On Windows miniquad leaves it as large as the screen, and in the corner.
        if fullscreen {
            self.windowed = reported_size();
            #[cfg(windows)]
            {
                self.position = window::get_window_position();
            }
        } else if cfg!(windows) {
            self.resize(self.windowed);
            #[cfg(windows)]
            window::set_window_position(self.position.0, self.position.1);
        }
    }

    fn resize(&mut self, mut size: IVec2) {
        if cfg!(target_os = "macos") {
            self.asked = Some(size);
            size = in_points(size) + ivec2(0, self.title_bar);
        }
        window::set_window_size(size.x as u32, size.y as u32);
    }

    fn refresh_rate(&mut self) -> Option<f64> {
        None
    }
}

fn in_points(pixels: IVec2) -> IVec2 {
    (pixels.as_vec2() / window::dpi_scale()).round().as_ivec2()
}

/// macroquad's own figures are divided by the DPI scale.
fn reported_size() -> IVec2 {
    Vec2::from(window::screen_size()).as_ivec2()
}

/// The size of the inside of a window that shows a view of this size.
pub(crate) fn physical_size(view: IVec2) -> IVec2 {
    let size = reported_size();
    if cfg!(windows) { untruncated(size, view, window::dpi_scale()) } else { size }
}

/// On Windows miniquad divides the size by the DPI scale and multiplies it again, truncating twice.
/// Where a multiple of the view would be reported so, that is what the size is taken to be.
fn untruncated(reported: IVec2, view: IVec2, dpi_scale: f32) -> IVec2 {
    let multiple = (reported + view - 1) / view * view;
    let truncated = ((multiple.as_vec2() / dpi_scale).trunc() * dpi_scale).as_ivec2();
    IVec2::select(truncated.cmple(reported), multiple, reported)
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
        LeftShift RightShift LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper
        LeftBracket RightBracket Backslash CapsLock ScrollLock NumLock PrintScreen Pause Menu;
        Key0=Digit0 Key1=Digit1 Key2=Digit2 Key3=Digit3 Key4=Digit4
        Key5=Digit5 Key6=Digit6 Key7=Digit7 Key8=Digit8 Key9=Digit9
        Kp0=Keypad0 Kp1=Keypad1 Kp2=Keypad2 Kp3=Keypad3 Kp4=Keypad4
        Kp5=Keypad5 Kp6=Keypad6 Kp7=Keypad7 Kp8=Keypad8 Kp9=Keypad9
        KpDecimal=KeypadDecimal KpDivide=KeypadDivide KpMultiply=KeypadMultiply
        KpSubtract=KeypadSubtract KpAdd=KeypadAdd KpEqual=KeypadEqual KpEnter=Enter
        GraveAccent=Grave World1=IntlBackslash World2=IntlBackslash
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_windows_truncates_at_175_percent_keeps_its_scale() {
        let view = ivec2(480, 270);
        assert_eq!(untruncated(ivec2(959, 539), view, 1.75), ivec2(960, 540));
        assert_eq!(untruncated(ivec2(957, 600), view, 1.75), ivec2(957, 600));
        assert_eq!(untruncated(ivec2(959, 540), view, 1.0), ivec2(959, 540));
    }
}
