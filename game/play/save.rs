//! What a run goes back to, and the rules by which a flag takes its place.

use bb_engine::hash::{self, StateHash};
use bb_engine::prelude::*;

use super::trial::Trial;
use crate::elements::shield;
use crate::rules::{Hbf, World};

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

    /// The save that follows this one, at a flag that has passed its trial.
    pub(super) fn next(&self, Trial { flag, world, .. }: Trial) -> Self {
        let mut flags = self.flags.clone();
        if !flags.contains(&flag) {
            flags.push(flag);
        }
        Self { world, flags }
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
