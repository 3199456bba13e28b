//! What the window does with each frame: keys, ticks, pausing, and going on to the next level.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bb_engine::audio::{Audio, Sound};
use bb_engine::backend::window::Frame;
use bb_engine::files::FileError;
use bb_engine::input::{Controls, DeviceEvent, Key, Pad, Source};
use bb_engine::prelude::*;
use bb_engine::time::Clock;

use super::cards;
use super::run::Run;
use super::workshop::Workshop;
use crate::level::Level;
use crate::play::{Outcome, Recording};
use crate::rules::buttons::{self, JUMP};
use crate::view::{self, Timings};

/// The card at the end of a level comes after this long, so that a late jump does not dismiss it.
const CARD_DELAY: Ticks = Ticks(50);
/// A replay's last moment stays on show for this long.
const LINGER: Ticks = Ticks(100);
const MUSIC_FADE: Duration = Duration::from_millis(400);
const PAUSED_MUSIC: f32 = 0.3;

/// What is to be played.
#[derive(Default)]
pub struct Programme {
    /// The levels, in order. There must be at least one.
    pub levels: VecDeque<Level>,
    /// Buttons to play in place of the player's.
    pub replay: Option<Recording>,
    /// Where to record the first run.
    pub record: Option<PathBuf>,
    /// Whether the level is read again when its files are saved.
    pub reloads: bool,
    /// Set from another thread to quit as the player would.
    pub stop: Arc<AtomicBool>,
}

/// A programme being played.
pub struct Session {
    programme: Programme,
    run: Run,
    /// What is left of the replay, and for how long it has been spent.
    script: Option<(Box<dyn Iterator<Item = Buttons>>, Ticks)>,
    paused: bool,
    controls: Controls,
    /// The keys that are down, to tell a press from a key's repeating.
    down: Vec<Source>,
    clock: Clock,
    workshop: Option<Workshop>,
    /// Whether the overlay is shown, and whether ticks are held back to be run one at a time.
    inspecting: bool,
    held: bool,
    timings: Timings,
    audio: Audio,
}

impl Session {
    pub(super) fn new(mut programme: Programme, audio: Audio) -> Result<Self, FileError> {
        let level = programme.levels.pop_front().expect("a programme has a level");
        let replay = programme.replay.take();
        let workshop = programme.reloads.then(|| Workshop::open(&level)).flatten();
        let run = Run::new(level, replay.as_ref().map_or(0, |replay| replay.seed))?;
        let script = replay.map(|replay| (Box::new(replay.replay.ticks()) as _, Ticks::ZERO));
        let (controls, clock) = (buttons::controls(), Clock::default());
        Ok(Self {
            programme,
            run,
            script,
            paused: false,
            controls,
            down: Vec::new(),
            clock,
            workshop,
            inspecting: false,
            held: false,
            timings: Timings::default(),
            audio,
        })
    }

    pub(super) fn frame(&mut self, frame: &mut Frame<'_>) -> Result<(), FileError> {
        for &event in frame.events {
            self.controls.handle(event);
            match event {
                DeviceEvent::Down(source) if !self.down.contains(&source) => {
                    self.down.push(source);
                    self.press(source, frame)?;
                }
                DeviceEvent::Down(_) | DeviceEvent::Typed(_) => {}
                DeviceEvent::Up(source) => self.down.retain(|&down| down != source),
                DeviceEvent::FocusLost => {
                    self.down.clear();
                    self.pause(self.paused || self.script.is_none());
                }
            }
        }
        self.reload(frame.seconds)?;
        for _ in 0..self.clock.advance(if self.paused || self.held { 0.0 } else { frame.seconds }) {
            self.tick()?;
        }
        let spent = self.script.as_ref().is_some_and(|(_, spent)| *spent > LINGER);
        if spent || self.programme.stop.load(Ordering::Relaxed) {
            frame.quit();
        }
        if frame.is_last() {
            self.finish_recording()?;
        }
        self.play_music();
        Timings::smooth(&mut self.timings.frame, frame.seconds);
        self.draw();
        frame.show(&mut self.run.list);
        Ok(())
    }

    fn reload(&mut self, seconds: f64) -> Result<(), FileError> {
        let (Some(workshop), old) = (&mut self.workshop, &self.run) else { return Ok(()) };
        if let Some(run) = workshop.poll(seconds, &old.level, |level| old.reloaded(level)) {
            if old.is_over() || !old.can_go_on_in(&run.level) {
                self.finish_recording()?;
            }
            self.run = run;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<(), FileError> {
        let (start, was_over) = (Instant::now(), self.run.is_over());
        match &mut self.script {
            None => self.run.advance(&mut self.audio, || self.controls.next_tick()),
            Some((_, spent)) if spent.is_running() && !self.run.is_over() => spent.count_up(),
            Some((script, spent)) => {
                let mut ran_out = self.run.is_over();
                self.run.advance(&mut self.audio, || {
                    script.next().unwrap_or_else(|| (ran_out = true, Buttons::NONE).1)
                });
                spent.0 += u32::from(ran_out);
            }
        }
        Timings::smooth(&mut self.timings.tick, start.elapsed().as_secs_f64());
        // A lost run can still be rewound, and is then written again.
        match &self.programme.record {
            Some(file) if self.run.is_over() && !was_over => self.run.write(file),
            _ => Ok(()),
        }
    }

    fn press(&mut self, source: Source, frame: &mut Frame<'_>) -> Result<(), FileError> {
        let confirms = source == Key::Enter.into() || self.controls.sources(JUMP).contains(&source);
        let on_card = self.shows_card();
        match source {
            Source::Key(Key::F1) => self.inspecting ^= true,
            Source::Key(Key::F2) => self.held ^= true,
            Source::Key(Key::F3) => {
                self.held = true;
                self.tick()?;
            }
            Source::Key(Key::F11) => frame.set_fullscreen(!frame.is_fullscreen()),
            Source::Key(Key::Escape) if self.script.is_some() || on_card => frame.quit(),
            Source::Key(Key::Q) | Source::Pad(Pad::Select) if self.paused || on_card => {
                frame.quit()
            }
            Source::Key(Key::Escape | Key::P) | Source::Pad(Pad::Start) => self.pause(!self.paused),
            _ if confirms && self.paused => self.pause(false),
            _ if confirms && on_card => {
                let won = self.run.play.outcome() == Outcome::Won;
                let next = if won { self.programme.levels.pop_front() } else { None };
                let level = next.unwrap_or_else(|| self.run.level.clone());
                self.finish_recording()?;
                self.run = Run::new(level, 0)?;
                self.controls.forget_presses();
            }
            _ => {}
        }
        Ok(())
    }

    fn pause(&mut self, paused: bool) {
        let paused = paused && !self.run.is_over();
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.audio.play(Sound::new("pause").vary(0.0));
            self.controls.forget_presses();
        }
    }

    fn shows_card(&self) -> bool {
        self.script.is_none() && self.run.over_for > CARD_DELAY
    }

    fn finish_recording(&mut self) -> Result<(), FileError> {
        self.programme.record.take().map_or(Ok(()), |file| self.run.write(&file))
    }

    fn play_music(&mut self) {
        if self.run.is_over() {
            self.audio.stop_music(MUSIC_FADE);
        } else {
            self.audio.play_music(self.run.level.about.theme, MUSIC_FADE);
        }
        self.audio.set_music_volume(if self.paused { PAUSED_MUSIC } else { 1.0 });
        self.audio.take_errors().iter().for_each(|error| eprintln!("{error}"));
    }

    fn draw(&mut self) {
        let start = Instant::now();
        self.run.draw(&self.controls);
        Timings::smooth(&mut self.timings.draw, start.elapsed().as_secs_f64());
        if self.inspecting {
            view::inspect(&self.run.level, &self.run.play.world, self.timings, &mut self.run.list);
        }
        if self.paused {
            cards::pause(&self.controls, &mut self.run.list);
        } else if self.shows_card() {
            cards::ending(&mut self.run, !self.programme.levels.is_empty(), &self.controls);
        }
        if let Some(workshop) = &mut self.workshop {
            self.run
                .list
                .sheets
                .take_errors()
                .into_iter()
                .for_each(|fault| workshop.complain(fault));
            workshop.draw(&mut self.run.list);
        }
    }
}
