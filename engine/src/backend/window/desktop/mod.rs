//! A window on Linux, Windows or macOS.

mod drops;
mod listener;
mod native;
mod open;
mod pace;
mod portable;
#[cfg(target_os = "linux")]
mod x11;

use macroquad::input::{self, utils as subscriber};
use macroquad::miniquad::window;

use self::drops::Drops;
use self::listener::Listener;
use self::native::Native;
pub(super) use self::open::open;
use self::pace::Pace;
use super::fit::Fit;
use super::inbox::Inbox;
use crate::files::Dropped;
use crate::geom::IVec2;
use crate::input::Pad;

pub(crate) struct Host {
    native: Box<dyn Native>,
    /// macroquad's subscribers have every event in order. Its key states lose some.
    subscriber: usize,
    #[cfg(feature = "gamepad")]
    pads: crate::backend::gamepad::Gamepads,
    pace: Pace,
    wants_paste: bool,
    drops: Drops,
}

impl Host {
    fn new(mut native: Box<dyn Native>) -> Self {
        input::simulate_mouse_with_touch(false);
        // It would open over the keys of play.
        window::set_ime_enabled(false);
        Self {
            pace: Pace::new(native.refresh_rate()),
            native,
            wants_paste: false,
            drops: Drops::default(),
            subscriber: subscriber::register_input_subscriber(),
            #[cfg(feature = "gamepad")]
            pads: crate::backend::gamepad::Gamepads::open(),
        }
    }

    pub(super) fn poll(&mut self, inbox: &mut Inbox) {
        self.native.begin_frame(inbox);
        let mut listener = Listener { inbox, native: &mut *self.native, gained_focus: false };
        subscriber::repeat_all_miniquad_input(&mut listener, self.subscriber);
        // A player who has been away may have changed the display.
        if listener.gained_focus {
            self.pace.set_refresh_rate(self.native.refresh_rate());
        }
        self.native.end_frame(inbox);
        if std::mem::take(&mut self.wants_paste) {
            self.native.paste(inbox);
        }
        inbox.dropped.extend(self.drops.take().into_iter().map(Dropped::on_disk));
        #[cfg(feature = "gamepad")]
        self.pads.poll(|event| inbox.events.push(event));
    }

    /// Sleeps until a frame may start, and returns the seconds since the last one did.
    pub(super) fn wait(&mut self) -> f64 {
        self.pace.wait()
    }

    pub(super) fn fit(&self, view: IVec2) -> Fit {
        Fit::new(view, portable::physical_size(view), true)
    }

    pub(super) fn has_new_context(&self) -> bool {
        false
    }

    pub(super) fn set_fullscreen(&mut self, fullscreen: bool) {
        self.native.set_fullscreen(fullscreen);
    }

    pub(super) fn resize(&mut self, size: IVec2) {
        self.native.resize(size);
    }

    pub(super) fn show_keyboard(&mut self, shown: bool) {
        window::set_ime_enabled(shown);
    }

    pub(super) fn copy(&mut self, text: &str) {
        self.native.copy(text);
    }

    pub(super) fn paste(&mut self) {
        self.wants_paste = true;
    }

    pub(super) fn show_touch_controls(&mut self, _: &[(Pad, &str)]) {}
}
