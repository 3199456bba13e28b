//! The key. The door needs every one in the level.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::registry::Kind;
use crate::rules::{Cue, Hbf, World};

/// The key's entry in the registry.
pub const KIND: Kind = Kind {
    size: ivec2(10, 12),
    depth: 40,
    ..Kind::new(
        "key",
        "The door opens when the hero has every key in the level.",
        |thing, world| world.spawn(thing.sprite(), Key),
    )
};

const TAKE: Cue = Cue::jingle("key").effect("sparkle");

#[derive(Clone, Serialize)]
struct Key;

impl Behaviour<Hbf> for Key {
    fn touch(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        world.state.keys += 1;
        TAKE.give(me, world);
        world.kill(me);
    }
}
