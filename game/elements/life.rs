//! The extra life.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use super::pick_up::{self, PickUp};
use crate::rules::{Cue, Debris, Kind};

/// The life's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 10),
    depth: pick_up::DEPTH,
    light: |_, _| Some(GLOW),
    ..Kind::new("life", HELP, |thing, world| LIFE.spawn(thing, world))
};

const GLOW: Light = Light::new(Colour::hex(0xffb0d0), 36).strength(0.8);
const HELP: &str = "One more life. It does not come back after a death.";

const LIFE: PickUp = PickUp {
    gives: |state, id| {
        state.lives += 1;
        state.kept.push(id);
    },
    cue: &Cue::jingle("life").effect("sparkle").debris(Debris::Sparkles),
};
