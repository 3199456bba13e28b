//! The lock is solid until the hero touches it holding a key of its colour.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::tiling::paint_tiled;
use crate::rules::{Cue, Debris, Hbf, KeyColor, Kind, Message, Property, Thing, World, layers};

/// The lock's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::SOLID,
    depth: 28,
    light: |_, _| Some(Light::new(Colour::WHITE, 24).strength(0.6)),
    properties: &[COLOR.spec],
    paint: Some(paint_tiled),
    ..Kind::new("lock", HELP, spawn).filling()
};

const HELP: &str = "A barrier of any size, solid until the hero touches it holding a `key` of its colour. Locks of that colour which touch it go with it, and he keeps the key.";
pub(crate) const COLOR: Property<KeyColor> =
    Property::choice("color", "gold", "Its colour and shape, and those of its key.");

/// From the opening of one lock to that of the next in a wall of them.
const CHAIN: Ticks = Ticks(3);

const UNLOCK: Cue = Cue::jingle("unlock").shake(1.5).freeze(3);
const CRUMBLE: Cue = Cue::SILENT.effect("puff").debris(Debris::Sparkles);
const RATTLE: Cue = Cue::sound("door_locked");

#[derive(Clone, Serialize)]
struct Lock {
    color: KeyColor,
    /// The time until it goes, once a neighbour has.
    going: Ticks,
    #[serde(skip)]
    is_touched: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let lock = Lock { color: thing.get(COLOR), going: Ticks::ZERO, is_touched: false };
    world.spawn(thing.sprite().playing(lock.color.name()), lock)
}

/// A lock's colour.
pub(crate) fn color(world: &World, id: SpriteId) -> Option<KeyColor> {
    Some(world.behaviour::<Lock>(id)?.color)
}

impl Behaviour<Hbf> for Lock {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let rim = world[me].rect().grown(1);
        let is_touched = hero::target(world).is_some_and(|hero| hero.rect().overlaps(rim));
        let was_touched = std::mem::replace(&mut self.is_touched, is_touched);
        if self.going.count_down() {
            self.open(me, world);
        } else if is_touched && world.state.key_ring.holds(self.color) {
            UNLOCK.give(me, world);
            self.open(me, world);
        } else if is_touched && !was_touched {
            RATTLE.give(me, world);
        }
    }

    fn notice(&mut self, _me: SpriteId, notice: Notice<Message>, _world: &mut World) {
        if notice == Notice::Message(Message::Opened) && !self.going.is_running() {
            self.going = CHAIN;
        }
    }
}

impl Lock {
    fn open(&self, me: SpriteId, world: &mut World) {
        CRUMBLE.give(me, world);
        world.kill(me);
        world.each_at(world[me].rect().grown(1), KIND.layer, |world, next| {
            if color(world, next) == Some(self.color) {
                world.send(next, Message::Opened);
            }
        });
    }
}
