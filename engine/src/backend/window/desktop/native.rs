//! What differs between window systems.

use macroquad::miniquad::{KeyCode, KeyMods};

use crate::backend::window::inbox::Inbox;
use crate::geom::IVec2;
use crate::input::Key;

/// The keyboard, the clipboard and the window's shape.
pub(crate) trait Native {
    /// Called before a frame's events.
    fn begin_frame(&mut self, inbox: &mut Inbox);
    /// Called after them.
    fn end_frame(&mut self, _: &mut Inbox) {}
    /// miniquad has heard a key.
    fn key(&mut self, inbox: &mut Inbox, code: KeyCode, mods: KeyMods, down: bool);
    /// miniquad has heard a character.
    fn character(&mut self, inbox: &mut Inbox, character: char, mods: KeyMods);
    fn copy(&mut self, text: &str);
    fn paste(&mut self, inbox: &mut Inbox);
    fn set_fullscreen(&mut self, fullscreen: bool);
    /// Sets the size of the inside, in physical pixels.
    fn resize(&mut self, size: IVec2);
    /// Of the fastest display, in hertz, where the system tells.
    fn refresh_rate(&mut self) -> Option<f64>;
}

/// Whether a key makes a shortcut and so types nothing. Windows reports AltGr as Control with Alt.
pub(crate) fn is_shortcut(mods: KeyMods) -> bool {
    mods.logo || (mods.ctrl && !mods.alt)
}

/// Whether a press of this key asks to paste.
pub(crate) fn is_paste(inbox: &Inbox, key: Key, mods: KeyMods) -> bool {
    (is_shortcut(mods) && inbox.is_v(key)) || (mods.shift && key == Key::Insert)
}
