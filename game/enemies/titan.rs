//! The titan rolls to and fro and flattens whatever is soft.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::Patrol;
use crate::rules::harm::{enemy_type, hurt};
use crate::rules::{Cause, Cue, Debris, EnemyType, Hbf, Kind, Property, Thing, World, per_tick};

/// The titan's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(24, 24),
    depth: 55,
    properties: &[SPEED.spec, Patrol::DROPS.spec],
    ..Kind::new("titan", HELP, spawn).enemy(EnemyType::Indestructible)
};

const HELP: &str = "Rolls to and fro, and kills the organic enemies that it runs over. It needs a gap 2 tiles high.";
const SPEED: Property<f32> = Property::number("speed", 4.7, [0.5, 9.0], "In tiles a second.");

/// The speed at which its `roll` animation does not slip, in pixels a tick.
const DRAWN_SPEED: f32 = 1.25;
/// It lands with a thud from this speed on, in pixels a tick.
const HARD_LANDING: f32 = 2.5;

const THUD: Cue = Cue::sound("titan_thud").debris(Debris::Chips).shake(2.0).stretch(0.15);
const LAND: Cue = Cue::sound("titan_thud").ground_effect("land").shake(3.0).stretch(-0.2);

#[derive(Clone, Serialize)]
struct Titan {
    patrol: Patrol,
    /// The pixels since it last stood.
    #[serde(skip)]
    rolled: f32,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let patrol = Patrol::new(thing, per_tick(thing.get(SPEED)));
    world.spawn(thing.sprite(), Titan { patrol, rolled: 0.0 })
}

impl Behaviour<Hbf> for Titan {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let moved = self.patrol.advance(me, world);
        if moved.landed.is_some_and(|speed| speed >= HARD_LANDING) {
            LAND.give(me, world);
        } else if moved.hit_wall() {
            THUD.give(me, world);
        }
        let titan = &mut world[me];
        if self.patrol.is_going() {
            self.rolled += titan.vel.x.abs();
            titan.play("roll");
            titan.look.age = Ticks((self.rolled / DRAWN_SPEED) as u32);
        } else {
            self.rolled = 0.0;
            titan.play("idle");
        }
    }

    fn touch(&mut self, _me: SpriteId, other: SpriteId, world: &mut World) {
        if enemy_type(world, other) == Some(EnemyType::Organic) {
            hurt(world, other, Cause::Crushed);
        }
    }
}
