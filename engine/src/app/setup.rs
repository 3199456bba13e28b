//! Making an app, and choosing how it looks and is played.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::notices::Notices;
use super::play::Playback;
use super::stack::Stack;
use super::transition::Curtain;
use super::{App, Context, HotReload, Scene, Transition};
use crate::audio::Audio;
use crate::draw::{DrawList, RgbaImage};
use crate::files::Files;
use crate::geom::{IVec2, ivec2};
use crate::input::{Bindings, Button, Controls, Player, Players};
use crate::sheets::AnimationOptimizer;
use crate::store::{Folders, Setting, Settings, Store};
use crate::time::Clock;
use crate::ui::{Interpreter, Theme};

pub(crate) const USUAL_VIEW: IVec2 = ivec2(320, 180);
/// A window first opens at the largest whole scale that is at most this wide, in pixels.
const WINDOW_WIDTH: i32 = 960;

/// These are for before it starts.
impl App {
    /// An app that opens at a scene. Its `files` hold `sheets/`, `sounds/` and `music/`.
    pub fn new(title: &str, files: impl Files + Clone + 'static, first: impl Scene) -> Self {
        let (audio, output) = Audio::new(files.clone());
        let sheets = AnimationOptimizer::new(files.clone(), "sheets");
        let list = DrawList::new(USUAL_VIEW, sheets).expect("the usual view is within the limits");
        Self::of(title, Arc::new(files), (audio, Some(output)), list, Box::new(first))
    }

    fn of(
        title: &str,
        files: Arc<dyn Files>,
        (audio, output): (Audio, Option<crate::audio::Output>),
        list: DrawList,
        first: Box<dyn Scene>,
    ) -> Self {
        let context = Context {
            store: Store::open(None),
            audio,
            players: Players::new(1, Controls::default()),
            hot_reload: HotReload::default(),
            clipboard: Default::default(),
            files,
            theme: Theme::DUSK,
            usual: Settings::new(Controls::default()),
            controls: Controls::default(),
            curtain: Curtain::new(Transition::FADE),
            notices: Notices::new(title),
            failure: None,
            handed_on: None,
        };
        let app = Self {
            title: title.into(),
            icon: None,
            context,
            stack: Stack::new(first),
            list,
            lender: None,
            output,
            folders: None,
            dropped: Vec::new(),
            has_started: false,
            is_closed: false,
            bound: None,
            interpreter: Interpreter::default(),
            is_roomy: false,
            playback: Playback::default(),
            clock: Clock::default(),
            unsaved_for: 0.0,
            quits: Arc::default(),
        };
        app.view(USUAL_VIEW)
    }

    /// Sets the size of the view in pixels, at first 320 x 180.
    ///
    /// # Panics
    /// If a side is under 1 or over [`IMAGE_SIDE`](crate::limits::IMAGE_SIDE).
    pub fn view(mut self, size: IVec2) -> Self {
        self.list.resize(size).unwrap_or_else(|why| panic!("{why}"));
        let scale = (WINDOW_WIDTH / size.x).clamp(1, 80) as u8;
        self.option(Settings::SCALE.within(1..=(3 * scale).max(6), scale))
    }

    /// Sets the usual bindings, which the player can change.
    pub fn controls(mut self, controls: Controls) -> Self {
        self.context.usual.bindings = Bindings::new(controls);
        self
    }

    /// The usual bindings, as they have been set so far.
    pub(crate) fn usual_controls(&self) -> Controls {
        self.context.usual.bindings.controls()
    }

    /// Makes room for this many [players](Players) at one machine.
    pub fn players(mut self, room: usize) -> Self {
        self.context.players = Players::new(room, Controls::default());
        self
    }

    /// Gives a player other than the first a share of the keyboard. Call [`Self::players`] first.
    pub fn keys_of(mut self, player: Player, keys: Controls) -> Self {
        self.context.players.share_keys(player, keys);
        self
    }

    /// Adds an option of the game's own to the options screen and the file of settings.
    pub fn option<T>(mut self, setting: Setting<T>) -> Self {
        self.context.usual = self.context.usual.with(setting);
        self
    }

    /// Sets all the options and the usual bindings at once.
    pub fn settings(mut self, usual: Settings) -> Self {
        self.context.usual = usual;
        self
    }

    /// Has it end as if the player had quit once this is set, as by a handler of Ctrl-C.
    pub fn quit_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { quits: flag, ..self }
    }

    /// Keeps the settings and saves under this name, in the [platform's folders](Folders::find) or the
    /// browser's storage. Otherwise they last only as long as the app.
    pub fn saves(self, name: &str) -> Self {
        self.saves_in(name, Folders::find(name))
    }

    /// As [`Self::saves`], in folders of your choice.
    pub fn saves_in(self, name: &str, folders: impl Into<Option<Folders>>) -> Self {
        Self { folders: Some((name.into(), folders.into())), ..self }
    }

    /// Sets the look and sounds of the menus.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.context.theme = theme;
        self
    }

    /// Sets what [`Go::with_transition`](super::Go::with_transition) plays.
    pub fn transition(mut self, transition: Transition) -> Self {
        self.context.curtain = Curtain::new(transition);
        self
    }

    /// Sets the window's icon. Pixel art of 16, 32 or 64 pixels a side stays sharp.
    pub fn icon(self, icon: impl Into<Option<RgbaImage>>) -> Self {
        Self { icon: icon.into(), ..self }
    }

    /// Has one of the game's buttons [run time backward](super::Gameplay::step_back) while it is held.
    pub fn rewind(mut self, button: Button) -> Self {
        self.playback.rewind = Some(button);
        self
    }

    /// Turns on or off the keys F1, F2 and F3, which inspect a game, hold it and step it. At first
    /// they are on in a debug build.
    pub fn inspector(mut self, is_on: bool) -> Self {
        self.playback.has_inspector = is_on;
        self
    }

    /// The app's list, to load art into or to give another font.
    pub fn list_mut(&mut self) -> &mut DrawList {
        self.take_list_back();
        &mut self.list
    }

    /// Reads the settings and shows the first scene. The first event, tick or draw does this.
    pub fn start(&mut self) {
        self.take_list_back();
        if std::mem::replace(&mut self.has_started, true) {
            return;
        }
        let (name, folders) = self.folders.take().unzip();
        if let Some(name) = &name {
            self.context.notices = Notices::new(name);
        }
        if let (Some(name), Some(None)) = (&name, &folders) {
            let variable = Folders::variable(name);
            self.context
                .notify(format!("Nothing will be saved: there is no home folder. Set {variable}."));
        }
        self.context.store = Store::open(folders.flatten());
        self.rebind();
        self.stack.show_top(&mut self.context);
        let go = self.stack.entries[0].scene.started(&mut self.context);
        self.stack.follow(0, go, &mut self.context);
        self.settle();
    }
}
