//! The shield, with which the hero's touch kills.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use super::pick_up::{self, PickUp};
use crate::rules::{Cue, Debris, Hbf, Kind, World};

/// The shield's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    depth: pick_up::DEPTH,
    light: |_, _| Some(GLOW),
    ..Kind::new("shield", HELP, |thing, world| SHIELD.spawn(thing, world))
};

const GLOW: Light = Light::new(Colour::hex(0xa0d8ff), 40).strength(0.9);
const HELP: &str = "For 8 seconds nothing can attack the hero, and he kills the enemies that he touches, except indestructible ones. It is there again after a death or a retry.";

const SHIELD: PickUp = PickUp {
    gives: |state, _, sprite| {
        state.shield = Hbf::FULL_SHIELD;
        state.taken_shields.push(sprite);
    },
    cue: &Cue::jingle("shield").effect("sparkle").debris(Debris::Sparkles),
};

/// Puts every shield that has been taken back in its place.
pub(crate) fn renew(world: &mut World) {
    for sprite in std::mem::take(&mut world.state.taken_shields) {
        world.spawn(sprite, SHIELD);
    }
}
