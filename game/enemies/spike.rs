//! The spike hides and shows, on a floor, a wall or a ceiling.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use super::ai::{Lurk, Manner, Phase};
use crate::rules::{Cue, EnemyType, Kind, layers};

/// The spike's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 7),
    layer: layers::HAZARD,
    depth: 30,
    shadow: false,
    hums: true,
    light: |world, me| (Lurk::phase(world, me) != Phase::Hidden).then_some(GLINT),
    phase: |world, me| Lurk::phase(world, me) as u8,
    properties: Lurk::PROPERTIES,
    ..Kind::new("spike", HELP, |thing, world| Lurk::spawn(thing, &MANNER, world))
        .enemy(EnemyType::Indestructible)
};

const HELP: &str =
    "Hides and shows, or stays out. Its `gravity` hangs it from a ceiling or a wall.";
/// Enough to show it at the bottom of a dark pit.
const GLINT: Light = Light::new(Colour::hex(0xff8585), 20).strength(0.45);
static MANNER: Manner = Manner::new("spike", [Cue::sound("spike_warn"), Cue::sound("spike_out")]);
