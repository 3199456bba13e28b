//! The colour switch makes the blocks of its colour solid, and the others not.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::color_block::animation;
use crate::rules::{Cue, Hbf, Hue, Kind, Message, Property, Thing, World, layers};

/// The colour switch's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 14),
    layer: layers::SWITCH,
    depth: 30,
    light: |_, _| Some(Light::new(Colour::WHITE, 28)),
    properties: &[COLOR.spec, ON.spec],
    ..Kind::new("color_switch", HELP, spawn)
};

const HELP: &str = "Touched or shot, it makes the blocks of its colour solid and the others not.";
const COLOR: Property<Hue> = Property::choice(
    "color",
    "gold",
    "Its colour and pattern. The default opens blocks of their default, blue.",
);
const ON: Property<bool> = Property::flag(
    "on",
    false,
    "True starts the level with its colour solid instead of blue. Of several, the one nearest the top counts.",
);

const THROW: Cue = Cue::jingle("switch").effect("sparkle").stretch(-0.3).shake(1.5).flash();
const WOBBLE: Cue = Cue::SILENT.stretch(-0.12);

#[derive(Clone, Serialize)]
struct Switch(Hue);

/// The colour that is solid when a level of these things starts.
pub(crate) fn first_hue(things: &[Thing]) -> Hue {
    let on = things.iter().find(|thing| thing.kind.name == KIND.name && thing.get(ON));
    on.map_or(Hue::default(), |switch| switch.get(COLOR))
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let hue = thing.get(COLOR);
    world.spawn(thing.sprite().playing(animation(hue, world.state.hue == hue)), Switch(hue))
}

impl Switch {
    fn throw(&self, me: SpriteId, world: &mut World) {
        let was_on = std::mem::replace(&mut world.state.hue, self.0) == self.0;
        if was_on { &WOBBLE } else { &THROW }.give(me, world);
    }
}

impl Behaviour<Hbf> for Switch {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let on = world.state.hue == self.0;
        world[me].play(animation(self.0, on));
    }

    fn touch_begin(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if other == world.state.hero {
            self.throw(me, world);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if let Notice::Message(Message::Hurt(_)) = notice {
            self.throw(me, world);
        }
    }
}
