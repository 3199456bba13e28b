//! The door ends the level, once no key is left to find and its `needs` is met.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::key;
use crate::hero;
use crate::rules::wiring::NEEDS;
use crate::rules::{Cue, Debris, Hbf, Kind, Thing, Timing, World};

/// The door's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(16, 24),
    depth: 5,
    shadow: false,
    light: |_, _| Some(GLOW),
    properties: &[NEEDS.spec],
    ..Kind::new(
        "door",
        "Touching it ends the level. Where the level has keys with no colour, it needs them all.",
        spawn,
    )
};

const GLOW: Light = Light::new(Colour::hex(0xffd8a0), 60).strength(0.8);
/// It can be entered meanwhile.
static OPENING: Timing = Timing::length("door", "opening");

const RATTLE: Cue = Cue::sound("door_locked").stretch(-0.06);
const OPEN: Cue = Cue::jingle("door_open").effect("sparkle").debris(Debris::Sparkles).far();
const WIN: Cue = Cue::jingle("win").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Serialize)]
struct Door {
    locked: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    world.spawn(thing.sprite().playing("open"), Door { locked: false })
}

/// Whether a door waits for a key or a signal.
pub(crate) fn is_locked(world: &World, door: SpriteId) -> bool {
    key::for_door(world).next().is_some() || !world.state.signals.is_met(door)
}

impl Behaviour<Hbf> for Door {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let was_locked = std::mem::replace(&mut self.locked, is_locked(world, me));
        if self.locked {
            world[me].play("locked");
        } else if was_locked {
            OPEN.give(me, world);
            world[me].play("opening");
            world.after(me, OPENING.get(), |me, world| {
                if !is_locked(world, me) {
                    world[me].play("open");
                }
            });
        }
    }

    fn touch_begin(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if is_locked(world, me) {
            RATTLE.give(me, world);
        }
    }

    fn touch(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if !is_locked(world, me) && hero::win(world) {
            WIN.give(me, world);
        }
    }
}
