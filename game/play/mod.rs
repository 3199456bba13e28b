//! One run through a level, with its deaths and returns, to its end.

mod recording;
mod trace;

use std::sync::Arc;

use bb_engine::hash::{self, StateHash};
use bb_engine::limits::COORDINATE;
use bb_engine::prelude::*;
use serde::Serialize;

pub use recording::{Recording, Verdict};
pub use trace::{Summary, Trace};

use crate::harm::hurt;
use crate::level::Level;
use crate::rules::buttons::RETRY;
use crate::rules::{Cause, Cue, Debris, Fate, Message, TILE, World, layers};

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

/// A level being played. Like its world it is cheap to clone, and knows no window or device.
#[derive(Clone)]
pub struct Play {
    /// The level as it is now.
    pub world: World,
    /// The level as it was at the last checkpoint, or at the start.
    saved: Arc<World>,
    ticks: Ticks,
    deaths: u32,
    returns: u32,
}

impl Play {
    /// A run that is about to take its first tick.
    pub fn new(level: &Level, seed: u64) -> Self {
        let world = level.world(seed);
        Self { saved: Arc::new(world.clone()), world, ticks: Ticks::ZERO, deaths: 0, returns: 0 }
    }

    /// A fresh run of a level that has been edited, with the hero where he is in this one. If he is
    /// not playing, or there is no room there now, he is at the start.
    pub(crate) fn moved_to(&self, level: &Level) -> Self {
        let mut play = Self::new(level, 0);
        let (world, id) = (&mut play.world, play.saved.state.hero);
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
        let (before, fate) = (self.outcome(), self.world.state.fate);
        self.world.step(held);
        remove_the_fallen(&mut self.world);
        if before != Outcome::Playing {
            return;
        }
        self.ticks.count_up();
        let state = &mut self.world.state;
        self.deaths += u32::from(fate == Fate::Alive && state.fate == Fate::Dying);
        if std::mem::take(&mut state.at_checkpoint) && state.fate == Fate::Alive {
            self.save();
        }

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

    /// A hash of all that decides how the run goes on.
    pub fn state_hash(&self) -> StateHash {
        hash::of(&(self.world.state_hash().0, self.saved.state_hash().0, self.ticks, self.deaths))
    }

    /// The hero is saved standing at the checkpoint, however fast he came through it.
    fn save(&mut self) {
        let mut saved = self.world.clone();
        if let Some(checkpoint) = saved.state.checkpoint.and_then(|id| saved.get(id)) {
            saved.send(saved.state.hero, Message::Return(checkpoint.rect()));
        }
        self.saved = Arc::new(saved);
    }

    fn go_back(&mut self) {
        let now = self.world.state.clone();
        self.world.restore(&self.saved);
        now.kept.iter().for_each(|&taken| _ = self.world.kill(taken));
        let state = &mut self.world.state;
        (state.lives, state.gems, state.kept) = (now.lives, now.gems, now.kept);
        RETURN.give(now.hero, &mut self.world);
        self.returns += 1;
    }
}

/// Whatever has left by the top or the bottom is gone, unless its gravity will bring it back.
fn remove_the_fallen(world: &mut World) {
    let bounds = world.tiles.bounds();
    for edge in [Dir::Up, Dir::Down] {
        world.each_at(bounds.beside(edge, COORDINATE), layers::BODIES, |world, id| {
            let gone = bounds.gap_to(world[id].rect(), edge) >= 0;
            if gone && world[id].gravity().dir() != Some(edge.opposite()) {
                hurt(world, id, Cause::Fell);
            }
        });
    }
}
