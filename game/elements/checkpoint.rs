//! The checkpoint: the hero comes back to the last one he touched, with the level as it was then.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::registry::Kind;
use crate::rules::{Cue, Debris, Hbf, TILE, World};

/// The checkpoint's entry in the registry.
pub const KIND: Kind = Kind {
    size: ivec2(12, 24),
    depth: 8,
    light: |world, me| {
        Some(if world.state.checkpoint == Some(me) { GLOW } else { GLOW.strength(0.5) })
    },
    ..Kind::new("checkpoint", HELP, |thing, world| world.spawn(thing.sprite(), Checkpoint))
};

const GLOW: Light = Light::new(Colour::hex(0xb0ffe0), 60).strength(1.0);
const HELP: &str = "After a death or a retry the hero comes back here, with the level as it was when he last touched it. Jumping or swimming over it counts too.";
/// It is taken by a hero who passes this far above it, in pixels: more than a jump, and less than a spring.
const REACH: i32 = 4 * TILE;
/// The length of its `raise` animation.
const RAISING: Ticks = Ticks(27);

const RAISE: Cue = Cue::jingle("checkpoint").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Serialize)]
struct Checkpoint;

impl Behaviour<Hbf> for Checkpoint {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if world.state.checkpoint != Some(me) {
            world[me].play("idle");
            if is_passed_over(me, world) {
                take(me, world);
            }
        } else if world[me].look.age >= RAISING {
            world[me].play("active");
        }
    }

    fn touch_begin(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        take(me, world);
    }
}

fn take(me: SpriteId, world: &mut World) {
    world.state.at_checkpoint = true;
    if world.state.checkpoint.replace(me) != Some(me) {
        RAISE.give(me, world);
        world[me].play("raise");
    }
}

/// Whether the hero is just above it, with nothing between that would hold him.
fn is_passed_over(me: SpriteId, world: &World) -> bool {
    hero::target(world).is_some_and(|hero| {
        let (flag, down) = (world[me].rect(), hero.down());
        down == world[me].down()
            && hero.rect().overlaps(flag.beside(down.opposite(), REACH))
            && world.probe(world.state.hero, down, hero.rect().gap_to(flag, down) + 1).is_none()
    })
}
