//! The checkpoint: the hero comes back to the last one he touched, with the level as it was then.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::registry::Kind;
use crate::rules::{Cue, Debris, Hbf, World};

/// The checkpoint's entry in the registry.
pub const KIND: Kind = Kind {
    size: ivec2(12, 24),
    depth: 8,
    light: |world, me| {
        Some(if world.state.checkpoint == Some(me) { GLOW } else { GLOW.strength(0.5) })
    },
    ..Kind::new("checkpoint", HELP, |thing, world| world.spawn(thing.sprite(), Checkpoint))
};

const GLOW: Light = Light::new(Colour::hex(0xb0ffe0), 60).strength(1.0);
const HELP: &str = "After a death or a retry the hero comes back here, with the level as it was when he last touched it.";
/// The length of its `raise` animation.
const RAISING: Ticks = Ticks(27);

const RAISE: Cue = Cue::jingle("checkpoint").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Serialize)]
struct Checkpoint;

impl Behaviour<Hbf> for Checkpoint {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if world.state.checkpoint != Some(me) {
            world[me].play("idle");
        } else if world[me].look.age >= RAISING {
            world[me].play("active");
        }
    }

    fn touch_begin(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        world.state.at_checkpoint = true;
        if world.state.checkpoint.replace(me) != Some(me) {
            RAISE.give(me, world);
            world[me].play("raise");
        }
    }
}
