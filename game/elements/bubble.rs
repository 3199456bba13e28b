//! The bubble rises, and carries whoever stands on it until it pops.
//!
//! Its riders observe it, as all riders do their carrier, and that is how they learn of the pop.

use bb_engine::prelude::*;
use serde::Serialize;

use super::regrowth::waits_to_grow;
use crate::rules::{
    Cue, Debris, Hbf, Kind, Message, Property, Thing, Timing, Windage, World, layers,
};

/// The bubble's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::BUBBLE,
    depth: 45,
    shadow: false,
    phase: |world, me| {
        world.behaviour::<Bubble>(me).map_or(0, |bubble| (bubble.life < WARNING).into())
    },
    properties: &[LIFETIME.spec],
    windage: Windage::Floating,
    ..Kind::new("bubble", HELP, spawn)
};

const HELP: &str = "Waits until it is stood on, then rises. It pops at a ceiling, at an arrow or in time, and a new one grows in its place.";
/// How long a bubble rises.
pub(super) const LIFETIME: Property<Ticks> = Property::seconds(
    "lifetime",
    6.0,
    [0.5, 120.0],
    "Seconds that a bubble rises before it pops. It covers 3 tiles in each.",
);

/// In pixels a tick.
const RISE: f32 = 0.8;
/// It shivers for this long before its time is up, and this many pixels before a ceiling.
const WARNING: Ticks = Ticks(50);
const WARNING_GAP: i32 = 20;
/// Nothing meets it meanwhile.
static GROWING: Timing = Timing::length("bubble", "grow");

const BLOW: Cue = Cue::sound("bubble_blow");
const BOARD: Cue = Cue::sound("bubble_land").stretch(-0.25);
const POP: Cue = Cue::sound("bubble_pop").effect("pop").debris(Debris::Spray);

#[derive(Clone, Serialize)]
struct Bubble {
    growing: Ticks,
    waits: bool,
    life: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    lone(thing.sprite(), thing.get(LIFETIME), Ticks::ZERO, world)
}

/// Puts a bubble that waits, and that leaves another like it when it pops.
fn lone(sprite: Sprite, life: Ticks, growing: Ticks, world: &mut World) -> SpriteId {
    let id = put(sprite.clone(), Bubble { growing, waits: true, life }, world);
    world.on_death(id, move |_, world| {
        lone(sprite.clone(), life, GROWING.get(), world);
    });
    id
}

/// Grows a bubble that then rises at once.
pub(super) fn blow(sprite: Sprite, life: Ticks, world: &mut World) -> SpriteId {
    put(sprite, Bubble { growing: GROWING.get(), waits: false, life }, world)
}

fn put(sprite: Sprite, bubble: Bubble, world: &mut World) -> SpriteId {
    let sprite = sprite.with_surface(Surface::Landing);
    if !bubble.growing.is_running() {
        return world.spawn(sprite, bubble);
    }
    let id = world.spawn(sprite.on(layers::APART).playing("grow"), bubble);
    BLOW.give(id, world);
    id
}

/// How far a bubble that waits will rise once it is stood on, in pixels.
pub(crate) fn lift(world: &World, id: SpriteId) -> Option<i32> {
    let bubble = world.behaviour::<Bubble>(id).filter(|bubble| bubble.waits)?;
    Some((bubble.life.0 as f32 * RISE) as i32)
}

fn pop(me: SpriteId, world: &mut World) {
    POP.give(me, world);
    world.kill(me);
}

impl Behaviour<Hbf> for Bubble {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if self.waits && self.growing.is_running() && waits_to_grow(me, world) {
            self.growing = GROWING.get();
            return;
        }
        if self.growing.count_down() {
            world.set_layer(me, KIND.layer);
            // A trap door or a block may have shut on it while it grew. A lone one waits for room.
            if !world.fits(me, world[me].rect()) {
                if !self.waits {
                    return pop(me, world);
                }
                world.set_layer(me, layers::APART);
                self.growing = Ticks(1);
            }
        }
        if self.growing.is_running() {
            return;
        }
        if self.waits {
            return world[me].play("idle");
        }
        world[me].vel = vec2(0.0, -RISE);
        let moved = world.travel(me);
        if moved.ceiling.is_some() || moved.pinched.is_some() || self.life.count_down() {
            return pop(me, world);
        }
        let up = world[me].to_screen(Dir::Up);
        let nears_ceiling = |id| world.probe(id, up, WARNING_GAP).is_some();
        let animation =
            if self.life < WARNING || nears_ceiling(me) || world.riders(me).any(nears_ceiling) {
                "warn"
            } else if world.riders(me).next().is_some() {
                "ridden"
            } else {
                "idle"
            };
        world[me].play(animation);
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        match notice {
            Notice::Boarded(_) => {
                self.waits = false;
                BOARD.give(me, world);
            }
            Notice::Message(Message::Hurt(_)) => pop(me, world),
            _ => {}
        }
    }

    fn crush(&mut self, me: SpriteId, _by: SpriteId, world: &mut World) {
        pop(me, world);
    }
}
