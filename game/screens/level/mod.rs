//! The scene in which a level is played.

mod gameplay;
mod hot_reload;
mod onward;
mod opening;
mod origin;
mod pause;
mod resume;
mod rival;
mod script;

use std::path::PathBuf;
use std::sync::Arc;

use bb_engine::app::{Context, Failure, Gameplay, Go, Music, Scene};
use bb_engine::draw::{Depth, DrawList};
use bb_engine::files::{self, Dropped, Files};
use bb_engine::input::{DeviceEvent, Key};
use bb_engine::prelude::*;

pub(super) use self::origin::Origin;
pub use self::rival::Challenge;
use self::rival::Rival;
use self::script::Script;
use super::{Complete, GameOver, LevelSelect, records};
use crate::level::Pack;
use crate::play::{Outcome, Run};
use crate::store::{Record, Time};
use crate::view::{SIZE, Soundtrack, View};

/// The card at the end of a level comes after this long, so that a late jump does not dismiss it.
const CARD_DELAY: Ticks = Ticks(50);
/// The marks of an assist or a rewind end here, beside the HUD's clock.
const MARKS: IVec2 = ivec2(SIZE.x - 65, 6);
const MARKS_DEPTH: Depth = Depth(600);

/// A level as it is played, seen and heard.
pub struct LevelScene {
    run: Run,
    pub(super) origin: Origin,
    /// The pack that it was chosen from, and its place there.
    pub(super) listed: Option<(Pack, usize)>,
    view: View,
    /// It has the level's own sheets.
    list: DrawList,
    soundtrack: Soundtrack,
    script: Option<Script>,
    /// Where the run is still to be recorded.
    record_to: Option<PathBuf>,
    reloads: bool,
    /// The level's record as it was before this run won it.
    pub(super) earlier: Option<Record>,
    /// The run of the level's author, once its card has been seen.
    pub(super) rival: Option<Rival>,
    /// Whether the next tick is to open that card.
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
        &self.run
    }

    fn is_replay(&self) -> bool {
        self.script.is_some()
    }

    /// How far the hero is from the left of the view.
    pub(super) fn hero_x(&self) -> i32 {
        self.run.hero().x - self.view.corner().x
    }

    fn time(&self) -> Time {
        Time {
            ticks: self.run.play().ticks().0,
            assist: self.run.assisted,
            rewind: self.run.rewound,
        }
    }

    /// What the run has come to, as the record of one win.
    pub(super) fn record(&self) -> Record {
        Record::new(self.time(), self.run.play().deaths(), self.run.gems().collect())
    }

    fn write_recording(&self, context: &mut Context) {
        let write = |file| files::write(file, self.run.replay_text());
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
        Some(&mut self.list)
    }

    fn draw(&mut self, _: &mut DrawList, context: &Context) {
        let time = self.time();
        self.view.show_as(context.settings());
        self.view.draw(self.run.play(), context.controls(), &mut self.list);
        if let Some(rival) = self.rival.as_mut().filter(|rival| rival.is_shown) {
            rival.ghost.seek(self.run.play().ticks());
            rival.ghost.draw(&mut self.list);
        }
        records::marks(&mut self.list.screen(MARKS_DEPTH), time, MARKS);
    }

    /// Puts up the card of a run that has ended, and takes it down if that is rewound or reloaded.
    fn tick(&mut self, context: &mut Context) -> Go {
        if let Some(script) = &self.script {
            return if script.is_spent() { Go::Back } else { Go::Stay };
        }
        let is_due = self.run.over_for().is_some_and(|time| time > CARD_DELAY);
        match (std::mem::replace(&mut self.has_card, is_due), is_due) {
            (true, false) => Go::Uncover,
            (false, true) if self.run.play().outcome() == Outcome::Won => {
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
            .filter(|_| !self.run.is_over())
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
            if self.reloads {
                hot_reload::watch(&self.run.level, context);
            }
        }
    }

    fn suspended(&mut self, context: &mut Context) {
        self.store_bookmark(context);
    }

    fn closed(&mut self, context: &mut Context) {
        self.finish_recording(context);
        context.hot_reload.disable();
    }

    fn reload(&mut self, context: &mut Context) -> Result<(), Failure> {
        Ok(self.read_again(context)?)
    }
}
