//! The flame hides and shows as the spike does, and gives light.

use bb_engine::prelude::*;

use super::habits::Lurk;
use crate::registry::{EnemyType, Kind};
use crate::rules::{Cue, layers};

/// The flame's entry in the registry.
pub const KIND: Kind = Kind {
    size: ivec2(8, 20),
    layer: layers::HAZARD,
    depth: 30,
    shadow: false,
    properties: Lurk::PROPERTIES,
    ..Kind::new("flame", HELP, |thing, world| Lurk::spawn(thing, &CUES, world))
        .enemy(EnemyType::Indestructible)
};

const HELP: &str = "Flares and dies down, or keeps burning, and gives light. Its `gravity` hangs it from a ceiling or a wall.";
const CUES: [Cue; 2] = [Cue::sound("flame_warn"), Cue::sound("flame")];
