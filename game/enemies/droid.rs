//! The droid patrols, stops, and fires a level laser.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::Patrol;
use super::ai::laser::{GUN_LIGHT, Laser, RANGE, would_hit_hero};
use crate::rules::{EnemyType, Hbf, Kind, Property, TILE, Thing, Windage, World, per_tick};

/// The droid's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 15),
    light: |_, _| Some(GUN_LIGHT),
    properties: &[SPEED.spec, RANGE.spec, EVERY.spec, Patrol::DROPS.spec],
    windage: Windage::Airborne,
    ..Kind::new("droid", HELP, spawn).enemy(EnemyType::Mechanical)
};

const HELP: &str = "Patrols. Every so often, and when it sees the hero ahead, it stops and fires a level laser that kills enemies too.";
const SPEED: Property<f32> =
    Property::number("speed", 2.0, [0.0, 6.0], "In tiles a second. With 0 it stands guard.");
const EVERY: Property<Ticks> = Property::seconds(
    "every",
    3.0,
    [0.0, 60.0],
    "Seconds between shots while it sees no one. With 0 it fires only at the hero.",
);

/// From its middle to its muzzle when it faces right: the front edge, in the seventh row of pixels.
const MUZZLE: Vec2 = vec2(5.5, 1.0);
/// The least time between shots. It is enough for the hero to land and loose three arrows.
const RELOAD: Ticks = Ticks(70);

#[derive(Clone, Serialize)]
struct Droid {
    /// A guard has none.
    patrol: Option<Patrol>,
    /// In pixels.
    range: f32,
    every: Ticks,
    shot: Option<SpriteId>,
    since_shot: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let speed = per_tick(thing.get(SPEED));
    let droid = Droid {
        patrol: (speed > 0.0).then(|| Patrol::new(thing, speed)),
        range: thing.get(RANGE) * TILE as f32,
        every: thing.get(EVERY),
        shot: None,
        since_shot: Ticks::ZERO,
    };
    world.spawn(thing.sprite(), droid)
}

impl Behaviour<Hbf> for Droid {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if let Some(laser) = self.shot.and_then(|shot| Laser::of(shot, world)) {
            let animation = if laser.burns() { "fire" } else { "aim" };
            world.walk(me, 0.0);
            return world[me].play(animation);
        }
        match &mut self.patrol {
            Some(patrol) => patrol.advance(me, world),
            None => world.walk(me, 0.0),
        };
        let going = self.patrol.as_ref().is_some_and(Patrol::is_going);
        world[me].play(if going { "walk" } else { "idle" });
        self.since_shot.count_up();
        self.take_aim(me, world);
    }
}

impl Droid {
    fn take_aim(&mut self, me: SpriteId, world: &mut World) {
        let droid = &world[me];
        if self.since_shot < RELOAD || !droid.on_ground() && droid.gravity() != Gravity::None {
            return;
        }
        let muzzle = droid.down().to_screen(MUZZLE * vec2(droid.facing.sign(), 1.0));
        let (muzzle, aim) = (droid.rect().middle() + muzzle, droid.ahead().vec().as_vec2());
        let due = self.every.is_running() && self.since_shot >= self.every;
        let has_room = || world.first_solid(droid.rect(), droid.ahead(), TILE / 2).is_none();
        if due && has_room() || would_hit_hero(muzzle, aim * self.range, world) {
            self.shot = Some(Laser::charge(me, muzzle, aim, world));
            self.since_shot = Ticks::ZERO;
            world[me].play("aim");
        }
    }
}
