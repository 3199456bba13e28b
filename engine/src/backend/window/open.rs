//! Opens the window and runs its frames.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::{env, thread};

use macroquad::input::{self, utils as subscriber};
use macroquad::miniquad::conf::LinuxBackend;
use macroquad::miniquad::{RenderingBackend, window};

use super::gpu::Gpu;
use super::keys::Listener;
use super::pace::Pace;
use super::{App, Config, Frame};
use crate::geom::{IVec2, Vec2};

/// Why there is no window.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WindowError {
    /// There is no display to open it on.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// There is a display, but no OpenGL that will do. The text is the library's.
    #[error("cannot open a window: OpenGL did not start; is a graphics driver installed? ({0})")]
    NoGraphics(String),
    /// The window library keeps its state in globals, and cannot start twice.
    #[error("cannot open a window: this process has had one already")]
    SecondWindow,
}

/// Opens a window, runs `app` in it until it quits or the window is closed, and gives `app` back.
///
/// Call it once in a process, from the main thread.
pub fn run<A: App>(config: Config, app: A) -> Result<A, WindowError> {
    let conf = config.to_miniquad(linux_backend()?);
    let (sender, outcome) = mpsc::channel();
    let opening = Arc::new(AtomicBool::new(true));
    hush_panics_while(opening.clone());

    let opened = opening.clone();
    let frames = async move {
        opened.store(false, Ordering::Relaxed);
        // The receiver is gone only where the window outlives the call that opened it.
        let _ = sender.send(run_frames(config, app).await);
    };
    let ended =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, frames)));
    match (ended, opening.swap(false, Ordering::Relaxed)) {
        (Ok(()), _) => outcome.try_recv().unwrap_or_else(|_| Err(unreachable_display())),
        (Err(panic), false) => panic::resume_unwind(panic),
        (Err(panic), true) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            Err(explain(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default()))
        }
    }
}

/// Wayland is used only where there is no X server, not even XWayland.
fn linux_backend() -> Result<LinuxBackend, WindowError> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") {
        Ok(LinuxBackend::X11Only)
    } else if is_set("WAYLAND_DISPLAY") {
        Ok(LinuxBackend::WaylandOnly)
    } else {
        Err(WindowError::NoDisplay("there is no display (DISPLAY is not set)".into()))
    }
}

/// miniquad has no way but a panic to say that it could not start. Other threads' panics, and this
/// one's once the flag is down, go to the hook that was there before.
fn hush_panics_while(opening: Arc<AtomicBool>) {
    let (usual, opener) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if !(opening.load(Ordering::Relaxed) && thread::current().id() == opener) {
            usual(panic);
        }
    }));
}

fn explain(panic: &str) -> WindowError {
    if panic.contains("XOpenDisplay") || panic.contains("Wayland backend") {
        unreachable_display()
    } else if panic.contains("X11 backend") {
        WindowError::NoDisplay("the libraries libX11, libXi and libxkbcommon are needed".into())
    } else if panic.contains("already set") {
        WindowError::SecondWindow
    } else if panic.contains("unwrap()") {
        WindowError::NoGraphics("neither GLX nor EGL gave a context".into())
    } else {
        WindowError::NoGraphics(panic.into())
    }
}

fn unreachable_display() -> WindowError {
    let names = ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().filter_map(|name| env::var(name).ok());
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    WindowError::NoDisplay(format!("the display {} does not answer", crate::names::quoted(&name)))
}

async fn run_frames<A: App>(config: Config, mut app: A) -> Result<A, WindowError> {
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
