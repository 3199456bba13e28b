//! The door ends the level, once no key is left to find.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::key;
use crate::hero;
use crate::rules::{Cue, Debris, Hbf, Kind, Thing, Timing, World};

/// The door's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(16, 24),
    depth: 5,
    shadow: false,
    light: |_, _| Some(GLOW),
    ..Kind::new(
        "door",
        "Touching it ends the level. Where the level has keys, it needs them all.",
        spawn,
    )
};

const GLOW: Light = Light::new(Colour::hex(0xffd8a0), 60).strength(0.8);
/// It can be entered meanwhile.
static OPENING: Timing = Timing::length("door", "opening");

const RATTLE: Cue = Cue::sound("door_locked").stretch(-0.06);
const OPEN: Cue = Cue::jingle("door_open").effect("sparkle").debris(Debris::Sparkles);
const WIN: Cue = Cue::jingle("win").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Serialize)]
struct Door {
    locked: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    world.spawn(thing.sprite().playing("open"), Door { locked: false })
}

fn keys_are_missing(world: &World) -> bool {
    world.count_kind(key::KIND.name) > 0
}

impl Behaviour<Hbf> for Door {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let was_locked = std::mem::replace(&mut self.locked, keys_are_missing(world));
        if self.locked {
            world[me].play("locked");
        } else if was_locked {
            OPEN.give(me, world);
            world[me].play("opening");
            world.after(me, OPENING.get(), |me, world| world[me].play("open"));
        }
    }

    fn touch_begin(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if keys_are_missing(world) {
            RATTLE.give(me, world);
        }
    }

    fn touch(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if !keys_are_missing(world) && hero::win(world) {
            WIN.give(me, world);
        }
    }
}
