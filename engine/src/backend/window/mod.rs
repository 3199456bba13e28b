//! A window that shows a [`DrawList`](crate::draw::DrawList), and hears keys, mice, fingers and pads.
//!
//! ```no_run
//! use bb_engine::backend::window::{self, Config, Frame};
//! use bb_engine::draw::{Colour, Depth, DrawList, TextStyle};
//! use bb_engine::geom::ivec2;
//! use bb_engine::input::{DeviceEvent, Key};
//!
//! let view = ivec2(480, 270);
//! let mut list = DrawList::new(view, Default::default())?;
//! window::run(Config::new("Hello", view), move |frame: &mut Frame| {
//!     if frame.events.contains(&DeviceEvent::Down(Key::Escape.into())) {
//!         frame.quit();
//!     }
//!     list.begin(ivec2(0, 0), Colour::hex(0x203050));
//!     list.screen(Depth(0)).text("Hello", ivec2(8, 8), TextStyle::PLAIN);
//!     frame.show(&mut list);
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod config;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod error;
mod fit;
mod frame;
mod frames;
mod gpu;
mod inbox;
#[cfg(target_family = "wasm")]
mod page;
mod pages;

use std::any::Any;

pub use config::Config;
#[cfg(not(target_family = "wasm"))]
use desktop::{Host, open};
pub use error::WindowError;
pub use frame::{App, Frame};
#[cfg(target_family = "wasm")]
use page::{Host, open};

/// Opens a window, runs `app` in it until it quits or the window is closed, and gives `app` back.
///
/// Call it once in a process, from the main thread. In a browser it fills the page and never returns.
pub fn run<A: App>(config: Config, app: A) -> Result<A, WindowError> {
    let app: Box<dyn Any> = open(config, |config, host| frames::run(config, host, Box::new(app)))?;
    Ok(*app.downcast().expect("the window gives back the app that it was given"))
}
