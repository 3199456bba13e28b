//! The lever turns over when the hero comes to it, or an arrow, a shell or a blast hits it.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::SENDS;
use crate::rules::{Cause, Cue, Debris, Hbf, Kind, Message, World, layers};

/// The lever's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 14),
    layer: layers::SWITCH,
    depth: 30,
    light: |_, _| Some(Light::new(Colour::WHITE, 28)),
    phase: |world, me| world.behaviour::<Lever>(me).is_some_and(|lever| lever.is_on).into(),
    properties: &[SENDS.spec],
    ..Kind::new("lever", HELP, |thing, world| {
        world.spawn(thing.sprite().playing("off"), Lever { is_on: false })
    })
};

const HELP: &str = "Off at first. It turns over each time the hero comes to it, or an arrow, a shell or a blast hits it.";

const PULL: Cue = Cue::jingle("lever_on").debris(Debris::Sparks).shake(1.0).stretch(-0.15);
const RELEASE: Cue = Cue::jingle("lever_off").shake(1.0).stretch(-0.15);

#[derive(Clone, Serialize)]
struct Lever {
    is_on: bool,
}

impl Lever {
    fn turn_over(&mut self, me: SpriteId, world: &mut World) {
        self.is_on = !self.is_on;
        world.state.signals.send(me, self.is_on);
        world[me].play(if self.is_on { "pull" } else { "release" });
        if self.is_on { &PULL } else { &RELEASE }.give(me, world);
    }
}

impl Behaviour<Hbf> for Lever {
    fn touch_begin(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if other == world.state.hero {
            self.turn_over(me, world);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if let Notice::Message(Message::Hurt(Cause::Arrow | Cause::Blast)) = notice {
            self.turn_over(me, world);
        }
    }
}
