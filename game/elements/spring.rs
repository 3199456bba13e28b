//! The spring throws whoever lands on it, or walks into it, with a multiple of their own jump.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::{Cue, Hbf, Kind, Message, Property, Thing, World, kind_of, layers};

/// The spring's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 8),
    layer: layers::SOLID,
    depth: 30,
    properties: &[POWER.spec],
    ..Kind::new(
        "spring",
        "Throws whoever lands on it or walks into it, against their own gravity.",
        spawn,
    )
};

const POWER: Property<f32> = Property::number(
    "power",
    1.4,
    [0.5, 3.0],
    "The multiple of their jump's speed. The default lifts the hero 7 tiles from the floor.",
);

const BOING: Cue = Cue::sound("spring").shake(1.0);
const THROWN: Cue = Cue::SILENT.stretch(0.45);

#[derive(Clone, Serialize)]
struct Spring {
    power: f32,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    world.spawn(thing.sprite().with_surface(Surface::Landing), Spring { power: thing.get(POWER) })
}

/// The multiple of a jump's speed with which a spring throws.
pub(crate) fn power(world: &World, id: SpriteId) -> Option<f32> {
    Some(world.behaviour::<Spring>(id)?.power)
}

impl Behaviour<Hbf> for Spring {
    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if let Notice::Boarded(rider) = notice {
            self.touch(me, rider, world);
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        let Some(body) = world.get(other).filter(|body| layers::BODIES.has(body.layer())) else {
            return;
        };
        let Some(down) = body.gravity().dir().filter(|_| body.vel.y >= 0.0) else { return };
        let (speed, spring) = (self.power * kind_of(world, other).jump, world[me].rect());
        let sunk = -body.rect().gap_to(spring, down);
        // One who meets it from underneath, or has no room over it, has not landed on it.
        if body.rect().front(down) > spring.front(down)
            || world.probe(other, down.opposite(), sunk + 1).is_some()
        {
            return;
        }
        world.move_by(other, down.vec() * -sunk);
        world.launch(other, speed);
        world[other].climbing = false;
        world.send(other, Message::Launched);
        world[me].replay("bounce");
        BOING.give(me, world);
        THROWN.give(other, world);
    }
}
