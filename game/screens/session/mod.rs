//! One sitting at the game: what each frame does, and what it shows.

mod flow;
mod input;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bb_engine::audio::Audio;
use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::input::{Controls, DeviceEvent};
use bb_engine::prelude::*;
use bb_engine::time::Clock;

use super::attempt::{Attempt, Origin};
use super::commands::Held;
use super::context::Context;
use super::diorama::Diorama;
use super::notices::Notices;
use super::pages::{Change, Page, Screen, Title};
use super::run::Run;
use super::wipe::Wipe;
use crate::level::Level;
use crate::play::Recording;
use crate::store::{Bindings, Device, Store};

const MUSIC_FADE: Duration = Duration::from_millis(400);
const PAUSED_MUSIC: f32 = 0.3;

/// What is to be played. By default it is the whole game, from its title.
#[derive(Default)]
pub struct Programme {
    /// One level to go straight into.
    pub level: Option<Level>,
    /// Buttons to play in it in place of the player's.
    pub replay: Option<Recording>,
    /// Where to record its first run.
    pub record: Option<PathBuf>,
    /// Whether it is read again when its files are saved.
    pub reloads: bool,
    /// Set from another thread to quit as the player would.
    pub stop: Arc<AtomicBool>,
}

/// A programme being played, with or without a window.
///
/// ```
/// use bb_engine::audio::Audio;
/// use bb_engine::input::{DeviceEvent, Key};
/// use hbf::screens::{Programme, Screen, Session};
/// use hbf::{assets::Assets, store::Store};
///
/// let mut session = Session::new(Programme::default(), Store::open(None), Audio::new(Assets).0)?;
/// session.advance(0.0, &[DeviceEvent::Down(Key::Enter.into())])?;
/// while session.screen() != Screen::Playing {
///     session.advance(1.0 / 60.0, &[])?;
/// }
/// assert_eq!(session.draw().to_image().dimensions(), (480, 270));
/// # Ok::<(), bb_engine::files::FileError>(())
/// ```
pub struct Session {
    context: Context,
    /// The pages from the title inward. They wait here while a level is played.
    menus: Vec<Box<dyn Page>>,
    backdrop: Option<Diorama>,
    attempt: Option<Attempt>,
    /// The pages over the level.
    cards: Vec<Box<dyn Page>>,
    wipe: Wipe<Change>,
    notices: Notices,
    held: Held,
    /// The game's controls, and the bindings that they were made from.
    controls: Controls,
    bound: Bindings,
    /// Whether the window has lost the keyboard, and nothing has been pressed since.
    unfocused: bool,
    /// The pace of the menus, which the game's speed does not change.
    clock: Clock,
    stop: Arc<AtomicBool>,
}

impl Session {
    /// A session that has not yet shown a frame. It fails only on an author's own art.
    pub fn new(programme: Programme, store: Store, audio: Audio) -> Result<Self, FileError> {
        let Programme { level, replay, record, reloads, stop } = programme;
        let attempt = level.map(|level| Attempt::new(level, Origin::CommandLine, replay, reloads));
        let bound = store.settings.bindings.clone();
        let mut session = Self {
            context: Context {
                store,
                audio,
                device: Device::Keys,
                age: Ticks::ZERO,
                repeating: false,
            },
            menus: Vec::new(),
            backdrop: None,
            wipe: Wipe::new(attempt.is_none()),
            attempt: attempt.transpose()?,
            cards: Vec::new(),
            notices: Notices::default(),
            held: Held::default(),
            controls: bound.controls(),
            bound,
            unfocused: false,
            clock: Clock::default(),
            stop,
        };
        match &mut session.attempt {
            Some(attempt) => attempt.record_to = record,
            None => session.open(Box::new(Title::new())),
        }
        Ok(session)
    }

    /// Takes in a frame's events, and lets `seconds` pass. It fails only where a recording cannot be
    /// written, or a level from the command line cannot be started again.
    pub fn advance(&mut self, seconds: f64, events: &[DeviceEvent]) -> Result<(), FileError> {
        events.iter().try_for_each(|&event| self.hear(event))?;
        match &mut self.attempt {
            Some(attempt) if attempt.is_being_edited() => {
                attempt.away = self.unfocused && self.cards.is_empty() && !attempt.run.is_over();
            }
            Some(attempt) if self.unfocused && !attempt.is_replay() => self.pause(),
            _ => {}
        }
        let paused = self.is_paused() || self.wipe.is_closing();
        if let Some(attempt) = &mut self.attempt {
            attempt.advance(seconds, paused, &mut self.controls, &mut self.context)?;
        }
        self.follow_the_run();
        let ticks = self.clock.advance(seconds);
        for tick in 1..=ticks {
            self.tick(tick == ticks)?;
        }
        // A page that is hidden or closed may have no other frame.
        if events.contains(&DeviceEvent::FocusLost) {
            self.context.store.save();
        } else {
            self.context.store.keep_saved(seconds);
        }
        self.context.store.take_notices().into_iter().for_each(|notice| self.notices.add(notice));
        self.play_music();
        Ok(())
    }

    /// Draws the frame.
    pub fn draw(&mut self) -> &mut DrawList {
        let (list, page) = match &mut self.attempt {
            Some(attempt) => (attempt.draw(&self.controls, &self.context), self.cards.last()),
            None => (flow::backdrop(&mut self.backdrop, &self.menus).0.draw(), self.menus.last()),
        };
        if let Some(page) = page {
            page.draw(&self.context, list);
        }
        self.wipe.draw(list);
        self.notices.draw(list);
        list
    }

    /// Writes the recording and saves. Call it after the last frame.
    pub fn close(&mut self) -> Result<(), FileError> {
        self.context.store.save();
        self.context.store.take_notices().into_iter().for_each(|notice| self.notices.add(notice));
        self.attempt.as_mut().map_or(Ok(()), Attempt::finish_recording)
    }

    /// Whether the player has quit, or the replay has been shown.
    pub fn is_over(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.attempt.as_ref().is_some_and(Attempt::is_spent)
    }

    /// What is on show.
    pub fn screen(&self) -> Screen {
        let pages = if self.attempt.is_some() { &self.cards } else { &self.menus };
        let shown = pages.last().map_or(Screen::Playing, |page| page.screen());
        if self.wipe.is_closing() { Screen::Changing } else { shown }
    }

    /// The run of the level that is being played.
    pub fn run(&self) -> Option<&Run> {
        self.attempt.as_ref().map(|attempt| &attempt.run)
    }

    /// The player's progress and settings.
    pub fn store(&self) -> &Store {
        &self.context.store
    }

    /// The trouble that the player is being told of.
    pub fn notice(&self) -> Option<&str> {
        self.notices.current()
    }

    /// The level runs on behind the card at its end, but behind no other page.
    fn is_paused(&self) -> bool {
        let ends = [Screen::Complete, Screen::GameOver];
        self.cards.last().is_some_and(|card| !ends.contains(&card.screen()))
    }

    /// A page does its slow work only in the `last` tick of a frame, so that a late frame is not
    /// followed by a later one.
    fn tick(&mut self, last: bool) -> Result<(), FileError> {
        self.context.age.count_up();
        self.notices.tick();
        if self.attempt.is_none() {
            let (backdrop, acting) = flow::backdrop(&mut self.backdrop, &self.menus);
            backdrop.tick(acting);
        }
        if let Some(command) = self.held.tick() {
            self.context.repeating = true;
            self.with_page(|page, context| page.command(command, context));
            self.context.repeating = false;
        }
        self.with_page(|page, context| page.tick(context));
        if last {
            self.with_page(|page, _| page.work());
        }
        self.wipe.tick().map_or(Ok(()), |change| self.change(change))
    }

    fn play_music(&mut self) {
        let tune = match self.run() {
            Some(run) => (!run.is_over()).then_some(run.level.about.theme),
            None => Some("title"),
        };
        let quieter = if self.screen() == Screen::Pause { PAUSED_MUSIC } else { 1.0 };
        let Context { audio, store, .. } = &mut self.context;
        match tune {
            Some(tune) => audio.play_music(tune, MUSIC_FADE),
            None => audio.stop_music(MUSIC_FADE),
        }
        // Squared, so that each step is heard as about the same.
        let gain = |percent: u8| f32::from(percent) * f32::from(percent) / 10_000.0;
        audio.set_music_volume(gain(store.settings.music) * quieter);
        audio.set_effects_volume(gain(store.settings.effects));
        audio.take_errors().iter().for_each(bb_engine::backend::report);
    }
}
