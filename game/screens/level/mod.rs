//! The scene in which a level is played.

mod hot_reload;
mod origin;
mod resume;
mod script;

use std::path::PathBuf;

use bb_engine::app::{Context, Failure, Gameplay, Go, Music, PauseCause, PressAnyKey, Scene};
use bb_engine::draw::{Depth, DrawList};
use bb_engine::files::{self, FileError};
use bb_engine::input::{DeviceEvent, Key};
use bb_engine::prelude::*;

pub(super) use self::origin::Origin;
use self::script::Script;
use super::{Complete, GameOver, Programme, pause, records};
use crate::level::{Level, campaign};
use crate::play::{Outcome, Run};
use crate::rules::buttons::RETRY;
use crate::store::{Progress, Record, Time, settings};
use crate::view::lettering::CENTRED;
use crate::view::{self, SIZE, View};

/// The card at the end of a level comes after this long, so that a late jump does not dismiss it.
const CARD_DELAY: Ticks = Ticks(50);
/// The marks of an assist or a rewind end here, beside the HUD's clock.
const MARKS: IVec2 = ivec2(SIZE.x - 65, 6);
const MARKS_DEPTH: Depth = Depth(600);
/// Where it says that it is waiting.
const WAITING: IVec2 = ivec2(SIZE.x / 2, 24);

/// A level as it is played, seen and heard.
pub struct LevelScene {
    run: Run,
    pub(super) origin: Origin,
    view: View,
    /// It has the level's own sheets.
    list: DrawList,
    /// The ticks for which the picture still holds.
    frozen: Ticks,
    script: Option<Script>,
    /// Where the run is still to be recorded.
    record_to: Option<PathBuf>,
    reloads: bool,
    /// The level's record as it was before this run won it.
    pub(super) earlier: Option<Record>,
    /// Whether the next tick is to press retry.
    pub(super) is_retrying: bool,
    /// Whether the next tick is to wait for a press.
    is_waiting: bool,
    has_card: bool,
    has_opened: bool,
}

fn view_of(run: &Run) -> Result<(View, DrawList), FileError> {
    let mut list = view::draw_list_for(&run.level);
    Ok((View::new(&run.level, run.play(), &mut list.sheets)?, list))
}

impl LevelScene {
    fn of(run: Run, origin: Origin) -> Result<Self, FileError> {
        let (view, list) = view_of(&run)?;
        Ok(Self {
            run,
            origin,
            view,
            list,
            frozen: Ticks::ZERO,
            script: None,
            record_to: None,
            reloads: origin == Origin::MyLevels,
            earlier: None,
            is_retrying: false,
            is_waiting: false,
            has_card: false,
            has_opened: false,
        })
    }

    /// It fails only on an author's own art.
    pub(super) fn new(level: Level, origin: Origin) -> Result<Self, FileError> {
        Self::of(Run::new(level, 0), origin)
    }

    /// The campaign's level in this place, from 0.
    pub(super) fn of_campaign(place: usize) -> Result<Self, FileError> {
        Self::new(campaign::level(&(place + 1).to_string())?, Origin::Campaign(place))
    }

    /// The level of a programme, if it has one.
    pub(super) fn alone(programme: Programme) -> Result<Option<Self>, FileError> {
        let Programme { level: Some(level), replay, record, reloads, .. } = programme else {
            return Ok(None);
        };
        let run = Run::new(level, replay.as_ref().map_or(0, |replay| replay.seed));
        let script = replay.as_ref().map(Script::of);
        Ok(Some(Self { script, record_to: record, reloads, ..Self::of(run, Origin::CommandLine)? }))
    }

    /// Into the level that `make` gives once the view is covered. A fault is told instead.
    pub(super) fn open(make: impl FnOnce() -> Result<Self, FileError> + 'static) -> Go {
        Go::later(|context| Self::enter(make(), Go::open, context)).with_transition()
    }

    /// From a scene over one level to the campaign's level in this place.
    pub(super) fn go_on_to(place: usize) -> Go {
        let next = move |_: &mut Self, context: &mut Context| {
            Self::enter(Self::of_campaign(place), Go::replace, context)
        };
        Go::back_to(next).with_transition()
    }

    /// From a scene over a level to the start of that level.
    pub(super) fn restart() -> Go {
        let again = |old: &mut Self, context: &mut Context| {
            let new = Self::new(old.run.level.clone(), old.origin);
            Self::enter(new.map(|new| Self { reloads: old.reloads, ..new }), Go::replace, context)
        };
        Go::back_to(again).with_transition()
    }

    fn enter(made: Result<Self, FileError>, how: fn(Self) -> Go, context: &mut Context) -> Go {
        made.map_err(|fault| context.notify(fault.to_string())).map_or(Go::Stay, how)
    }

    /// The run that is being played.
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn is_replay(&self) -> bool {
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

    /// The level has just been won or lost.
    fn ended(&mut self, context: &mut Context) {
        let key = self.origin.key(&self.run.level);
        if let Some(key) = key.filter(|_| self.run.play().outcome() == Outcome::Won) {
            let progress = context.store.get_mut::<Progress>();
            self.earlier = progress.of(&key).cloned();
            progress.add(&key, &self.record());
        }
        self.store_bookmark(context);
        // A lost run can still be rewound, and is then written again.
        self.write_recording(context);
    }

    /// Holds the level in full sight until the next press.
    fn wait(&mut self) -> Go {
        self.view.skip_opening();
        Go::open(PressAnyKey::new(|ui| {
            let is_touch = ui.controls().is_touch();
            ui.text(
                if is_touch { "Tap to go on" } else { "Paused until a key is pressed" },
                WAITING,
                CENTRED,
            );
        }))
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
        records::marks(&mut self.list.screen(MARKS_DEPTH), time, MARKS);
    }

    /// Puts up the card of a run that has ended, and takes it down if that is rewound or reloaded.
    fn tick(&mut self, _: &mut Context) -> Go {
        if let Some(script) = &self.script {
            return if script.is_spent() { Go::Quit } else { Go::Stay };
        }
        let is_due = self.run.over_for().is_some_and(|time| time > CARD_DELAY);
        match (std::mem::replace(&mut self.has_card, is_due), is_due) {
            (true, false) => Go::Uncover,
            (false, true) if self.run.play().outcome() == Outcome::Won => {
                Go::open(Complete::new(self))
            }
            (false, true) => Go::open(GameOver::new(self)),
            _ => Go::Stay,
        }
    }

    fn event(&mut self, event: DeviceEvent, _: &mut Context) -> Option<Go> {
        (self.is_replay() && event == DeviceEvent::Down(Key::Escape.into())).then_some(Go::Quit)
    }

    fn music(&self) -> Music<'_> {
        if self.run.is_over() { Music::Silence } else { Music::Tune(self.run.level.about.theme) }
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

impl Gameplay for LevelScene {
    fn step(&mut self, input: TickInput, context: &mut Context) -> Go {
        if std::mem::take(&mut self.is_waiting) {
            return self.wait();
        }
        let (was_over, options) = (self.run.is_over(), context.settings());
        let held = match &mut self.script {
            Some(script) => script.next(was_over),
            None => {
                self.run.assisted |= settings::is_assisted(options) && !was_over;
                let held = input.of(Player::FIRST).unwrap_or_default().buttons
                    | settings::assists(options);
                Some(if std::mem::take(&mut self.is_retrying) { held | RETRY } else { held })
            }
        };
        let Some(held) = held else { return Go::Stay };
        self.run.step(held);
        self.view.show_as(options);
        self.view.tick(self.run.play());
        self.frozen = self.view.freeze();
        view::sound(self.run.play(), &mut context.audio);
        if self.run.is_over() && !was_over {
            self.ended(context);
        }
        Go::Stay
    }

    fn step_back(&mut self) -> Option<Ticks> {
        if self.is_replay() || self.run.play().outcome() == Outcome::Won {
            return None;
        }
        if self.run.step_back() {
            self.view.tick_back(self.run.play());
        }
        Some(self.run.timeline().past())
    }

    fn hit_stop(&mut self) -> bool {
        let holds = self.frozen.is_running();
        self.frozen.count_down();
        holds
    }

    fn speed(&self, context: &Context) -> f64 {
        if self.is_replay() {
            1.0
        } else {
            f64::from(context.settings().get(settings::SPEED)) / 100.0
        }
    }

    fn pause(&mut self, cause: PauseCause, _: &mut Context) -> Go {
        match cause {
            _ if self.run.is_over() => Go::Stay,
            PauseCause::Pressed => Go::open(pause::menu(self)),
            _ if self.is_replay() => Go::Stay,
            // Its author is in another window, and wants to see the level change.
            PauseCause::FocusLost if self.reloads && self.origin == Origin::CommandLine => {
                self.wait()
            }
            _ => Go::open(pause::menu(self)),
        }
    }

    fn inspect(&mut self, list: &mut DrawList) -> String {
        view::inspect(&self.run.level, &self.run.play().world, list)
    }

    fn held(&mut self) {
        self.run.assisted |= !self.run.is_over();
        self.view.skip_opening();
    }
}
