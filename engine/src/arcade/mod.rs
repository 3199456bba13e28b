//! The short way from a [`World`] to a game in a window.
//!
//! An [`Arcade`] is an [`App`] that is ready made for one world: a camera, effects, a title, an
//! ending and a restart, and for a line each menus, music, saves, rewind and recording. A game that
//! outgrows it writes [scenes](crate::app::Scene) of its own, and keeps all the rest.

mod any_world;
mod buttons;
mod camera;
mod cards;
mod effect;
mod jumper;
mod lineage;
mod looks;
mod map_art;
mod menus;
#[cfg(feature = "netplay")]
mod online;
#[cfg(feature = "netplay")]
mod online_round;
mod recording;
mod resume;
mod round;
mod setup;
#[cfg(feature = "netplay")]
mod shared;
mod view;

pub use buttons::{DOWN, FIRE, JUMP, LEFT, MOVE, REWIND, RIGHT, UP, controls};
pub use effect::{Effect, Score};
pub use jumper::Jumper;

use self::round::Round;
use crate::app::App;
pub use crate::app::Failure;
use crate::audio::Output;
use crate::draw::DrawList;
use crate::files::FileError;
use crate::input::{DeviceEvent, Replay};
use crate::world::{Game, World};

/// The [`prelude`](crate::prelude), with what a game in an [`Arcade`] needs to be seen and heard.
pub mod prelude {
    pub use super::{Arcade, Effect, Failure, Jumper, Score};
    pub use super::{DOWN, FIRE, JUMP, LEFT, MOVE, RIGHT, UP};
    pub use crate::draw::{Align, Blend, Depth, DrawList, Pose, TextStyle};
    pub use crate::files::Folder;
    pub use crate::input::{Controls, DeviceEvent, Key, Pad, Source};
    #[cfg(feature = "netplay")]
    pub use crate::netplay::Netplay;
    pub use crate::prelude::*;
    pub use crate::store::Save;
}

/// Runs a world as a game.
///
/// The world waits behind a title card for any key, and runs until it emits [`Effect::Win`] or
/// [`Effect::Lose`]. Enter then starts it again. Only `run` needs a display: a test can call
/// [`handle`](Self::handle), [`tick`](Self::tick) and [`draw`](Self::draw) itself.
///
/// ```
/// use bb_engine::arcade::prelude::*;
///
/// let mut world = World::new(Score(0), TileMap::default(), 0);
/// world.spawn_with(Sprite::new("bell", Rect::new(8, 8, 8, 8)), |_, world| {
///     if world.input().pressed(FIRE) {
///         world.emit(Effect::Win("Ding!"));
///     }
/// });
/// let mut arcade = Arcade::plain("Bell", world);
/// arcade.handle(DeviceEvent::Down(Key::X.into()));
/// arcade.tick();
/// assert_eq!(arcade.ending(), Some(Effect::Win("Ding!")));
/// assert_eq!(arcade.draw().to_image().dimensions(), (320, 180));
/// ```
#[must_use]
pub struct Arcade<G: Game<Event = Effect>> {
    /// Its first scene is the [`Round`], which is never closed.
    app: App,
    game: std::marker::PhantomData<G>,
}

impl<G: Game<Event = Effect>> Arcade<G> {
    /// The world as it is now. Over a network, that is as far as it is confirmed.
    pub fn world(&self) -> &World<G> {
        self.round().timeline.state().get()
    }

    /// The [`Effect::Win`] or [`Effect::Lose`] that has ended this round, if one has.
    pub fn ending(&self) -> Option<Effect> {
        self.round().ending.map(|ending| ending.0)
    }

    /// The input of this round so far.
    pub fn replay(&self) -> &Replay {
        self.round().timeline.replay()
    }

    /// Takes in one event of a device.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.app.handle(event);
    }

    /// Steps the world, unless a card or a menu is up, and carries out the effects that it emits.
    pub fn tick(&mut self) {
        self.app.tick();
    }

    /// Draws a frame, for a window to show or for [`DrawList::to_image`].
    pub fn draw(&mut self) -> &mut DrawList {
        self.app.draw()
    }

    /// The faults found in sheets and sounds since the last call. `run` prints them.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        self.app.take_errors()
    }

    /// The mix of all that is played, to render in a test. It is given once, and `run` is then silent.
    pub fn take_output(&mut self) -> Option<Output> {
        self.app.take_output()
    }

    /// The app that it is, for its store, its scenes, or to [`close`](App::close) it in a test.
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    /// Opens a window and plays until the player quits. F11 fills the screen. Without
    /// [`menus`](Self::menus), Escape quits.
    ///
    /// Call it once in a process, from the main thread. In a browser it fills the page for good.
    #[cfg(feature = "window")]
    pub fn run(mut self) -> Result<(), Failure> {
        if self.round().view.is_plain {
            self.app.take_output();
        }
        if self.round().has_menus || cfg!(target_family = "wasm") {
            return self.app.run();
        }
        self.app.run_until(|event| *event == DeviceEvent::Down(crate::input::Key::Escape.into()))
    }

    fn round(&self) -> &Round {
        self.app.scene().expect("the round is never closed")
    }

    fn round_mut(&mut self) -> &mut Round {
        self.app.scene_mut().expect("the round is never closed")
    }

    fn with_round(mut self, change: impl FnOnce(&mut Round)) -> Self {
        change(self.round_mut());
        self
    }
}
