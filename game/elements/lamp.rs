//! The lamp lights a dark level.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use crate::rules::Kind;

/// The lamp's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(8, 20),
    depth: 6,
    light: |_, _| Some(LIGHT),
    ..Kind::new("lamp", HELP, |thing, world| world.spawn(thing.sprite(), ()))
};

const HELP: &str = "Lights about seven tiles around it in a dark level. Walls cast shadows.";
const LIGHT: Light =
    Light::new(Colour::hex(0xffb458), 136).strength(1.5).flicker(0.08).offset(ivec2(0, -5));
