//! The key. The door needs every one that has no colour, and a lock one of its own colour.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::pick_up::{self, PickUp};
use crate::rules::{Cue, Debris, Fate, Hbf, KeyColor, Kind, Property, Thing, World};

/// The key's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 12),
    depth: pick_up::DEPTH,
    light: |_, _| Some(GLOW),
    properties: &[COLOR.spec],
    ..Kind::new("key", HELP, spawn)
};

const GLOW: Light = Light::new(Colour::hex(0xffe080), 44).strength(0.9);
const HELP: &str = "The door opens when the hero has every key that has no colour. A key with a colour opens all the locks of that colour.";
pub(crate) const COLOR: Property<Option<KeyColor>> =
    Property::choice("color", "none", "The colour of the locks that it opens.");
/// The sheet of those that have a colour, with a tag for each.
pub(crate) const COLORED_SHEET: &str = "color_key";

const KEY: PickUp = PickUp {
    gives: |state, _| state.keys += 1,
    cue: &Cue::jingle("key").effect("sparkle").debris(Debris::Sparkles),
};

#[derive(Clone, Serialize)]
struct Colored(KeyColor);

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let Some(color) = thing.get(COLOR) else { return KEY.spawn(thing, world) };
    let mut sprite = thing.sprite().playing(color.name());
    sprite.look.sheet = COLORED_SHEET.into();
    world.spawn(sprite, Colored(color))
}

/// A key's colour, if it has one.
pub(crate) fn color(world: &World, id: SpriteId) -> Option<KeyColor> {
    Some(world.behaviour::<Colored>(id)?.0)
}

/// The keys that the door still waits for.
pub(crate) fn for_door(world: &World) -> impl Iterator<Item = SpriteId> {
    world.find_all(KIND.name).filter(|&id| color(world, id).is_none())
}

/// Whether a thing is a key that the door will wait for.
pub(crate) fn is_for_door(thing: &Thing) -> bool {
    thing.kind.name == KIND.name && thing.get(COLOR).is_none()
}

impl Behaviour<Hbf> for Colored {
    fn touch(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        if world.state.fate == Fate::Alive {
            world.state.key_ring = world.state.key_ring.with(self.0);
            KEY.cue.give(me, world);
            world.kill(me);
        }
    }
}
