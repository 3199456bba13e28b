//! The one loop that a game runs in: a stack of scenes, with menus, options, saves and hot reload.
//!
//! An [`App`] takes device events and time, and gives frames and sound. Only [`App::run`] needs a
//! window. [`Arcade`](crate::arcade::Arcade) is an app that is ready made for a `World`.
//!
//! ```
//! use bb_engine::app::{App, Context, Gameplay, Go, Menu, Scene};
//! use bb_engine::arcade::{self, prelude::*};
//! use bb_engine::{Timeline, files::Memory};
//!
//! struct Level(Timeline<World<()>>);
//!
//! impl Scene for Level {
//!     fn fills_view(&self) -> bool {
//!         true
//!     }
//!
//!     fn draw(&mut self, list: &mut DrawList, _: &Context) {
//!         list.begin(IVec2::ZERO, Colour::BLACK);
//!         list.boxes(self.0.state());
//!     }
//!
//!     fn gameplay(&mut self) -> Option<&mut dyn Gameplay> {
//!         Some(self)
//!     }
//! }
//!
//! impl Gameplay for Level {
//!     fn step(&mut self, input: TickInput, _: &mut Context) -> Go {
//!         self.0.step(input);
//!         Go::Stay
//!     }
//! }
//!
//! let level = || Level(Timeline::new(World::new((), TileMap::default(), 0)));
//! let title = Menu::title("Hello").row("Play", move |_| Go::open(level())).options().quit();
//! let mut app = App::new("Hello", Memory::default(), title).controls(arcade::controls());
//!
//! app.advance(1.0 / 60.0, &[DeviceEvent::Down(Key::Enter.into())]);
//! assert_eq!(app.top::<Level>().unwrap().0.state().tick(), Ticks(1));
//! app.handle(DeviceEvent::FocusLost);
//! assert!(app.top::<Menu>().is_some());
//! ```

mod bookmark;
mod clipboard;
mod context;
mod events;
mod failure;
mod frame;
mod hot_reload;
mod inspector;
mod notices;
#[cfg(feature = "netplay")]
mod online;
mod play;
mod rewinding;
mod scene;
mod screens;
mod setup;
mod stack;
mod transition;
#[cfg(feature = "window")]
mod window;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use self::bookmark::{Bookmark, Resuming};
pub use self::clipboard::Clipboard;
pub use self::context::Context;
pub use self::failure::Failure;
pub use self::hot_reload::HotReload;
pub use self::inspector::{inspect, inspect_with};
use self::play::Playback;
pub use self::scene::{Gameplay, Go, Music, PauseCause, Scene};
pub use self::screens::{Dialogue, Menu, Options, PressAnyKey, Rebinding};
pub(crate) use self::setup::USUAL_VIEW;
use self::stack::Stack;
pub use self::transition::Transition;
use crate::audio::Output;
use crate::draw::{DrawList, RgbaImage};
use crate::files::{Dropped, FileError};
use crate::input::Bindings;
use crate::store::Folders;
use crate::time::Clock;
use crate::ui::Interpreter;

/// A game from its first scene to its end. See [the module](self).
#[must_use]
pub struct App {
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "it is the window's"))]
    title: String,
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "it is the window's"))]
    icon: Option<RgbaImage>,
    context: Context,
    stack: Stack,
    list: DrawList,
    /// The scene whose own list has changed places with the app's, from a draw to the next call.
    lender: Option<usize>,
    /// Until the speakers take it.
    output: Option<Output>,
    /// Until it starts: the name of its saves, and where they are.
    folders: Option<(String, Option<Folders>)>,
    /// Files that were dropped while the view was being covered.
    dropped: Vec<Dropped>,
    has_started: bool,
    is_closed: bool,
    /// What the controls were last made from.
    bound: Option<Bindings>,
    interpreter: Interpreter,
    /// Whether menus are laid out for a finger. It does not change while one is down.
    is_roomy: bool,
    playback: Playback,
    /// The pace of the menus, which the game's speed does not change.
    clock: Clock,
    /// The seconds since the scenes were last suspended.
    unsaved_for: f64,
    quits: Arc<AtomicBool>,
}

impl App {
    /// What its scenes share. Until it has [started](Self::start), nothing has been read into its store.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The same, to change.
    pub fn context_mut(&mut self) -> &mut Context {
        self.start();
        &mut self.context
    }

    /// The scene on top, if it is an `S`.
    pub fn top<S: Scene>(&self) -> Option<&S> {
        (self.stack.scenes().next_back()? as &dyn Any).downcast_ref()
    }

    /// The highest scene that is an `S`.
    pub fn scene<S: Scene>(&self) -> Option<&S> {
        self.stack.scenes().rev().find_map(|scene| (scene as &dyn Any).downcast_ref())
    }

    /// The same, to change.
    pub fn scene_mut<S: Scene>(&mut self) -> Option<&mut S> {
        self.take_list_back();
        self.stack.find_mut()
    }

    /// Whether a transition is covering the view.
    pub fn is_changing(&self) -> bool {
        self.context.curtain.is_closing()
    }

    /// Whether the player has quit, or a scene has [failed](Context::fail).
    pub fn is_over(&self) -> bool {
        self.stack.has_ended || self.context.failure.is_some() || self.quits.load(Ordering::Relaxed)
    }

    /// The trouble that the player is being told of.
    pub fn notice(&self) -> Option<&str> {
        self.context.notices.current()
    }

    /// The faults found in sheets and sounds since the last call. `run` prints them.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        [self.list.sheets.take_errors(), self.context.audio.take_errors()].concat()
    }

    /// The mix of all that is played, to render in a test. It is given once, and `run` is then silent.
    pub fn take_output(&mut self) -> Option<Output> {
        self.output.take()
    }

    /// Closes every scene and saves. `run` does this after the last frame.
    pub fn close(&mut self) -> Result<(), Failure> {
        self.start();
        if !std::mem::replace(&mut self.is_closed, true) {
            self.stack.entries.iter_mut().rev().for_each(|entry| entry.close(&mut self.context));
        }
        self.stack.has_ended = true;
        self.context.store.save();
        self.pass_notices_on();
        self.context.failure.take().map_or(Ok(()), Err)
    }
}
