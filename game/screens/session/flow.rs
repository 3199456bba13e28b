//! From page to page, and into and out of levels.

use std::sync::atomic::Ordering;

use bb_engine::audio::Sound;
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::Session;
use crate::level::campaign;
use crate::play::Outcome;
use crate::screens::attempt::{Attempt, Origin};
use crate::screens::context::{BACK, Context};
use crate::screens::diorama::{Acting, Diorama};
use crate::screens::pages::{Change, Complete, Ending, GameOver, Go, Page, Pause};

/// The card at the end of a level comes after this long, so that a late jump does not dismiss it.
const CARD_DELAY: Ticks = Ticks(50);
const PAUSE: Sound = Sound::new("pause").vary(0.0);
const WIPE: Sound = Sound::new("menu_wipe");

/// Keeps `shown` to the scene of the innermost page that has one, and says what the hero does in it.
pub fn backdrop<'a>(
    shown: &'a mut Option<Diorama>,
    menus: &[Box<dyn Page>],
) -> (&'a mut Diorama, Acting) {
    let mut scenes = menus.iter().rev().filter_map(|page| page.scene());
    let scene = scenes.next().expect("the title has a scene");
    shown.take_if(|shown| shown.file != scene.level.file);
    let diorama = shown.get_or_insert_with(|| {
        // An author's art may be broken, which is told when the level is played.
        let mut made = std::iter::once(scene).chain(scenes).map(|s| Diorama::new(s.level, s.lead));
        let mut diorama = made.find_map(Result::ok).expect("the title's art is built in");
        diorama.file.clone_from(&scene.level.file);
        diorama
    });
    (diorama, scene.acting)
}

impl Session {
    fn pages(&mut self) -> (&mut Vec<Box<dyn Page>>, &mut Context) {
        (if self.attempt.is_some() { &mut self.cards } else { &mut self.menus }, &mut self.context)
    }

    /// Lets the page on show act, and goes where it says. None acts while the scene is changing.
    pub(super) fn with_page(&mut self, act: impl FnOnce(&mut dyn Page, &mut Context) -> Go) {
        let changing = self.wipe.is_closing();
        let (pages, context) = self.pages();
        let Some(page) = pages.last_mut().filter(|_| !changing) else { return };
        match act(&mut **page, context) {
            Go::Stay => {}
            Go::Open(page) => self.open(page),
            Go::Back => {
                pages.pop();
                context.audio.play(BACK);
                self.show();
            }
            Go::Retry => {
                self.attempt.iter_mut().for_each(|attempt| attempt.retrying = true);
                self.resume();
            }
            Go::Change(change) => {
                context.audio.play(WIPE);
                self.wipe.begin(change);
            }
        }
    }

    pub(super) fn open(&mut self, page: Box<dyn Page>) {
        // Whichever way the player leaves the page, the level is then to run.
        self.attempt.iter_mut().for_each(Attempt::release);
        self.pages().0.push(page);
        self.show();
    }

    /// Brings up whatever is now on top.
    fn show(&mut self) {
        let (pages, context) = self.pages();
        context.age = Ticks::ZERO;
        if let Some(page) = pages.last_mut() {
            page.shown(context);
        }
        if self.bound != self.context.store.settings.bindings {
            self.bound = self.context.store.settings.bindings.clone();
            self.controls = self.bound.controls();
        }
        self.controls.forget_presses();
    }

    pub(super) fn pause(&mut self) {
        let playing = self.attempt.as_ref().filter(|attempt| !attempt.run.is_over());
        if let Some(attempt) = playing.filter(|_| self.cards.is_empty()) {
            self.context.audio.play(PAUSE);
            self.open(Box::new(Pause::new(attempt)));
        }
    }

    pub(super) fn resume(&mut self) {
        self.context.audio.play(BACK);
        self.cards.clear();
        self.show();
    }

    pub(super) fn quit(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Puts up the card of a run that has ended, and takes it down if that is rewound or reloaded.
    pub(super) fn follow_the_run(&mut self) {
        let Some(attempt) = self.attempt.as_ref().filter(|_| !self.is_paused()) else { return };
        if attempt.run.over_for <= CARD_DELAY || attempt.is_replay() {
            self.cards.clear();
        } else if self.cards.is_empty() {
            self.open(match attempt.run.play.outcome() {
                Outcome::Won => Box::new(Complete::new(attempt)),
                _ => Box::new(GameOver::new(attempt)),
            });
        }
    }

    /// Makes a change of scene, now that the view is covered.
    pub(super) fn change(&mut self, change: Change) -> Result<(), FileError> {
        let started = match change {
            Change::Quit => {
                self.wipe.begin(Change::Quit);
                self.quit();
                return Ok(());
            }
            Change::Restart => {
                self.attempt.as_mut().map_or(Ok(()), Attempt::restart)?;
                self.attempt.take().map(Ok)
            }
            Change::Campaign(place) => Some(
                campaign::level(&(place + 1).to_string())
                    .and_then(|level| Attempt::new(level, Origin::Campaign(place), None, false)),
            ),
            Change::Play(level, origin) => {
                Some(Attempt::new(*level, origin, None, origin == Origin::MyLevels))
            }
            Change::Leave => None,
            Change::Title | Change::Ending => {
                self.menus.truncate(1);
                if matches!(change, Change::Ending) {
                    self.menus.push(Box::new(Ending::new(&self.context)));
                }
                None
            }
        };
        if let Some(Origin::Campaign(place)) = self.attempt.as_ref().map(|attempt| attempt.origin) {
            self.menus.iter_mut().for_each(|page| page.was_playing(place));
        }
        self.attempt = started
            .and_then(|started| started.map_err(|fault| self.notices.add(fault.to_string())).ok());
        if self.attempt.is_some() {
            self.wipe.cut();
        }
        self.backdrop = None;
        self.cards.clear();
        self.show();
        Ok(())
    }
}
