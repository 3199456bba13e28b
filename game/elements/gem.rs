//! The gem: a prize for leaving the main route.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use super::pick_up::{self, PickUp};
use crate::rules::{Cue, Debris, Kind};

/// The gem's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 10),
    depth: pick_up::DEPTH,
    light: |_, _| Some(GLOW),
    ..Kind::new("gem", HELP, |thing, world| GEM.spawn(thing, world))
};

const GLOW: Light = Light::new(Colour::hex(0x80ffe8), 40).strength(0.9);
const HELP: &str = "An optional prize. Once the hero has stood safely with it, or taken it to a flag, he keeps it when he dies.";

const GEM: PickUp = PickUp {
    gives: |state, id| {
        state.gems += 1;
        state.carried.push(id);
    },
    cue: &Cue::jingle("gem").effect("sparkle").debris(Debris::Sparkles),
};
