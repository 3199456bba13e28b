//! The flame hides and shows as the spike does, and gives light.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;

use super::ai::{Lurk, Manner, Phase};
use crate::rules::{Cue, Debris, EnemyType, Kind, World, layers};

/// The flame's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(8, 20),
    layer: layers::HAZARD,
    depth: 30,
    shadow: false,
    hums: true,
    light,
    phase: |world, me| Lurk::phase(world, me) as u8,
    properties: Lurk::PROPERTIES,
    ..Kind::new("flame", HELP, |thing, world| Lurk::spawn(thing, &MANNER, world))
        .enemy(EnemyType::Indestructible)
};

const HELP: &str = "Flares and dies down, or keeps burning, and gives light. Its `gravity` hangs it from a ceiling or a wall.";
static MANNER: Manner =
    Manner::new("flame", [Cue::sound("flame_warn"), Cue::sound("flame").debris(Debris::Embers)]);

const FIRE: Colour = Colour::hex(0xff9a48);
/// The pilot light shows in the dark where a hidden flame is.
const PILOT: Light = Light::new(Colour::hex(0x4fabe3), 28).flicker(0.1).offset(ivec2(0, 6));

fn light(world: &World, me: SpriteId) -> Option<Light> {
    let radius = match Lurk::phase(world, me) {
        Phase::Hidden => return Some(PILOT),
        Phase::Warning => 44,
        Phase::Rising | Phase::Sinking => 72,
        Phase::Out => 96,
    };
    Some(Light::new(FIRE, radius).strength(1.2).flicker(0.15))
}
