//! The fish swims to and fro between the limits of its water. On land it flops toward some.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{is_perched, is_submerged, swim, water_room};
use crate::rules::{Cue, EnemyType, Hbf, Kind, Property, TILE, Thing, Timing, World, per_tick};

/// The fish's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 9),
    shadow: false,
    aquatic: true,
    properties: &[SPEED.spec, RANGE.spec],
    ..Kind::new("fish", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Swims from one end of its water to the other. On land it flops toward water.";
const SPEED: Property<f32> = Property::number("speed", 3.5, [0.5, 9.0], "In tiles a second.");
const RANGE: Property<f32> = Property::number(
    "range",
    0.0,
    [0.0, 1000.0],
    "How far it swims each way from its start, in tiles. With 0 only the water limits it.",
);

static TURN: Timing = Timing::length("fish", "turn");
/// With less room than this either way it swims on the spot, in pixels.
const LEAST_ROOM: i32 = 6;
/// The shares of the way to its own speed that it makes up in a tick, ahead and after a plunge.
const GRIP: Vec2 = vec2(0.12, 0.2);
/// A flop, in pixels a tick, and the time that it lies between two.
const FLOP: Vec2 = vec2(0.7, 2.4);
const GASP: Ticks = Ticks(20);
const THRASH: Ticks = Ticks(5);
/// It smells water this many tiles away.
const SCENT: i32 = 10;

const SPLASH: Cue = Cue::sound("splash").effect("splash");

#[derive(Clone, Serialize)]
struct Fish {
    speed: f32,
    range: Option<f32>,
    /// Where it came into this water.
    home: Rect,
    still: Ticks,
    /// It goes on flopping for a moment in the water, so one that is drawn in and out does not flicker.
    thrashing: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (sprite, speed) = (thing.sprite().playing("swim"), per_tick(thing.get(SPEED)));
    let range = Some(thing.get(RANGE) * TILE as f32).filter(|&range| range > 0.0);
    let home = sprite.rect();
    world.spawn(sprite, Fish { speed, range, home, still: Ticks::ZERO, thrashing: Ticks::ZERO })
}

impl Behaviour<Hbf> for Fish {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.still.count_down();
        self.thrashing.count_down();
        let wet = is_submerged(me, world);
        world[me].follows_slopes = !wet;
        if wet { self.swim(me, world) } else { self.flop(me, world) }
    }
}

impl Fish {
    fn swim(&mut self, me: SpriteId, world: &mut World) {
        let room = |facing: Facing| {
            let gone = -world[me].offset_to(self.home).x * facing.sign();
            let reach = self.range.map_or(LEAST_ROOM, |range| (range - gone) as i32);
            water_room(me, facing.dir(), reach.clamp(0, LEAST_ROOM), world)
        };
        let (ahead, behind) = (room(world[me].facing), room(world[me].facing.opposite()));
        if ahead == 0 && behind == LEAST_ROOM && !self.still.is_running() {
            world[me].turn_round();
            self.still = TURN.get();
        }
        let fish = &mut world[me];
        if !self.thrashing.is_running() {
            fish.play(if self.still.is_running() { "turn" } else { "swim" });
        }
        let goes = ahead > 0 && !self.still.is_running();
        let mut vel = fish.vel + (vec2(fish.facing.sign() * self.speed, 0.0) - fish.vel) * GRIP;
        vel.x *= f32::from(goes);
        swim(me, vel, world);
    }

    fn flop(&mut self, me: SpriteId, world: &mut World) {
        let rides = world[me].carrier().is_some() && is_perched(me, world);
        if world[me].on_ground() && !self.still.is_running() && !rides {
            let fish = &world[me];
            let level = fish.rect().union(fish.rect().beside(fish.down(), 2 * TILE));
            let mut ways = (1..=SCENT)
                .flat_map(|far| [fish.facing, fish.facing.opposite()].map(|way| (way, far)));
            let scent = ways.find(|(way, far)| {
                world.tiles.touches_water(level.beside(fish.to_screen(way.dir()), far * TILE))
            });
            world[me].facing = scent.map_or(fish.facing.opposite(), |(way, _)| way);
            world[me].vel.x = world[me].facing.sign() * FLOP.x * f32::from(scent.is_some());
            world.launch(me, FLOP.y);
        }
        if world.fall(me).landed.is_some() {
            (self.still, world[me].vel.x) = (GASP, 0.0);
        }
        world[me].play("flop");
        if is_submerged(me, world) {
            if !std::mem::replace(&mut self.thrashing, THRASH).is_running() {
                SPLASH.give(me, world);
            }
            (self.home, self.still) = (world[me].rect(), Ticks::ZERO);
        }
    }
}
