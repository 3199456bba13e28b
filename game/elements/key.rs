//! The key. The door needs every one in the level.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use super::pick_up::{self, PickUp};
use crate::rules::{Cue, Debris, Kind};

/// The key's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 12),
    depth: pick_up::DEPTH,
    light: |_, _| Some(GLOW),
    ..Kind::new("key", HELP, |thing, world| KEY.spawn(thing, world))
};

const GLOW: Light = Light::new(Colour::hex(0xffe080), 44).strength(0.9);
const HELP: &str = "The door opens when the hero has every key in the level.";

const KEY: PickUp = PickUp {
    gives: |state, _, _| state.keys += 1,
    cue: &Cue::jingle("key").effect("sparkle").debris(Debris::Sparkles),
};
