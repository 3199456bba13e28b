//! What a run goes back to, and the rules by which a flag takes its place.

use bb_engine::hash::{self, StateHash};
use bb_engine::prelude::*;

use super::fallen::step;
use crate::elements::{checkpoint, shield};
use crate::hero;
use crate::rules::harm::hurt_box;
use crate::rules::{Fate, Hbf, World, layers};

/// A hero who comes back and does nothing lives at least this long.
pub(crate) const SAFE_FOR: Ticks = Ticks::seconds(3.0);
/// One who is still falling or sinking then is watched for up to this long in all, short of his air.
const LONGEST_FALL: Ticks = Ticks::seconds(10.0);

/// The level as it was at a flag, or at the start.
pub(crate) struct Save {
    world: World,
    /// Every flag that has been taken, in the order in which each first was.
    flags: Vec<SpriteId>,
}

impl Save {
    pub(crate) fn at_start(world: &World) -> Self {
        Self { world: world.clone(), flags: Vec::new() }
    }

    /// Whether a hero who has come to `flag` wants it: not if he has only fallen back to it.
    pub(crate) fn gives_way_to(&self, flag: SpriteId, now: &Hbf) -> bool {
        let place = |flag| self.flags.iter().position(|&taken| Some(taken) == flag);
        let is_earlier =
            place(Some(flag)).is_some_and(|it| Some(it) < place(self.world.state.checkpoint));
        !is_earlier || now.gains() > self.world.state.gains()
    }

    /// The save that follows this one at `flag`, if it is safe to come back to.
    pub(crate) fn next(&self, flag: SpriteId, now: &World) -> Option<Self> {
        let (world, mut flags) = (tried_at(flag, now)?, self.flags.clone());
        if !flags.contains(&flag) {
            flags.push(flag);
        }
        Some(Self { world, flags })
    }

    /// Sets a world back to this, but for what the hero keeps.
    pub(crate) fn restore(&self, world: &mut World) {
        let Hbf { lives, gems, kept, carried, .. } = world.state.clone();
        world.restore(&self.world);
        kept.iter().for_each(|&taken| _ = world.kill(taken));
        let state = &mut world.state;
        (state.lives, state.gems, state.kept) = (lives, gems - carried.len() as u32, kept);
        shield::renew(world);
    }

    pub(crate) fn state_hash(&self) -> StateHash {
        hash::of(&(self.world.state_hash().0, &self.flags))
    }
}

/// The level with the hero standing at `flag`, if he has room there and can wait in safety.
///
/// It plays the wait on a clone, so it costs up to as many ticks as that lasts.
pub(crate) fn tried_at(flag: SpriteId, now: &World) -> Option<World> {
    let mut saved = now.clone();
    hero::stand_at(flag, &mut saved).then_some(())?;
    checkpoint::raise(flag, &mut saved);
    saved[flag].play("active");
    saved.state.keep_gems();

    can_wait(saved.clone()).then_some(saved)
}

fn can_wait(mut trial: World) -> bool {
    shield::renew(&mut trial);
    let (mut falling, mut in_harms_way) = (true, Ticks::ZERO);
    for tick in 1..=LONGEST_FALL.0 {
        step(&mut trial, Buttons::NONE);
        let Some(hero) = hero::target(&trial) else { return trial.state.fate == Fate::Won };
        falling &= hero.vel.y > 0.0 && !hero.on_ground();
        in_harms_way.count_up();
        if trial.first_at(hurt_box(hero), layers::HAZARD).is_none() {
            in_harms_way = Ticks::ZERO;
        }
        if tick >= SAFE_FOR.0 && !falling {
            break;
        }
    }
    // His grace lasts while he waits, but would not save him from spikes that never hide.
    in_harms_way.0 < SAFE_FOR.0 * 2 / 3
}
