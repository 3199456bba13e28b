//! A browser's page as the window.

use super::frames::run_frames;
use super::{App, Config, WindowError};
use crate::backend::{Stopwatch, web};

/// Runs `app` over the whole page, until it quits or the page is closed. It never returns.
pub(super) fn open(config: Config, app: Box<dyn App>) -> Result<Box<dyn App>, WindowError> {
    let config = Config { fullscreen: false, ..config };
    let (title, conf) = (config.title.clone(), config.to_miniquad(Default::default()));
    macroquad::Window::from_config(conf, async {
        if let Err(why) = run_frames(config, app).await {
            panic!("{why}");
        }
        // macroquad cannot end in a page, so the last frame is followed by black ones.
        std::future::pending().await
    });
    web::hand_over(&title)
}

/// The browser sets the pace, so this only measures it.
pub(super) struct Pace(Stopwatch);

impl Pace {
    pub fn new() -> Self {
        Self(Stopwatch::start())
    }

    /// The seconds since the last frame.
    pub fn wait(&mut self) -> f64 {
        std::mem::replace(&mut self.0, Stopwatch::start()).seconds()
    }
}
