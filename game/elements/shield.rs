//! The shield, with which the hero's touch kills.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::pick_up;
use crate::rules::{Cue, Debris, Hbf, Kind, Property, World};

/// The shield's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    depth: pick_up::DEPTH,
    light: |_, _| Some(GLOW),
    properties: &[SECONDS.spec],
    ..Kind::new("shield", HELP, |thing, world| {
        world.spawn(thing.sprite(), Shield(thing.get(SECONDS)))
    })
};

const GLOW: Light = Light::new(Colour::hex(0xa0d8ff), 40).strength(0.9);
const HELP: &str = "For a while nothing can attack the hero, and he kills the enemies that he touches, except indestructible ones. It is there again after a death or a retry.";
const SECONDS: Property<Ticks> =
    Property::seconds("seconds", 8.0, [1.0, 8.0], "How long it lasts.");

const TAKEN: Cue = Cue::jingle("shield").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Serialize)]
struct Shield(Ticks);

impl Behaviour<Hbf> for Shield {
    fn touch(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if let Some(sprite) = pick_up::take(me, &TAKEN, world) {
            world.state.shield = world.state.shield.max(self.0);
            world.state.taken_shields.push((sprite, self.0));
        }
    }
}

/// Puts every shield that has been taken back in its place.
pub(crate) fn renew(world: &mut World) {
    for (sprite, lasts) in std::mem::take(&mut world.state.taken_shields) {
        world.spawn(sprite, Shield(lasts));
    }
}
