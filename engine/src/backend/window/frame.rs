//! What a program sees of the window, and does to it, in one frame.

use std::any::Any;
use std::mem::replace;

use image::RgbaImage;
use macroquad::miniquad::{RenderingBackend, window};

use super::gpu::Gpu;
use super::{Config, Host};
use crate::backend::report;
use crate::draw::DrawList;
use crate::files::Dropped;
use crate::input::{DeviceEvent, Pad};

/// A program that runs in a window. Any `FnMut(&mut Frame)` is one.
pub trait App: Any {
    /// Called for each frame, as often as the display refreshes.
    fn frame(&mut self, frame: &mut Frame<'_>);
}

impl<F: FnMut(&mut Frame<'_>) + 'static> App for F {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        self(frame);
    }
}

/// What the program last asked for, so that it can ask in each frame at no cost.
pub(super) struct Asked {
    fullscreen: bool,
    pointer: bool,
    keyboard: bool,
}

impl Asked {
    pub(crate) fn at_first(config: &Config) -> Self {
        Self { fullscreen: config.fullscreen, pointer: true, keyboard: false }
    }
}

/// One frame of a window.
pub struct Frame<'a> {
    /// The time since the last frame, for [`Clock::advance`](crate::time::Clock::advance).
    pub seconds: f64,
    /// What the keyboard, the mouse and fingers did since the last frame, in order, and then what the pads did.
    pub events: &'a [DeviceEvent],
    /// The files and folders that have been dropped on the window since the last frame.
    pub dropped: &'a [Dropped],
    pub(super) closing: bool,
    pub(super) asked: &'a mut Asked,
    pub(super) host: &'a mut Host,
    pub(super) gpu: &'a mut Gpu,
    pub(super) context: &'a mut dyn RenderingBackend,
}

impl Frame<'_> {
    /// Draws a list, which stays on show until the next one. Problems with its sheets that have not
    /// been taken are [reported](report).
    pub fn show(&mut self, list: &mut DrawList) {
        list.sheets.take_errors().iter().for_each(report);
        self.gpu.draw(self.context, list);
    }

    /// Does the first half of [`Self::show`]: it copies a list's pixels and quads to the GPU, and
    /// draws nothing. Use it behind a loading screen, or to measure the CPU's share of a frame.
    pub fn upload(&mut self, list: &mut DrawList) {
        self.gpu.upload(self.context, list);
    }

    /// Whether this is the last frame, because the window was closed or [`Self::quit`] was called.
    ///
    /// Save here what must not be lost: macOS ends the process when the window closes. A page that is
    /// hidden or closed is not told so, but gets one more frame, with [`DeviceEvent::FocusLost`].
    pub fn is_last(&self) -> bool {
        self.closing
    }

    /// Closes the window after this frame.
    pub fn quit(&mut self) {
        self.closing = true;
    }

    /// Whether the window was last asked to cover the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.asked.fullscreen
    }

    /// Covers the screen, or goes back to a window of the size that it had. A browser does this itself.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if replace(&mut self.asked.fullscreen, fullscreen) != fullscreen {
            self.host.set_fullscreen(fullscreen);
        }
    }

    /// Gives the window the size at which one with this `config` would open.
    pub fn resize(&mut self, config: &Config) {
        self.host.resize(config.size(window::dpi_scale()));
    }

    /// Shows the mouse's pointer over the window, as at first, or hides it.
    pub fn show_pointer(&mut self, shown: bool) {
        if replace(&mut self.asked.pointer, shown) != shown {
            window::show_mouse(shown);
        }
    }

    /// Says whether a text field has the keyboard. While one does, a phone shows its on-screen
    /// keyboard, and the input method is on in Windows and in browsers. They send
    /// [`DeviceEvent::Typed`], Backspace and Enter.
    pub fn show_keyboard(&mut self, shown: bool) {
        if replace(&mut self.asked.keyboard, shown) != shown {
            self.host.show_keyboard(shown);
        }
    }

    /// Puts text on the clipboard. A browser that forbids this shows the text for the player to copy.
    pub fn copy(&mut self, text: &str) {
        self.host.copy(text);
    }

    /// Has the clipboard's text come as [`DeviceEvent::Typed`] in a later frame, as Ctrl+V does.
    pub fn paste(&mut self) {
        self.host.paste();
    }

    /// On a touch screen, shows a stick, these labelled buttons, and a pause button that is
    /// [`Pad::Start`]. The first button lies nearest the thumb. They report as the pad
    /// [`PadId::TOUCH`](crate::input::PadId::TOUCH), and a finger on them is no [`DeviceEvent::Touch`].
    ///
    /// Call it in each frame. An empty list hides them and lets go of what they held. A desktop has none.
    pub fn show_touch_controls(&mut self, buttons: &[(Pad, &str)]) {
        self.host.show_touch_controls(buttons);
    }

    /// Reads back from the GPU the list that is on show, at the size of its view.
    pub fn screenshot(&mut self) -> RgbaImage {
        self.gpu.canvas.read(self.context)
    }

    /// How many draw calls the list last shown or uploaded takes. Scaling it to the window takes one more.
    pub fn draw_calls(&self) -> usize {
        self.gpu.draw_calls()
    }
}
