//! Making an arcade, and choosing how it is played.

use std::fmt::Display;
use std::path::Path;

use super::any_world::AnyWorld;
use super::round::Round;
use super::{Arcade, Effect, Failure, REWIND, buttons};
use crate::app::{App, Context, Go, Menu};
use crate::files::{Files, Memory};
use crate::input::{Controls, DeviceEvent, Key, Mouse, Pad};
use crate::store::Store;
use crate::tiled::Map;
use crate::time::Ticks;
use crate::world::{Game, World};

impl<G: Game<Event = Effect>> Arcade<G> {
    /// A game whose `files` hold `sheets/`, `sounds/` and `music/`.
    pub fn new(title: &str, files: impl Files + Clone + 'static, world: World<G>) -> Self {
        let app = App::new(title, files, Round::new(title, AnyWorld::new(world)))
            .controls(buttons::controls());
        Self { app, game: Default::default() }
    }

    /// A game with no files yet. Its sprites are coloured boxes, and it is silent.
    pub fn plain(title: &str, world: World<G>) -> Self {
        Self::new(title, Memory::default(), world).with_round(|round| round.view.is_plain = true)
    }

    /// A game in the world that `populate` makes of a map, which is drawn as by [`Self::map`].
    ///
    /// Under hot reload the world is made again when the map is saved, and the sprite that the camera
    /// [follows](Self::follow) keeps its place.
    pub fn from_map(
        title: &str,
        files: impl Files + Clone + 'static,
        file: impl AsRef<Path>,
        populate: impl Fn(&Map) -> Result<World<G>, Failure> + 'static,
    ) -> Result<Self, Failure> {
        let (map, file) = (Map::load(&files, &file)?, file.as_ref().to_owned());
        let arcade = Self::new(title, files, populate(&map)?).map(&map)?;
        Ok(arcade.on_reload(move |files| populate(&Map::load(files, &file)?)))
    }

    /// Sets anything of the [`App`]'s, as in `.configure(|app| app.players(2).theme(THEME))`.
    pub fn configure(self, change: impl FnOnce(App) -> App) -> Self {
        Self { app: change(self.app), ..self }
    }

    /// Sets the text under the title, which says how to play.
    pub fn help(self, text: &str) -> Self {
        self.with_round(|round| round.help = text.into())
    }

    /// Replaces the bindings of [`LEFT`](super::LEFT), [`JUMP`](super::JUMP) and the rest. Call it
    /// before [`Self::aiming`] and [`Self::rewind`], which add to them.
    pub fn controls(self, controls: Controls) -> Self {
        self.configure(|app| app.controls(controls))
    }

    /// Puts the sticks and the pointer in each tick's input, for [`Input::aim`](crate::input::Input::aim)
    /// and `direction`. The mouse's left button and the right trigger then [`FIRE`](super::FIRE) too.
    pub fn aiming(self) -> Self {
        let controls = self.app.usual_controls().with_sticks().with_pointer();
        self.controls(
            controls.bind(super::FIRE, [Mouse::Left]).bind(super::FIRE, [Pad::RightTrigger]),
        )
    }

    /// Makes room for this many [players](crate::input::Players) at one machine.
    pub fn players(self, room: usize) -> Self {
        self.configure(|app| app.players(room))
    }

    /// Gives it menus for the title, the pause, the options and the bindings. What the player sets, and
    /// a round that is left part of the way through, are [saved](App::saves) under this name.
    pub fn menus(self, name: &str) -> Self {
        self.configure(|app| app.saves(name)).with_round(|round| round.has_menus = true)
    }

    /// Adds rows or text to the title's menu each time that it is opened, after the rows that play.
    pub fn title_menu(self, add: impl Fn(Menu, &Store) -> Menu + 'static) -> Self {
        self.with_round(|round| round.hooks.title.push(Box::new(add)))
    }

    /// Plays `music/NAME.ogg`, or another kind of sound file, in a loop.
    pub fn music(self, tune: &'static str) -> Self {
        self.music_of(move |_| tune)
    }

    /// Plays the tune that suits the world, such as its room's, and fades as that changes. An empty
    /// name is silence.
    pub fn music_of(self, tune: impl Fn(&World<G>) -> &str + 'static) -> Self {
        self.with_round(|round| round.hooks.music = Some(Box::new(move |world| tune(world.get()))))
    }

    /// Lets the player run time backward, by up to `reach`, while [`REWIND`] is held. Unless the
    /// game binds that itself, it is R or the left shoulder.
    pub fn rewind(self, reach: Ticks) -> Self {
        let mut controls = self.app.usual_controls();
        if controls.sources(REWIND).is_empty() {
            controls = controls.bind(REWIND, [Key::R]).bind(REWIND, [Pad::LeftShoulder]);
        }
        self.configure(|app| app.controls(controls).rewind(REWIND)).with_round(|round| {
            round.reach = Some(reach);
            round.begin(round.start.clone());
        })
    }

    /// Hears each event of a device while no card or menu is up, as for typed text. What it changes in
    /// the world is kept by a rewind, but is not in a replay.
    pub fn on_event(self, mut listener: impl FnMut(&mut World<G>, DeviceEvent) + 'static) -> Self {
        let listener = move |world: &mut AnyWorld, event| listener(world.get_mut(), event);
        self.with_round(|round| round.hooks.events.push(Box::new(listener)))
    }

    /// Runs after each tick, and can play, save, or open a scene of the game's own. That scene
    /// answers the world by [`Players::send`](crate::input::Players::send).
    pub fn on_tick(self, mut hook: impl FnMut(&World<G>, &mut Context) -> Go + 'static) -> Self {
        let hook = move |world: &AnyWorld, context: &mut Context| hook(world.get(), context);
        self.with_round(|round| round.hooks.ticks.push(Box::new(hook)))
    }

    /// Runs when the player wins or loses a round, as to save a record. What it returns is shown
    /// under the ending's words.
    pub fn on_end<T: Display>(
        self,
        mut hook: impl FnMut(&World<G>, &mut Store) -> T + 'static,
    ) -> Self {
        let hook = move |world: &AnyWorld, store: &mut Store| hook(world.get(), store).to_string();
        self.with_round(|round| round.hooks.endings.push((false, Box::new(hook))))
    }

    /// As [`Self::on_end`], for a win alone.
    pub fn on_win<T: Display>(
        self,
        hook: impl FnMut(&World<G>, &mut Store) -> T + 'static,
    ) -> Self {
        self.on_end(hook).with_round(|round| {
            round.hooks.endings.last_mut().into_iter().for_each(|hook| hook.0 = true);
        })
    }

    /// Makes each new round from the world that has ended. Otherwise it is a clone of the first.
    pub fn on_restart(self, mut restart: impl FnMut(&World<G>) -> World<G> + 'static) -> Self {
        let restart = move |ended: &AnyWorld| AnyWorld::new(restart(ended.get()));
        self.with_round(|round| round.hooks.restart = Some(Box::new(restart)))
    }

    /// Makes the first world again when [hot reload](crate::app::HotReload) sees a file saved. If it
    /// has changed, play goes on in it.
    pub fn on_reload(
        self,
        build: impl Fn(&dyn Files) -> Result<World<G>, Failure> + 'static,
    ) -> Self {
        let build = move |files: &dyn Files| build(files).map(AnyWorld::new);
        self.with_round(|round| round.hooks.reload = Some(Box::new(build)))
    }
}
