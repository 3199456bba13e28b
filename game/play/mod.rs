//! Playing a level with no window: the state of play, and a run that is recorded and rewound.

mod fallen;
mod recording;
mod reprieve;
mod run;
mod save;
mod trace;
mod trial;

use std::sync::Arc;

use bb_engine::Simulation;
use bb_engine::hash::{self, Part, StateHash};
use bb_engine::prelude::*;
use serde::Serialize;

pub use recording::{Recording, Verdict};
pub use reprieve::Reprieve;
pub use run::Run;
pub use trace::{Summary, Trace};
pub(crate) use trial::{SAFE_FOR, is_safe_at};

use self::save::Save;
use self::trial::{LONGEST_FALL, Trial};
use crate::elements::checkpoint;
use crate::level::Level;
use crate::rules::buttons::{RETRY, SPARE_LIVES};
use crate::rules::{Cue, Debris, Fate, TILE, World};

/// A flag that was not safe is tried again after this long, if the hero is still at it.
const NEXT_TRY: Ticks = Ticks::seconds(0.5);
/// The ticks of a flag's trial that are played in each tick, so that no one frame pays for all of it.
const TRIAL_PACE: Ticks = Ticks(36);

const RETURN: Cue = Cue::sound("respawn").effect("respawn").debris(Debris::Sparkles);
const GAME_OVER: Cue = Cue::jingle("game_over");

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It has not ended.
    Playing,
    /// The hero reached the door or the princess.
    Won,
    /// He has no lives left.
    Lost,
}

/// The hero's stay at a flag, which saves once, and again if he gains something there.
#[derive(Clone, Copy, Default, Serialize)]
struct Visit {
    flag: Option<SpriteId>,
    /// His gains when it saved.
    saved_with: Option<u64>,
    next_try: Ticks,
}

/// A level being played. Like its world it is cheap to clone, and knows no window or device.
#[derive(Clone)]
pub struct Play {
    /// The level as it is now.
    pub world: World,
    /// The level as it was at the last checkpoint, or at the start.
    saved: Arc<Save>,
    visit: Visit,
    /// The flag that he has just touched, which is taken if it proves safe.
    trial: Option<Arc<Trial>>,
    ticks: Ticks,
    deaths: u32,
    returns: u32,
    saves: u32,
}

impl Play {
    /// A run that is about to take its first tick.
    pub fn new(level: &Level, seed: u64) -> Self {
        let world = level.world(seed);
        let (saved, visit) = (Arc::new(Save::at_start(&world)), Visit::default());
        Self {
            world,
            saved,
            visit,
            trial: None,
            ticks: Ticks::ZERO,
            deaths: 0,
            returns: 0,
            saves: 0,
        }
    }

    /// A fresh run of a level that has been edited, with the hero where he is in this one. If he is
    /// not playing, or there is no room there now, he is at the start.
    pub(crate) fn moved_to(&self, level: &Level) -> Self {
        let mut play = Self::new(level, 0);
        let (id, world) = (play.world.state.hero, &mut play.world);
        if let Some(old) = crate::hero::target(&self.world) {
            let mut nudges = (0..=2 * TILE).map(|by| old.rect().moved(old.down().vec() * -by));
            if let Some(place) = nudges.find(|&place| world.fits(id, place)) {
                world.set_gravity(id, old.down().into());
                world.set_gravity(id, old.gravity());
                world.place(id, place);
                (world[id].vel, world[id].facing, world[id].climbing) =
                    (old.vel, old.facing, old.climbing);
            }
        }
        play
    }

    /// Runs one tick. After the end the world goes on, for the picture's sake, but is not counted.
    pub fn step(&mut self, held: impl Into<Buttons>) {
        self.advance(held.into(), Self::visit_flag);
    }

    /// As [`Self::step`], but no flag is tried or taken. Flags change nothing until the hero goes
    /// back, so this is for a search in which he never does.
    pub(crate) fn step_without_saving(&mut self, held: Buttons) {
        self.advance(held, |_| {});
    }

    /// Whether a tick with these buttons would be part of the run. One that has been lost goes on
    /// from the checkpoint with an assist that spares lives.
    pub(crate) fn goes_on_with(&self, held: Buttons) -> bool {
        match self.outcome() {
            Outcome::Playing => true,
            Outcome::Won => false,
            Outcome::Lost => spares_lives(held),
        }
    }

    fn advance(&mut self, held: Buttons, at_flags: impl FnOnce(&mut Self)) {
        let (counts, fate) = (self.goes_on_with(held), self.world.state.fate);
        fallen::step(&mut self.world, held);
        if !counts {
            return;
        }
        self.ticks.count_up();
        let state = &mut self.world.state;
        self.deaths += u32::from(fate == Fate::Alive && state.fate == Fate::Dying);
        if state.lives == 0 && spares_lives(held) {
            state.lives = 1;
        }
        at_flags(self);

        let (state, retry) = (&self.world.state, self.world.input().pressed(RETRY));
        if self.outcome() == Outcome::Lost {
            GAME_OVER.give(state.hero, &mut self.world);
        } else if state.lives > 0 && (state.fate == Fate::Dead || retry && state.fate != Fate::Won)
        {
            self.go_back();
        }
    }

    /// How the run stands.
    pub fn outcome(&self) -> Outcome {
        match self.world.state.fate {
            Fate::Won => Outcome::Won,
            Fate::Dead if self.world.state.lives == 0 => Outcome::Lost,
            _ => Outcome::Playing,
        }
    }

    /// The ticks from the start to now, or to the end.
    pub fn ticks(&self) -> Ticks {
        self.ticks
    }

    /// How often the hero has died. A retry is not a death.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// How often he has gone back to a checkpoint or the start.
    pub fn returns(&self) -> u32 {
        self.returns
    }

    /// How often a flag has been taken.
    pub(crate) fn saves(&self) -> u32 {
        self.saves
    }

    /// A hash of all that decides how the run goes on.
    pub fn state_hash(&self) -> StateHash {
        let worlds = [self.world.state_hash().0, self.saved.state_hash().0];
        let run = hash::of(&(worlds, self.visit, self.ticks, self.deaths));
        self.trial.as_ref().map_or(run, |trial| hash::of(&(run.0, trial.state_hash().0)))
    }

    fn visit_flag(&mut self) {
        let (flag, gains) = (checkpoint::reached(&self.world), self.world.state.gains());
        if flag != self.visit.flag {
            self.visit = Visit { flag, ..Visit::default() };
        }
        self.visit.next_try.count_down();
        let is_due = self.visit.saved_with != Some(gains) && !self.visit.next_try.is_running();
        let wanted = |&flag: &_| is_due && self.saved.gives_way_to(flag, &self.world.state);
        if let Some(flag) = flag.filter(wanted).filter(|_| self.trial.is_none()) {
            self.trial = Trial::new(flag, &self.world).map(Arc::new);
            self.visit.next_try = NEXT_TRY;
        }
        self.play_trial(TRIAL_PACE);
    }

    /// Goes on with the trial of a flag, if there is one, and takes the flag if that ends well.
    fn play_trial(&mut self, ticks: Ticks) {
        let Some(mut trial) = self.trial.take().map(Arc::unwrap_or_clone) else { return };
        match trial.play(ticks) {
            None => self.trial = Some(Arc::new(trial)),
            Some(false) => {}
            Some(true) => {
                if self.visit.flag == Some(trial.flag) {
                    self.visit.saved_with = Some(trial.world.state.gains());
                    self.visit.next_try = Ticks::ZERO;
                }
                self.world.state.keep_gems();
                checkpoint::raise(trial.flag, &mut self.world);
                self.saved = Arc::new(self.saved.next(trial));
                self.saves += 1;
            }
        }
    }

    fn go_back(&mut self) {
        self.play_trial(LONGEST_FALL);
        self.saved.restore(&mut self.world);
        let state = &self.world.state;
        self.visit =
            Visit { flag: state.checkpoint, saved_with: Some(state.gains()), ..Visit::default() };
        RETURN.give(state.hero, &mut self.world);
        self.returns += 1;
    }
}

impl Simulation for Play {
    fn step(&mut self, input: TickInput) {
        self.step(input.of(Player::FIRST).unwrap_or_default().buttons);
    }

    fn state_hash(&self) -> StateHash {
        self.state_hash()
    }

    fn footprint(&self) -> usize {
        self.world.footprint()
    }

    fn parts(&self) -> Vec<Part> {
        Simulation::parts(&self.world)
    }

    fn scramble_looks(&mut self) {
        self.world.scramble_looks();
    }
}

fn spares_lives(held: Buttons) -> bool {
    SPARE_LIVES.into_iter().any(|assist| held.has(assist))
}
