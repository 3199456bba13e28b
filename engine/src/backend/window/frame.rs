//! What a program sees of the window, and does to it, in one frame.

use std::any::Any;

use image::RgbaImage;
use macroquad::miniquad::{RenderingBackend, window};

use super::Config;
use super::gpu::Gpu;
use crate::backend::report;
use crate::draw::DrawList;
use crate::input::DeviceEvent;

/// A program that runs in a window. Any `FnMut(&mut Frame)` is one.
pub trait App: Any {
    /// Called for each frame, about 60 times a second at most.
    fn frame(&mut self, frame: &mut Frame<'_>);
}

impl<F: FnMut(&mut Frame<'_>) + 'static> App for F {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        self(frame);
    }
}

/// One frame of a window.
pub struct Frame<'a> {
    /// The time since the last frame, for [`Clock::advance`](crate::time::Clock::advance).
    pub seconds: f64,
    /// What the keyboard did since the last frame, in order, and then what the pads did.
    pub events: &'a [DeviceEvent],
    pub(super) closing: bool,
    pub(super) fullscreen: &'a mut bool,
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
        *self.fullscreen
    }

    /// Covers the screen and hides the pointer, or goes back to a window. A browser does this itself.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        let changes = std::mem::replace(self.fullscreen, fullscreen) != fullscreen;
        if changes && cfg!(not(target_family = "wasm")) {
            window::set_fullscreen(fullscreen);
            window::show_mouse(!fullscreen);
        }
    }

    /// Gives the window the size at which one with this `config` would open.
    pub fn resize(&mut self, config: &Config) {
        let size = config.size(window::dpi_scale()).as_uvec2();
        window::set_window_size(size.x, size.y);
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
