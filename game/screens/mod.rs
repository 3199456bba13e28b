//! The game from its title to its credits.
//!
//! A [`Session`] takes key presses and time, and gives frames. It knows no window: [`open`] puts it in one.

mod attempt;
mod commands;
mod context;
mod diorama;
mod notices;
mod pages;
mod paint;
mod run;
mod session;
mod watch;
mod wipe;
mod workshop;

use bb_engine::audio::Audio;
use bb_engine::backend::speakers::Speakers;
use bb_engine::backend::window::{self, Config, WindowError};
use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::prelude::*;

pub use self::pages::Screen;
pub use self::run::Run;
pub use self::session::{Programme, Session};
use crate::assets::Assets;
use crate::store::{Folders, Store};
use crate::view;

/// A browser has its own window, no folders, and nothing to quit to.
const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Why a session could not be played to its end.
#[derive(Debug)]
pub enum Failure {
    /// There is no window to play in.
    Window(WindowError),
    /// A file could not be read or written.
    File(bb_engine::files::FileError),
}

/// Opens the window and plays until the player quits or the programme is over.
pub fn open(programme: Programme) -> Result<(), Failure> {
    let (audio, output) = Audio::new(Assets);
    let store = Store::open(Folders::find());
    let (scale, fullscreen) = (store.settings.scale, store.settings.fullscreen);
    let mut session = Session::new(programme, store, audio).map_err(Failure::File)?;
    let usual = Config::new("Hero of Bubble Falls", view::SIZE);
    let mut config = Config { icon: icon(), scale, fullscreen, ..usual };
    let (failed, failure) = std::sync::mpsc::channel();
    let (mut output, mut speakers) = (Some(output), None);
    window::run(config.clone(), move |frame: &mut window::Frame<'_>| {
        // Opened with the window, so that a run with no display says nothing about sound.
        if let Some(output) = output.take() {
            speakers.replace(Speakers::open(output));
        }
        let mut done = session.advance(frame.seconds, frame.events);
        if done.is_err() || session.is_over() {
            frame.quit();
        }
        if frame.is_last() {
            done = done.and(session.close());
        }
        if let Err(error) = done {
            failed.send(error).expect("the failure is read after the window closes");
        }
        let settings = &session.store().settings;
        frame.set_fullscreen(settings.fullscreen);
        if !settings.fullscreen && config.scale != settings.scale {
            config.scale = settings.scale;
            frame.resize(&config);
        }
        frame.show(session.draw());
    })
    .map(drop)
    .map_err(Failure::Window)?;
    failure.try_recv().map_or(Ok(()), |error| Err(Failure::File(error)))
}

fn icon() -> Option<bb_engine::draw::RgbaImage> {
    let mut list: DrawList = view::draw_list();
    let sheet = list.sheets.get("icon");
    let picture = list.sheets.frame(sheet, 0).anchored(IVec2::ZERO);
    list.resize(picture.size()).ok()?;
    list.begin(IVec2::ZERO, Colour::CLEAR);
    list.screen(Depth(0)).picture(picture, IVec2::ZERO);
    Some(list.to_image())
}
