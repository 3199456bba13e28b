//! From miniquad's events to ours.

use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton};

use super::native::Native;
use crate::backend::window::inbox::Inbox;
use crate::geom::{Vec2, vec2};
use crate::input::{DeviceEvent, Mouse, TouchPhase};

pub(crate) struct Listener<'a> {
    pub inbox: &'a mut Inbox,
    pub native: &'a mut dyn Native,
    pub gained_focus: bool,
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // The repeat flag is wrong for the first press after a release that another window heard.
    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _repeat: bool) {
        self.native.key(self.inbox, code, mods, true);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.native.key(self.inbox, code, mods, false);
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        self.native.character(self.inbox, character, mods);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inbox.pointer(vec2(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.inbox.pointer(vec2(x, y));
        mouse(button).into_iter().for_each(|button| self.inbox.click(button, true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match mouse(button) {
            Some(button) => {
                self.inbox.pointer(vec2(x, y));
                self.inbox.click(button, false);
            }
            // This is how macroquad tells that the pointer has come back with nothing held.
            None => Mouse::ALL.iter().for_each(|&button| self.inbox.click(button, false)),
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.inbox.wheel(vec2(x, y) / notch());
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, finger: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Began,
            miniquad::TouchPhase::Moved => TouchPhase::Moved,
            miniquad::TouchPhase::Ended => TouchPhase::Ended,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancelled,
        };
        self.inbox.touch(finger, phase, vec2(x, y));
    }

    fn window_minimized_event(&mut self) {
        self.inbox.events.push(DeviceEvent::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.gained_focus = true;
        // X11 reports a loss just before it gives the keyboard to a window that is under the pointer.
        if cfg!(target_os = "linux") {
            self.inbox.events.pop_if(|last| *last == DeviceEvent::FocusLost);
        }
    }
}

fn mouse(button: MouseButton) -> Option<Mouse> {
    match button {
        MouseButton::Left => Some(Mouse::Left),
        MouseButton::Right => Some(Mouse::Right),
        MouseButton::Middle => Some(Mouse::Middle),
        MouseButton::Unknown => None,
    }
}

/// What miniquad reports for one notch rightward, and for one downward.
fn notch() -> Vec2 {
    if cfg!(windows) {
        vec2(120.0, -120.0)
    } else if cfg!(target_os = "macos") {
        vec2(-10.0, -10.0)
    } else if std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) {
        vec2(-1.0, -1.0)
    } else {
        vec2(10.0, -10.0)
    }
}
