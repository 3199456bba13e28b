//! What all pick-ups share: the hero takes one by touching it.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::{Cue, Fate, Hbf, Thing, World};

/// Pick-ups are drawn in front of the level's fittings and behind its enemies.
pub(super) const DEPTH: i32 = 40;

/// What taking a pick-up does. Its sprite's kind stands for all this in the state hash.
#[derive(Clone, Copy, Serialize)]
pub(super) struct PickUp {
    /// It is given the pick-up's own handle, to note what a return has to know.
    #[serde(skip)]
    pub gives: fn(&mut Hbf, SpriteId),
    #[serde(skip)]
    pub cue: &'static Cue,
}

impl PickUp {
    pub(crate) fn spawn(self, thing: &Thing, world: &mut World) -> SpriteId {
        world.spawn(thing.sprite(), self)
    }
}

impl Behaviour<Hbf> for PickUp {
    fn touch(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if take(me, self.cue, world).is_some() {
            (self.gives)(&mut world.state, me);
        }
    }
}

/// Takes a pick-up out of the world and returns it as it lay, unless the hero is in no state to.
pub(super) fn take(me: SpriteId, cue: &'static Cue, world: &mut World) -> Option<Sprite> {
    (world.state.fate == Fate::Alive).then(|| {
        let sprite = world[me].clone();
        cue.give(me, world);
        world.kill(me);
        sprite
    })
}
