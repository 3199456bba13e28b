//! The colour block is solid while its colour is the one that is switched on.

use bb_engine::prelude::*;
use serde::Serialize;

use super::shutter::set_solid;
use crate::rules::{Choice, Cue, Hbf, Hue, Kind, Property, Thing, World, layers};

/// The colour block's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::SOLID,
    depth: 28,
    shadow: false,
    properties: &[COLOR.spec],
    ..Kind::new("color_block", HELP, spawn)
};

const HELP: &str = "Solid while its colour is on, as blue is at first. It waits for whoever is inside it to leave.";
const COLOR: Property<Hue> = Property::choice("color", "blue", "Its colour and pattern.");

const HARDEN: Cue = Cue::SILENT.flash();

impl Choice for Hue {
    const NAMES: &[&str] = &["blue", "gold", "violet"];
    const VALUES: &[Self] = &[Self::Blue, Self::Gold, Self::Violet];
}

/// The animation of a block or a switch.
pub(super) fn animation(hue: Hue, on: bool) -> &'static str {
    let [when_off, when_on] = match hue {
        Hue::Blue => ["blue_off", "blue_on"],
        Hue::Gold => ["gold_off", "gold_on"],
        Hue::Violet => ["violet_off", "violet_on"],
    };
    if on { when_on } else { when_off }
}

#[derive(Clone, Serialize)]
struct Block(Hue);

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let hue = thing.get(COLOR);
    let on = world.state.hue == hue;
    let sprite = thing.sprite().with_surface(if on { Surface::Solid } else { Surface::Open });
    world.spawn(sprite.playing(animation(hue, on)), Block(hue))
}

impl Behaviour<Hbf> for Block {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let on = world.state.hue == self.0;
        if set_solid(me, on, world) {
            world[me].play(animation(self.0, on));
            if on {
                HARDEN.give(me, world);
            }
        }
    }
}
