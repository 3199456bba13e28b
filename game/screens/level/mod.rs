//! The scene in which a level is played.

mod challenge;
mod gameplay;
mod hot_reload;
mod onward;
mod opening;
mod origin;
mod overlay;
mod pause;
mod resume;
mod rival;
mod script;
mod timer;

use std::path::PathBuf;
use std::sync::Arc;

use bb_engine::app::{Context, Failure, Gameplay, Go, Music, Scene};
use bb_engine::draw::DrawList;
use bb_engine::files::{self, Dropped, Files};
use bb_engine::input::{DeviceEvent, Key};
use bb_engine::prelude::*;

pub use self::challenge::Challenge;
pub(super) use self::origin::Origin;
pub use self::rival::Runner;
pub(super) use self::rival::{Rival, name_of_win};
use self::script::Script;
use super::{Complete, GameOver, LevelSelect};
use crate::level::Pack;
use crate::play::{Outcome, Run};
use crate::store::{Record, Speedrun, Speedruns, Time};
use crate::view::{LiveRun, Soundtrack};

/// The card at the end of a level comes after this long, so that a late jump does not dismiss it.
const CARD_DELAY: Ticks = Ticks(50);

/// A level as it is played, seen and heard.
pub struct LevelScene {
    live: LiveRun,
    pub(super) origin: Origin,
    /// The pack that it was chosen from, and its place there.
    pub(super) listed: Option<(Pack, usize)>,
    soundtrack: Soundtrack,
    script: Option<Script>,
    /// Where the run is still to be recorded.
    record_to: Option<PathBuf>,
    reloads: bool,
    /// The level's record as it was before this run won it.
    pub(super) earlier: Option<Record>,
    /// The run that is being raced or watched.
    pub(super) rival: Option<Rival>,
    /// The timed run of the whole game, if it has come to this level.
    speedrun: Option<Speedrun>,
    /// Whether the next tick is to open the card of the author's run.
    greets: bool,
    /// Whether the next tick is to press retry.
    is_retrying: bool,
    /// Whether the next tick is to wait for a press.
    is_waiting: bool,
    has_card: bool,
    has_opened: bool,
}

impl LevelScene {
    /// The run that is being played.
    pub fn run(&self) -> &Run {
        &self.live.run
    }

    /// Whose ghost is in sight.
    pub fn ghost(&self) -> Option<Runner> {
        self.rival.as_ref().filter(|rival| rival.is_shown).map(|rival| rival.runner)
    }

    fn is_replay(&self) -> bool {
        self.script.is_some()
    }

    /// How far the hero is from the left of the view.
    pub(super) fn hero_x(&self) -> i32 {
        self.live.run.hero().x - self.live.view.corner().x
    }

    fn time(&self) -> Time {
        Time {
            ticks: self.live.run.play().ticks().0,
            assist: self.live.run.assisted,
            rewind: self.live.run.rewound,
        }
    }

    /// What the run has come to, as the record of one win.
    pub(super) fn record(&self) -> Record {
        Record::new(self.time(), self.live.run.play().deaths(), self.live.run.gems().collect())
    }

    fn write_recording(&self, context: &mut Context) {
        let write = |file| files::write(file, self.live.run.replay_text());
        self.record_to.as_ref().map_or(Ok(()), write).unwrap_or_else(|fault| context.fail(fault));
    }

    fn finish_recording(&mut self, context: &mut Context) {
        self.write_recording(context);
        self.record_to = None;
    }
}

impl Scene for LevelScene {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        Some(&mut self.live.list)
    }

    fn draw(&mut self, _: &mut DrawList, context: &Context) {
        self.live.draw(context);
        self.draw_overlay(context);
    }

    /// Puts up the card of a run that has ended, and takes it down if that is rewound or reloaded.
    fn tick(&mut self, context: &mut Context) -> Go {
        if let Some(script) = &self.script {
            return if script.is_spent() { Go::Back } else { Go::Stay };
        }
        let is_due = self.live.run.over_for().is_some_and(|time| time > CARD_DELAY);
        match (std::mem::replace(&mut self.has_card, is_due), is_due) {
            (true, false) => Go::Uncover,
            (false, true) if self.live.run.play().outcome() == Outcome::Won => {
                Go::open(Complete::new(self, context))
            }
            (false, true) => Go::open(GameOver::new(self)),
            _ => Go::Stay,
        }
    }

    fn event(&mut self, event: DeviceEvent, _: &mut Context) -> Option<Go> {
        (self.is_replay() && event == DeviceEvent::Down(Key::Escape.into())).then_some(Go::Back)
    }

    /// A level from the command line has no title under it to see to this.
    fn dropped(&mut self, dropped: &[Dropped], context: &mut Context) -> Option<Go> {
        let is_first_scene = self.origin == Origin::CommandLine && !self.is_replay();
        is_first_scene.then(|| LevelSelect::add_dropped(dropped, context))
    }

    fn music(&self) -> Music<'_> {
        self.soundtrack
            .tune
            .name()
            .filter(|_| !self.live.run.is_over())
            .map_or(Music::Silence, Music::Tune)
    }

    fn own_sounds(&self) -> Option<Arc<dyn Files>> {
        self.soundtrack.own.clone()
    }

    fn gameplay(&mut self) -> Option<&mut dyn Gameplay> {
        Some(self)
    }

    fn shown(&mut self, context: &mut Context) {
        if !std::mem::replace(&mut self.has_opened, true) {
            // It has an iris of its own.
            context.cut();
            self.join_speedrun(context);
            if self.reloads {
                hot_reload::watch(&self.live.run.level, context);
            }
        }
    }

    fn suspended(&mut self, context: &mut Context) {
        self.store_bookmark(context);
        self.speedrun.iter().for_each(|run| context.store.get_mut::<Speedruns>().keep(run));
    }

    fn closed(&mut self, context: &mut Context) {
        self.finish_recording(context);
        if self.reloads {
            context.hot_reload.disable();
        }
    }

    fn reload(&mut self, context: &mut Context) -> Result<(), Failure> {
        Ok(self.read_again(context)?)
    }
}
