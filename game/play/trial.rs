//! Trying the return to a flag before it is taken.

use bb_engine::hash::{self, StateHash};
use bb_engine::prelude::*;

use super::fallen::step;
use crate::elements::{checkpoint, shield};
use crate::hero;
use crate::rules::harm::hurt_box;
use crate::rules::{Fate, World, layers};

/// A hero who comes back and does nothing lives at least this long.
pub(crate) const SAFE_FOR: Ticks = Ticks::seconds(3.0);
/// One who is still falling or sinking then is watched for up to this long in all, short of his air.
pub(super) const LONGEST_FALL: Ticks = Ticks::seconds(10.0);

/// A hero who has come back to a flag and does nothing, played on a clone a part at a time.
#[derive(Clone)]
pub(super) struct Trial {
    pub flag: SpriteId,
    /// The level with him standing at the flag, and the same after the ticks that he has waited.
    pub world: World,
    later: World,
    waited: Ticks,
    is_falling: bool,
    in_harms_way: Ticks,
}

impl Trial {
    /// There is none if he has no room at the flag.
    pub(super) fn new(flag: SpriteId, now: &World) -> Option<Self> {
        let mut world = now.clone();
        hero::stand_at(flag, &mut world).then_some(())?;
        checkpoint::raise(flag, &mut world);
        world[flag].play("active");
        world.state.keep_gems();

        let mut later = world.clone();
        shield::renew(&mut later);
        let (waited, in_harms_way) = (Ticks::ZERO, Ticks::ZERO);
        Some(Self { flag, world, later, waited, is_falling: true, in_harms_way })
    }

    /// Plays on for up to so many ticks, and returns whether the flag is safe if that is known by then.
    pub(super) fn play(&mut self, ticks: Ticks) -> Option<bool> {
        (0..ticks.0).find_map(|_| self.tick())
    }

    fn tick(&mut self) -> Option<bool> {
        step(&mut self.later, Buttons::NONE);
        self.waited.count_up();
        let Some(hero) = hero::target(&self.later) else {
            return Some(self.later.state.fate == Fate::Won);
        };
        self.is_falling &= hero.vel.y > 0.0 && !hero.on_ground();
        self.in_harms_way.count_up();
        if self.later.first_at(hurt_box(hero), layers::HAZARD).is_none() {
            self.in_harms_way = Ticks::ZERO;
        }
        let is_over = self.waited >= if self.is_falling { LONGEST_FALL } else { SAFE_FOR };
        // His grace lasts while he waits, but would not save him from spikes that never hide.
        is_over.then_some(self.in_harms_way.0 < SAFE_FOR.0 * 2 / 3)
    }

    pub(super) fn state_hash(&self) -> StateHash {
        hash::of(&(self.world.state_hash().0, self.waited))
    }
}

/// Whether the hero has room at `flag` and can wait there in safety. It plays the whole wait.
pub(crate) fn is_safe_at(flag: SpriteId, now: &World) -> bool {
    Trial::new(flag, now).and_then(|mut trial| trial.play(LONGEST_FALL)) == Some(true)
}
