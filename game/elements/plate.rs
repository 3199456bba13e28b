//! The plate is on while anything with weight stands on it.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::SENDS;
use crate::rules::{Cue, Hbf, Kind, World, layers};

/// The plate's entry in the registry. Nothing trips on it: bodies stand on the floor, in its box.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 4),
    depth: 30,
    shadow: false,
    light: |_, _| Some(Light::new(Colour::WHITE, 24).strength(0.6)),
    properties: &[SENDS.spec],
    ..Kind::new("plate", HELP, |thing, world| {
        world.spawn(thing.sprite().playing("up"), Plate { is_down: false })
    })
};

const HELP: &str = "On while anything with weight stands on it: the hero, an enemy, a crate, a bomb, a ball or a crusher.";

const SINK: Cue = Cue::sound("plate_down").ground_effect("land");
const RISE: Cue = Cue::sound("plate_up").stretch(0.4);

#[derive(Clone, Serialize)]
struct Plate {
    is_down: bool,
}

impl Behaviour<Hbf> for Plate {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let weighs = |id| world[id].on_ground() && world[id].gravity() != Gravity::None;
        let is_down =
            world.sprites_at(world[me].rect(), layers::BODIES | layers::SOLID).any(weighs);
        if std::mem::replace(&mut self.is_down, is_down) != is_down {
            world.state.signals.send(me, is_down);
            world[me].play(if is_down { "down" } else { "up" });
            if is_down { &SINK } else { &RISE }.give(me, world);
        }
    }
}
