//! Opens a window on a desktop, and explains a failure to.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::{env, thread};

use macroquad::miniquad::conf::LinuxBackend;

use super::Host;
use super::portable::Portable;
use crate::backend::window::{Config, WindowError};

/// Runs `frames` in a new window.
pub(crate) fn open<T: 'static, F: Future<Output = Result<T, WindowError>>>(
    config: Config,
    frames: impl FnOnce(Config, Host) -> F + 'static,
) -> Result<T, WindowError> {
    let mut conf = config.to_miniquad();
    conf.platform.linux_backend = linux_backend()?;
    #[cfg(target_os = "linux")]
    let x11 = super::x11::Watch::start(&mut conf);
    #[cfg(windows)]
    close_own_console();
    let (sender, outcome) = mpsc::channel();
    let opening = Arc::new(AtomicBool::new(true));
    hush_panics_while(opening.clone());

    let opened = opening.clone();
    let frames = async move {
        opened.store(false, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        let native = x11
            .and_then(|watch| watch.find(&config))
            .unwrap_or_else(|| Box::new(Portable::new(&config)));
        #[cfg(not(target_os = "linux"))]
        let native = Box::new(Portable::new(&config));
        let host = Host::new(native);
        // The receiver is gone only where the window outlives the call that opened it.
        let _ = sender.send(frames(config, host).await);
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

/// Windows gives a console to a program that is started by a double click. One that a shell shares stays.
#[cfg(windows)]
#[expect(unsafe_code, reason = "calls to Windows")]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list is as long as it is said to be, and `FreeConsole` takes nothing.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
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
