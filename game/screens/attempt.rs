//! A level in play: whose buttons it takes, its pace, its recording, and the author's tools.

use std::iter::Peekable;
use std::path::PathBuf;

use bb_engine::backend::Stopwatch;
use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::input::{Controls, Key};
use bb_engine::prelude::*;
use bb_engine::time::Clock;

use super::context::Context;
use super::paint;
use super::run::Run;
use super::workshop::Workshop;
use crate::level::Level;
use crate::play::{Outcome, Recording};
use crate::rules::buttons::{BOUND, RETRY};
use crate::store::{Device, Record, Time};
use crate::view::lettering::CENTRED;
use crate::view::{self, SIZE, Timings};

/// A replay's last moment stays on show for this long.
const LINGER: Ticks = Ticks(100);
/// The marks of an assist or a rewind end here, beside the HUD's clock.
const MARKS: IVec2 = ivec2(SIZE.x - 65, 6);
/// Where it says that it is being held.
const HELD: IVec2 = ivec2(SIZE.x / 2, 24);

/// How the player came to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Its place in the campaign, from 0.
    Campaign(usize),
    MyLevels,
    Sentence,
    CommandLine,
}

impl Origin {
    /// The name under which a level's record is kept, if it is. An author's level may be edited,
    /// and is then another level.
    pub fn key(self, level: &Level) -> Option<String> {
        match self {
            Self::Campaign(_) => Some(level.file.file_stem()?.to_string_lossy().into()),
            Self::MyLevels => {
                Some(format!("{} {}", level.file.file_name()?.display(), level.hash()))
            }
            Self::Sentence | Self::CommandLine => None,
        }
    }
}

type Script = Peekable<Box<dyn Iterator<Item = Buttons>>>;

fn script_of(recording: &Recording) -> Script {
    (Box::new(recording.replay.ticks()) as Box<dyn Iterator<Item = _>>).peekable()
}

pub struct Attempt {
    pub run: Run,
    pub origin: Origin,
    /// The level's record as it was before this run won it.
    pub earlier: Option<Record>,
    /// Where the run is still to be recorded.
    pub record_to: Option<PathBuf>,
    /// Whether the next tick is to press retry.
    pub retrying: bool,
    /// Whether its author is in another window, so that it is held with nothing over it.
    pub away: bool,
    /// What is left of the replay, and for how long it has been spent.
    script: Option<(Script, Ticks)>,
    workshop: Option<Workshop>,
    clock: Clock,
    /// Whether the overlay is shown, and whether ticks are held back to be run one at a time.
    inspecting: bool,
    held: bool,
    timings: Timings,
}

impl Attempt {
    /// With a `replay`, that is played in place of the player's buttons.
    pub fn new(
        level: Level,
        origin: Origin,
        replay: Option<Recording>,
        reloads: bool,
    ) -> Result<Self, FileError> {
        Ok(Self {
            workshop: reloads.then(|| Workshop::open(&level)).flatten(),
            run: Run::new(level, replay.as_ref().map_or(0, |replay| replay.seed))?,
            origin,
            earlier: None,
            record_to: None,
            retrying: false,
            away: false,
            script: replay.map(|replay| (script_of(&replay), Ticks::ZERO)),
            clock: Clock::default(),
            inspecting: false,
            held: false,
            timings: Timings::default(),
        })
    }

    pub fn is_replay(&self) -> bool {
        self.script.is_some()
    }

    /// Whether it was started to be watched while its files are edited.
    pub fn is_being_edited(&self) -> bool {
        self.origin == Origin::CommandLine && self.workshop.is_some()
    }

    fn is_held(&self) -> bool {
        self.held || self.away
    }

    /// Lets it run again, if the inspector holds it.
    pub fn release(&mut self) {
        self.held = false;
    }

    /// Whether it is a replay that has been shown to its end.
    pub fn is_spent(&self) -> bool {
        self.script.as_ref().is_some_and(|(_, spent)| *spent > LINGER)
    }

    pub fn restart(&mut self) -> Result<(), FileError> {
        self.finish_recording()?;
        self.run = Run::new(self.run.level.clone(), 0)?;
        Ok(())
    }

    pub fn finish_recording(&mut self) -> Result<(), FileError> {
        self.record_to.take().map_or(Ok(()), |file| self.run.write(&file))
    }

    /// Works the inspector, if this is one of its keys.
    pub fn inspect(
        &mut self,
        key: Key,
        controls: &mut Controls,
        context: &mut Context,
    ) -> Result<(), FileError> {
        self.run.assisted |= matches!(key, Key::F2 | Key::F3) && !self.run.is_over();
        match key {
            Key::F1 => self.inspecting ^= true,
            Key::F2 => self.held ^= true,
            Key::F3 => {
                self.held = true;
                self.tick(controls, context)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Lets `seconds` pass. While it is `paused`, the level is only reloaded.
    pub fn advance(
        &mut self,
        seconds: f64,
        paused: bool,
        controls: &mut Controls,
        context: &mut Context,
    ) -> Result<(), FileError> {
        self.reload(seconds)?;
        let settings = &context.store.settings;
        self.run.show_as(settings);
        let speed = if self.is_replay() { 1.0 } else { f64::from(settings.speed) / 100.0 };
        if self.is_held() {
            self.run.skip_opening();
        }
        for _ in 0..self.clock.advance(if paused || self.is_held() { 0.0 } else { seconds * speed })
        {
            self.tick(controls, context)?;
        }
        Timings::smooth(&mut self.timings.frame, seconds);
        Ok(())
    }

    fn reload(&mut self, seconds: f64) -> Result<(), FileError> {
        let (Some(workshop), old) = (&mut self.workshop, &self.run) else { return Ok(()) };
        if let Some(mut run) = workshop.poll(seconds, &old.level, |level| old.reloaded(level)) {
            if old.is_over() || !old.can_go_on_in(&run.level) {
                // Its clock starts again with the hero part of the way along, which is a help.
                run.assisted = self.origin == Origin::MyLevels && !old.is_over();
                self.finish_recording()?;
            }
            self.run = run;
        }
        Ok(())
    }

    fn tick(&mut self, controls: &mut Controls, context: &mut Context) -> Result<(), FileError> {
        let (start, was_over, audio) = (Stopwatch::start(), self.run.is_over(), &mut context.audio);
        match &mut self.script {
            None => {
                let settings = &context.store.settings;
                self.run.assisted |= settings.is_assisted() && !was_over;
                self.run.advance(audio, || {
                    let held = controls.next_tick() | settings.assists();
                    if std::mem::take(&mut self.retrying) { held | RETRY } else { held }
                });
            }
            Some((script, spent)) => {
                let ran_out = script.peek().is_none();
                // A level that has ended goes on for the picture's sake. Any other holds its last tick.
                if was_over || !ran_out {
                    self.run.advance(audio, || script.next().unwrap_or(Buttons::NONE));
                }
                spent.0 += u32::from(was_over || ran_out);
            }
        }
        Timings::smooth(&mut self.timings.tick, start.seconds());
        if was_over || !self.run.is_over() {
            return Ok(());
        }
        let key = self.origin.key(&self.run.level);
        if let Some(key) = key.filter(|_| self.run.play.outcome() == Outcome::Won) {
            self.earlier = context.store.progress.of(&key).cloned();
            context.store.progress.add(&key, &self.run.record());
            context.store.save();
        }
        // A lost run can still be rewound, and is then written again.
        self.record_to.as_ref().map_or(Ok(()), |file| self.run.write(file))
    }

    pub fn draw(&mut self, controls: &Controls, context: &Context) -> &mut DrawList {
        let (start, run) = (Stopwatch::start(), &mut self.run);
        if context.device == Device::Pad {
            // Signs name keys wherever there are any.
            let named = |pad: Controls, button| pad.bind(button, [context.binding(button)]);
            run.draw(&BOUND.into_iter().fold(Controls::default(), named));
        } else {
            run.draw(controls);
        }
        let time = Time { ticks: run.play.ticks().0, assist: run.assisted, rewind: run.rewound };
        paint::marks(&mut run.list.screen(paint::PAGE), time, MARKS);
        Timings::smooth(&mut self.timings.draw, start.seconds());
        if self.held {
            run.list.screen(paint::PAGE).text("Paused", HELD, CENTRED);
            paint::prompts(&mut run.list, &[(Key::F2.into(), "Resume"), (Key::F3.into(), "Step")]);
        } else if self.away {
            run.list.screen(paint::PAGE).text("Paused until a key is pressed", HELD, CENTRED);
        }
        if self.inspecting {
            view::inspect(&run.level, &run.play.world, self.timings, &mut run.list);
        }
        if let Some(workshop) = &mut self.workshop {
            run.list.sheets.take_errors().into_iter().for_each(|fault| workshop.complain(fault));
            workshop.draw(&mut run.list);
        }
        &mut run.list
    }
}
