//! The princess: reaching her ends the level.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::{Cue, Debris, Fate, Hbf, Kind, TILE, World};

/// The princess's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 16),
    depth: 35,
    light: |_, _| Some(GLOW),
    ..Kind::new("princess", HELP, |thing, world| world.spawn(thing.sprite(), Princess))
};

const GLOW: Light = Light::new(Colour::hex(0xffd0e8), 64).strength(0.9);
const HELP: &str =
    "Reaching her ends the level, and in the last level the game. She needs no keys.";
/// She turns to the hero when he is within this many pixels.
const SIGHT: i32 = 8 * TILE;

const RESCUE: Cue =
    Cue::jingle("princess").effect("sparkle").stretch(0.25).debris(Debris::Sparkles);

#[derive(Clone, Serialize)]
struct Princess;

impl Behaviour<Hbf> for Princess {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let (hero, won) = (world[world.state.hero].rect(), world.state.fate == Fate::Won);
        let princess = &mut world[me];
        if princess.rect().grown(SIGHT).overlaps(hero) {
            princess.face(princess.offset_to(hero).x);
        }
        princess.play(if won { "cheer" } else { "idle" });
    }

    fn touch(&mut self, me: SpriteId, rescuer: SpriteId, world: &mut World) {
        if hero::win(world) {
            // He stops beside her, where he would slide on and hide her.
            world[rescuer].vel.x = 0.0;
            RESCUE.give(me, world);
        }
    }
}
