//! The scene at the bottom of an arcade: a world, from its start to its ending.

use super::any_world::AnyWorld;
use super::lineage::{Lineage, SavePoints};
use super::recording::Recorder;
use super::view::View;
use super::{Effect, Failure};
use crate::app::{Context, Dialogue, Gameplay, Go, Menu, Music, PauseCause, Scene};
use crate::audio::Sound;
use crate::draw::DrawList;
use crate::files::Files;
use crate::input::{DeviceEvent, Key, TickInput};
use crate::simulation::{Simulation, Timeline};
use crate::store::Store;
use crate::time::Ticks;

/// An ending's menu comes after this long, so that a late jump does not choose from it.
const MENU_DELAY: Ticks = Ticks(30);

/// What the game has asked to be called.
#[expect(clippy::type_complexity, reason = "each is the closure that one call of the arcade takes")]
pub(super) struct Hooks {
    pub events: Vec<Box<dyn FnMut(&mut AnyWorld, DeviceEvent)>>,
    pub ticks: Vec<Box<dyn FnMut(&AnyWorld, &mut Context) -> Go>>,
    /// Each with whether it is only for a win.
    pub endings: Vec<(bool, Box<dyn FnMut(&AnyWorld, &mut Store) -> String>)>,
    pub title: Vec<Box<dyn Fn(Menu, &Store) -> Menu>>,
    pub restart: Option<Box<dyn FnMut(&AnyWorld) -> AnyWorld>>,
    pub reload: Option<Box<dyn Fn(&dyn Files) -> Result<AnyWorld, Failure>>>,
    pub music: Option<Box<dyn Fn(&AnyWorld) -> &str>>,
}

pub(super) struct Round {
    pub title: String,
    pub help: String,
    pub has_menus: bool,
    /// How far it can be rewound.
    pub reach: Option<Ticks>,
    pub hooks: Hooks,
    pub save_points: Option<SavePoints>,
    pub recorder: Recorder,
    pub view: View,
    /// The first world of the game, and of this round, and what led from one to the other.
    pub first: AnyWorld,
    pub start: AnyWorld,
    pub lineage: Lineage,
    pub timeline: Timeline<AnyWorld>,
    /// With the time since.
    pub ending: Option<(Effect, Ticks)>,
    /// What the game has to say of that ending.
    pub remarks: String,
    pub is_at_title: bool,
    /// Whether the ending's card has been opened.
    pub has_card: bool,
    /// Whether it has come to the top since the last tick. The key that closed a card types nothing.
    is_deaf: bool,
    /// Whether the world has come to this tick other than by a step, so that what it asks is unheard.
    pub owes_question: bool,
    /// Whether it was begun over a network. It then leaves the bookmark of a game alone.
    pub is_shared: bool,
    #[cfg(feature = "netplay")]
    pub netplay: Option<crate::netplay::Netplay>,
    #[cfg(feature = "netplay")]
    pub online: Option<super::online::Online>,
}

impl Round {
    pub(crate) fn new(title: &str, world: AnyWorld) -> Self {
        let (events, ticks, endings, title_hooks, restart, reload, music) = Default::default();
        Self {
            title: title.into(),
            help: String::new(),
            has_menus: false,
            reach: None,
            hooks: Hooks { events, ticks, endings, title: title_hooks, restart, reload, music },
            save_points: None,
            recorder: Recorder::default(),
            view: View::new(),
            first: world.clone(),
            start: world.clone(),
            lineage: Lineage::default(),
            timeline: Timeline::new(world),
            ending: None,
            remarks: String::new(),
            is_at_title: false,
            has_card: false,
            is_deaf: false,
            owes_question: false,
            is_shared: false,
            #[cfg(feature = "netplay")]
            netplay: None,
            #[cfg(feature = "netplay")]
            online: None,
        }
    }

    /// A timeline from a world, with this game's rewind.
    pub(crate) fn timeline_of(&self, world: AnyWorld) -> Timeline<AnyWorld> {
        self.reach.into_iter().fold(Timeline::new(world), Timeline::with_rewind)
    }

    /// Starts a round at a world.
    pub(crate) fn begin(&mut self, world: AnyWorld) {
        self.start = world.clone();
        self.go_on_with(self.timeline_of(world));
    }

    pub(crate) fn go_on_with(&mut self, timeline: Timeline<AnyWorld>) {
        (self.timeline, self.ending, self.has_card) = (timeline, None, false);
        self.is_shared = false;
        self.recorder.stop_playing();
        self.view.cut_to(self.timeline.state());
    }

    fn is_online(&self) -> bool {
        cfg_select! {
            feature = "netplay" => self.online.is_some(),
            _ => false,
        }
    }

    pub(crate) fn carry_out(&mut self, effect: Effect, context: &mut Context) {
        match effect {
            Effect::Sound(_) | Effect::Show(..) if self.view.is_plain => {}
            Effect::Sound(name) => context.audio.play(name),
            Effect::Show(sheet, at) => self.view.show(sheet, at),
            Effect::Number(number, at, colour) => self.view.texts.add(number, at, colour),
            Effect::Text(words, at, colour) => self.view.texts.add(words, at, colour),
            Effect::Shake(pixels) => self.view.camera.shake(pixels),
            Effect::Win(_) | Effect::Lose(_) if self.ending.is_none() => self.end(effect, context),
            Effect::Save if !self.recorder.is_playing() => {
                self.save_state(&mut context.store);
                // An older bookmark would take the player back past the save.
                self.store_bookmark(&mut context.store);
            }
            _ => {}
        }
    }

    fn end(&mut self, ending: Effect, context: &mut Context) {
        let (is_win, world) = (matches!(ending, Effect::Win(_)), self.timeline.state());
        self.ending = Some((ending, Ticks::ZERO));
        self.lineage.has_won |= is_win;
        context.play_if_present(Sound::new(if is_win { "win" } else { "lose" }).vary(0.0));
        if !self.recorder.is_playing() {
            let hooks = self.hooks.endings.iter_mut().filter(|hook| is_win || !hook.0);
            self.remarks =
                Vec::from_iter(hooks.map(|hook| hook.1(world, &mut context.store))).join("\n");
            self.suspended(context);
        }
    }

    /// A dialogue box for each thing that the world has said or asked in its last tick, and then `last`.
    fn dialogue(&self, last: Go) -> Go {
        let is_heard = self.ending.is_none() && !self.recorder.is_playing();
        let events = self.timeline.state().events().iter().filter(|_| is_heard);
        let mut said = events.filter_map(|effect| match *effect {
            Effect::Say(speaker, words) => Some(Dialogue::new(speaker, words)),
            Effect::Ask(value, words, answers) => {
                Some(Dialogue::new("", words).asking(value, answers))
            }
            _ => None,
        });
        let Some(first) = said.next() else { return last };
        let last = Go::back_to(|_: &mut Self, _| last);
        Go::open(first.then(said.rfold(last, |next, dialogue| Go::replace(dialogue.then(next)))))
    }

    fn after_step(&mut self, context: &mut Context) -> Go {
        if self.view.tick(self.timeline.state()) {
            context.reveal();
        }
        for at in 0..self.timeline.state().events().len() {
            self.carry_out(self.timeline.state().events()[at], context);
        }
        let wanted = self.run_tick_hooks(context);
        self.dialogue(wanted)
    }

    pub(crate) fn run_tick_hooks(&mut self, context: &mut Context) -> Go {
        let world = self.timeline.state();
        let hooks = self.hooks.ticks.iter_mut().filter(|_| !self.recorder.is_playing());
        hooks.fold(Go::Stay, |first, hook| match (first, hook(world, context)) {
            (Go::Stay, go) | (go, _) => go,
        })
    }
}

impl Scene for Round {
    fn fills_view(&self) -> bool {
        true
    }

    fn started(&mut self, context: &mut Context) -> Go {
        match self.recorder.is_playing() {
            true => Go::Stay,
            false if self.has_menus => self.go_to_title(context),
            false => {
                self.start_from_save(&context.store);
                self.title_card()
            }
        }
    }

    fn draw(&mut self, list: &mut DrawList, context: &Context) {
        let world = self.timeline.state();
        #[cfg(feature = "netplay")]
        let world = self.online.as_ref().map_or(world, |online| online.world());
        self.view.draw(world, !self.is_at_title, list, context);
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.view.maps().for_each(|map| map.report(context));
        #[cfg(feature = "netplay")]
        if let Some(dialogue) = self.online.as_mut().and_then(|online| online.dialogue()) {
            return Go::open(dialogue);
        }
        let Some((ending, since)) = &mut self.ending else {
            // It has been rewound or reloaded.
            return if std::mem::take(&mut self.has_card) { Go::Uncover } else { Go::Stay };
        };
        since.count_up();
        let (ending, is_due) = (*ending, !self.has_menus || *since > MENU_DELAY);
        if is_due && !std::mem::replace(&mut self.has_card, true) {
            self.end_card(ending)
        } else {
            Go::Stay
        }
    }

    fn idle(&mut self, context: &mut Context) {
        self.view.maps().for_each(|map| map.report(context));
        if !self.is_online() {
            self.view.tick(self.timeline.state());
        }
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        let is_deaf = self.is_deaf || self.ending.is_some() || self.recorder.is_playing();
        if is_deaf
            || self.is_online()
            || self.hooks.events.is_empty()
            || event == DeviceEvent::FocusLost
        {
            return None;
        }
        self.hooks.events.iter_mut().for_each(|listen| listen(self.timeline.edit(), event));
        // A game that listens may want the letter.
        let letter = Key::P.into();
        (event == DeviceEvent::Down(letter) && context.is_pause_key(letter)).then_some(Go::Stay)
    }

    fn music(&self) -> Music<'_> {
        let tune = self.hooks.music.as_ref().map(|tune| tune(self.timeline.state()));
        let is_heard =
            |tune: &&str| !tune.is_empty() && self.ending.is_none() && !self.view.is_plain;
        tune.filter(is_heard).map_or(Music::Silence, Music::Tune)
    }

    fn gameplay(&mut self) -> Option<&mut dyn Gameplay> {
        Some(self)
    }

    fn shown(&mut self, _: &mut Context) {
        (self.is_deaf, self.is_at_title) = (true, false);
    }

    fn suspended(&mut self, context: &mut Context) {
        if !self.is_at_title && !self.recorder.is_playing() {
            self.recorder.write(self.timeline.replay(), context);
            self.store_bookmark(&mut context.store);
        }
    }

    fn reload(&mut self, context: &mut Context) -> Result<(), Failure> {
        self.view.maps().for_each(|map| map.is_stale = true);
        let Some(build) = self.hooks.reload.as_ref().filter(|_| !self.is_online()) else {
            return Ok(());
        };
        let (mut world, old) = (build(context.files())?, self.timeline.state());
        if world.state_hash() == self.first.state_hash() {
            return Ok(());
        }
        let kept = self.view.followed.filter(|_| self.ending.is_none() && !self.is_at_title);
        (self.first, self.lineage) = (world.clone(), Lineage::default());
        if self.save_points.is_some() {
            // The next save must not put a new game in place of the player's.
            world.take_state(old);
            self.lineage.is_broken = true;
        }
        self.lineage.is_broken |= kept.is_some_and(|kind| world.take_place(kind, old));
        let has_card = self.has_card;
        self.begin(world);
        self.has_card = has_card;
        Ok(())
    }
}

impl Gameplay for Round {
    fn step(&mut self, input: TickInput, context: &mut Context) -> Go {
        self.is_deaf = false;
        #[cfg(feature = "netplay")]
        if self.is_online() {
            return self.step_online(input, context);
        }
        if std::mem::take(&mut self.owes_question)
            && let dialogue @ Go::Open(_) = self.dialogue(Go::Stay)
        {
            return dialogue;
        }
        if self.ending.is_some() {
            self.view.tick(self.timeline.state());
            return Go::Stay;
        }
        // A replay that stops short hands the game over.
        let Some(input) = self.recorder.next_input(input) else { return self.title_card() };
        self.timeline.step(input);
        self.after_step(context)
    }

    fn step_back(&mut self) -> Option<Ticks> {
        if self.recorder.is_playing() || matches!(self.ending, Some((Effect::Win(_), _))) {
            return None;
        }
        if self.timeline.step_back() {
            (self.ending, self.owes_question) = (None, true);
        }
        self.view.tick(self.timeline.state());
        Some(self.timeline.past())
    }

    fn pause(&mut self, cause: PauseCause, _: &mut Context) -> Go {
        match cause {
            _ if self.ending.is_some() => Go::Stay,
            _ if self.has_menus => Go::open(self.pause_menu()),
            PauseCause::Pressed => Go::Stay,
            PauseCause::FocusLost | PauseCause::PadUnplugged => self.title_card(),
        }
    }

    #[cfg(feature = "netplay")]
    fn connection(&self) -> Option<crate::netplay::Status> {
        self.online.as_ref().map(|online| online.status())
    }

    #[cfg(feature = "netplay")]
    fn disconnected(&mut self, context: &mut Context) -> Go {
        self.go_offline(context)
    }

    fn inspect(&mut self, list: &mut DrawList) -> String {
        self.timeline.state().inspect(list)
    }
}
