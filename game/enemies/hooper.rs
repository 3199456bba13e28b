//! The hooper crouches, and hops toward the hero in an arc.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{hero_near, is_perched, landing, speed_to_rise};
use crate::rules::{Cue, EnemyType, Hbf, Kind, Message, Property, TILE, Thing, Windage, World};

/// The hooper's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    jump: 5.2,
    phase: |world, me| {
        world.behaviour::<Hooper>(me).map_or(0, |hooper| hooper.crouching.is_running().into())
    },
    properties: &[RANGE.spec, HEIGHT.spec, REST.spec],
    windage: Windage::Airborne,
    ..Kind::new("hooper", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Hops toward the hero, higher off a spring, and never into a bottomless gap.";
const RANGE: Property<f32> =
    Property::number("range", 8.0, [0.0, 30.0], "How near the hero must be, in tiles.");
const HEIGHT: Property<f32> = Property::number("height", 2.5, [1.0, 5.0], "Of a hop, in tiles.");
const REST: Property<Ticks> =
    Property::seconds("rest", 0.5, [0.0, 10.0], "Seconds from a landing to the next crouch.");

/// It has chosen its hop when it crouches, so a hero who moves in this time is missed.
const CROUCH: Ticks = Ticks(24);
/// The most that it covers in a tick, in pixels. The hero runs faster.
const TOP_PACE: f32 = 1.5;
/// The shares of its aim that it tries, until one lands somewhere.
const SHARES: [f32; 3] = [1.0, 0.6, 0.3];

const HOP: Cue = Cue::sound("hooper_hop").ground_effect("jump").stretch(0.3);
const LAND: Cue = Cue::SILENT.ground_effect("land").stretch(-0.3);

#[derive(Clone, Default, Serialize)]
struct Hooper {
    range: f32,
    /// Its speed as it leaves the ground, and along it while in the air, in pixels a tick.
    power: f32,
    pace: f32,
    rest: Ticks,
    resting: Ticks,
    crouching: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (sprite, tile) = (thing.sprite(), TILE as f32);
    let (range, power) =
        (thing.get(RANGE) * tile, speed_to_rise(&sprite, thing.get(HEIGHT) * tile));
    world.spawn(sprite, Hooper { range, power, rest: thing.get(REST), ..Hooper::default() })
}

impl Behaviour<Hbf> for Hooper {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.resting.count_down();
        let rides = world[me].carrier().is_some() && is_perched(me, world);
        let is_ready = !rides && !self.resting.is_running() && !self.crouching.is_running();
        if !world[me].on_ground() {
            self.crouching = Ticks::ZERO;
        } else if self.crouching.count_down() {
            self.pace += world.carrier_vel(me).x;
            HOP.give(me, world);
            world.launch(me, self.power);
        } else if is_ready && self.aim(me, self.power, world) {
            self.crouching = CROUCH;
        }

        world[me].vel.x = if world[me].on_ground() { 0.0 } else { self.pace };
        let moved = world.fall(me);
        if moved.landed.is_some_and(|speed| speed > 1.0) {
            LAND.give(me, world);
            (self.resting, self.pace) = (self.rest, 0.0);
        }
        let hooper = &mut world[me];
        hooper.play(match hooper.on_ground() {
            true if self.crouching.is_running() => "crouch",
            true => "idle",
            false if hooper.vel.y < 0.0 => "jump",
            false => "fall",
        });
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if notice == Notice::Message(Message::Launched) {
            self.aim(me, -world[me].vel.y, world);
        }
    }
}

impl Hooper {
    /// Faces the hero and sets the pace for a hop at `speed`. Returns false if he is not near.
    fn aim(&mut self, me: SpriteId, speed: f32, world: &mut World) -> bool {
        let Some(hero) = hero_near(me, self.range, world) else { return false };
        let flight = 2.0 * speed / world[me].weight.pull;
        let paces = SHARES.map(|share| share * (hero.x / flight).clamp(-TOP_PACE, TOP_PACE));
        let lands = |pace: &f32| landing(me, vec2(*pace, -speed), world).is_some();
        self.pace = paces.into_iter().find(lands).unwrap_or(0.0);
        world[me].face(hero.x);
        true
    }
}
