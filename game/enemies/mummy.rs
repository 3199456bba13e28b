//! The mummy walks fast, and jumps the gaps and steps that it can.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{at_edge, is_perched, landing};
use crate::rules::{Cue, EnemyType, Hbf, Kind, Property, TILE, Thing, Windage, World, per_tick};

/// The mummy's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 14),
    jump: 5.0,
    properties: &[SPEED.spec, JUMPS.spec],
    windage: Windage::Airborne,
    ..Kind::new("mummy", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str =
    "Walks fast. Jumps gaps of up to 3 tiles and steps of up to 2, and turns back at the rest.";
const SPEED: Property<f32> = Property::number("speed", 4.5, [0.5, 9.0], "In tiles a second.");
const JUMPS: Property<bool> =
    Property::flag("jumps", true, "False keeps it on the floor where it starts.");

/// Its leaps from the least to the greatest, in pixels a tick. It takes the first that lands well.
const LEAPS: [Vec2; 4] =
    [vec2(1.0, -3.6), vec2(1.4, -4.2), vec2(1.1, -KIND.jump), vec2(1.6, -KIND.jump)];
/// It never leaps further down than it can jump back up, in pixels.
const DEEPEST_DROP: f32 = 2.0 * TILE as f32;

const JUMP: Cue = Cue::sound("enemy_jump").stretch(0.2);

#[derive(Clone, Serialize)]
struct Mummy {
    speed: f32,
    jumps: bool,
    /// Whether it has no room to walk, or is falling straight down from where it had none.
    perched: bool,
    /// Its pace while it is in a leap of its own.
    leap: Option<f32>,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let sprite = thing.sprite().playing("walk");
    let mummy = Mummy {
        speed: per_tick(thing.get(SPEED)),
        jumps: thing.get(JUMPS),
        perched: world.tiles.sweep(sprite.rect(), sprite.down(), 1, true).is_none(),
        leap: None,
    };
    world.spawn(sprite, mummy)
}

impl Behaviour<Hbf> for Mummy {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let moved =
            world.walk(me, if self.perched { 0.0 } else { self.leap.unwrap_or(self.speed) });
        if moved.floor.is_some() || world[me].gravity() == Gravity::None {
            self.leap = None;
        }
        self.perched = is_perched(me, world) || self.perched && world[me].vel.y > 0.0;
        let at_edge = at_edge(me, world);
        if self.perched {
            // From a pillar or a hole it leaps on if it can. On a carrier it enjoys the ride.
            self.perched = world[me].carrier().is_some() || !self.try_leap(me, world);
        } else if self.leap.is_none() && (moved.hit_wall() || at_edge) && !self.try_leap(me, world)
        {
            world[me].turn_round();
        }

        let mummy = &mut world[me];
        mummy.play(match mummy.on_ground() {
            true if self.perched => "idle",
            true => "walk",
            false if self.leap.is_some() || mummy.vel.y < 0.0 => "jump",
            false => "fall",
        });
    }
}

impl Mummy {
    fn try_leap(&mut self, me: SpriteId, world: &mut World) -> bool {
        let ahead = vec2(world[me].facing.sign(), 1.0);
        let lands_well = |leap: &Vec2| {
            landing(me, *leap * ahead, world)
                .is_some_and(|end| end.x * ahead.x >= 4.0 && end.y <= DEEPEST_DROP)
        };
        let able = self.jumps && world[me].on_ground();
        let Some(leap) = LEAPS.into_iter().filter(|_| able).find(lands_well) else { return false };
        world.launch(me, -leap.y);
        JUMP.give(me, world);
        self.leap = Some(leap.x);
        true
    }
}
