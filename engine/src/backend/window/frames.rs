//! The loop of an open window.

use macroquad::input::{self, utils as subscriber};
use macroquad::miniquad::{RenderingBackend, window};

use super::gpu::Gpu;
use super::keys::Listener;
use super::{App, Config, Frame, Pace, WindowError};
use crate::geom::{IVec2, Vec2};

pub(super) async fn run_frames(
    config: Config,
    mut app: Box<dyn App>,
) -> Result<Box<dyn App>, WindowError> {
    input::prevent_quit();
    let keyboard = subscriber::register_input_subscriber();
    let mut gpu = with_context(Gpu::new)?;
    let mut fullscreen = config.fullscreen;
    if fullscreen {
        window::show_mouse(false);
    } else if physical_size() == config.size(1.0) && window::dpi_scale() > 1.0 {
        // X11 takes the size in physical pixels, where other systems scale it.
        let size = config.size(window::dpi_scale()).as_uvec2();
        window::set_window_size(size.x, size.y);
    }
    #[cfg(feature = "gamepad")]
    let mut pads = crate::backend::gamepad::Gamepads::open();
    let (mut events, mut pace, mut seconds) = (Vec::new(), Pace::new(), 0.0);
    loop {
        events.clear();
        subscriber::repeat_all_miniquad_input(&mut Listener(&mut events), keyboard);
        #[cfg(feature = "gamepad")]
        pads.poll(|event| events.push(event));
        let closing = input::is_quit_requested();
        let last = with_context(|context| {
            let (events, fullscreen) = (&events[..], &mut fullscreen);
            let mut frame = Frame { seconds, events, closing, fullscreen, gpu: &mut gpu, context };
            app.frame(&mut frame);
            frame.gpu.canvas.present(frame.context, physical_size());
            frame.closing
        });
        if last {
            return Ok(app);
        }
        macroquad::window::next_frame().await;
        seconds = pace.wait();
    }
}

/// macroquad's own figures are divided by the DPI scale.
fn physical_size() -> IVec2 {
    Vec2::from(window::screen_size()).as_ivec2()
}

fn with_context<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this runs inside macroquad's frame, on its thread, and is never nested. The reference
    // cannot outlive `work`, so it is gone before macroquad uses the context again.
    #[expect(unsafe_code, reason = "macroquad has no safe way to its context")]
    let internals = unsafe { macroquad::window::get_internal_gl() };
    work(internals.quad_context)
}
