//! A browser's page as the window.

use macroquad::miniquad::window;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::fit::Fit;
use super::inbox::Inbox;
use super::{Config, WindowError};
use crate::backend::web::gamepad::Gamepads;
use crate::backend::web::{self, announced_list, page};
use crate::geom::{IVec2, Vec2};
use crate::input::{DeviceEvent, Key, Mouse, Pad, TouchPhase};

/// Runs `frames` over the whole page, until they end or the page is closed. It never returns.
pub(super) fn open<T, F: Future<Output = Result<T, WindowError>>>(
    config: Config,
    frames: impl FnOnce(Config, Host) -> F + 'static,
) -> Result<T, WindowError> {
    let config = Config { fullscreen: false, ..config };
    let (title, view) = (config.title.clone(), config.view);
    macroquad::Window::from_config(config.to_miniquad(), async {
        let host = Host { pads: Gamepads::open(), time: page::frame_time(), buttons: Vec::new() };
        if let Err(why) = frames(config, host).await {
            panic!("{why}");
        }
        // macroquad cannot end in a page, so the last frame is followed by black ones.
        std::future::pending().await
    });
    web::hand_over(&title, view)
}

/// What `web/input.js` queues. Places are in the canvas's pixels.
#[derive(Deserialize)]
enum Heard {
    Key(String, bool),
    Label(String, char),
    Typed(String),
    Pasted(String),
    Pointer(Vec2),
    Click(Mouse, bool),
    Wheel(Vec2),
    Touch(u32, TouchPhase, Vec2),
    FocusLost,
}

pub(super) struct Host {
    pads: Gamepads,
    /// Of the last frame, in milliseconds.
    time: f64,
    /// The touch controls that the page has been told of.
    buttons: Vec<(Pad, String)>,
}

impl Host {
    pub fn poll(&mut self, inbox: &mut Inbox) {
        for heard in announced_list(page::input_events()) {
            match heard {
                Heard::Key(name, down) => inbox.key(key_named(&name), down),
                Heard::Label(name, typed) => {
                    key_named(&name).into_iter().for_each(|key| inbox.label(key, typed))
                }
                Heard::Typed(text) => text.chars().for_each(|character| inbox.typed(character)),
                Heard::Pasted(text) => inbox.pasted(&text),
                Heard::Pointer(at) => inbox.pointer(at),
                Heard::Click(button, down) => inbox.click(button, down),
                Heard::Wheel(notches) => inbox.wheel(notches),
                Heard::Touch(finger, phase, at) => inbox.touch(finger.into(), phase, at),
                Heard::FocusLost => inbox.events.push(DeviceEvent::FocusLost),
            }
        }
        inbox.dropped = web::dropped::take();
        self.pads.poll(|event| inbox.events.push(event));
    }

    /// The seconds since the last frame. The browser sets the pace, and its timestamp for the frame
    /// is as even as the display, where the time of this call is not.
    pub fn wait(&mut self) -> f64 {
        let now = page::frame_time();
        (now - std::mem::replace(&mut self.time, now)) / 1000.0
    }

    /// A phone's pixels are too small for an uneven scale to show, and its screen too small to waste.
    pub fn fit(&self, view: IVec2) -> Fit {
        Fit::new(view, Vec2::from(window::screen_size()).as_ivec2(), !page::is_touch_screen())
    }

    pub fn has_new_context(&self) -> bool {
        page::take_new_context()
    }

    pub fn set_fullscreen(&mut self, _: bool) {}

    pub fn resize(&mut self, _: IVec2) {}

    pub fn show_keyboard(&mut self, shown: bool) {
        page::show_keyboard(shown);
    }

    pub fn copy(&mut self, text: &str) {
        page::copy(text.as_ptr(), text.len());
    }

    pub fn paste(&mut self) {
        page::paste();
    }

    pub fn show_touch_controls(&mut self, buttons: &[(Pad, &str)]) {
        if !self.buttons.iter().map(|(pad, label)| (*pad, &**label)).eq(buttons.iter().copied()) {
            self.buttons = buttons.iter().map(|&(pad, label)| (pad, label.into())).collect();
            let json = serde_json::to_string(buttons).expect("names and text are JSON");
            page::show_touch_controls(json.as_ptr(), json.len());
        }
    }
}

fn key_named(name: &str) -> Option<Key> {
    Key::deserialize(StrDeserializer::<Error>::new(name)).ok()
}
