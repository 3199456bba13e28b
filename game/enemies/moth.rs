//! The moth flies to the nearest light, and with no other to the hero's.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{can_see, hero_in_sight};
use super::flame;
use crate::elements::{bomb, lamp};
use crate::rules::harm::hurt;
use crate::rules::{
    Cause, Cue, Debris, EnemyType, Hbf, Kind, Property, TILE, Thing, Windage, World, layers,
    per_tick,
};

/// The moth's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 10),
    shadow: false,
    windage: Windage::Floating,
    light: |_, _| Some(Light::new(Colour::hex(0xe2f08c), 30)),
    phase: |world, me| match world.behaviour::<Moth>(me).map(|moth| moth.flight) {
        None | Some(Flight::Idle) => 0,
        Some(Flight::Drawn(_)) => 1,
        Some(Flight::Flaring(_)) => 2,
        Some(Flight::Hunting) => 3,
    },
    properties: &[SPEED.spec, RANGE.spec],
    ..Kind::new("moth", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Flies to the nearest lit fuse that it sees, or else to the nearest lamp or flame, or else flares and flies at the hero. It circles a lamp, and dies in a flame or a blast.";
const SPEED: Property<f32> = Property::number("speed", 3.5, [1.0, 9.0], "In tiles a second.");
const RANGE: Property<f32> =
    Property::number("range", 10.0, [1.0, 30.0], "How far it sees a light, in tiles.");

/// It flares for this long before it goes for the hero.
const FLARE: Ticks = Ticks(30);
/// The ticks from one look round to the next.
const GLANCE: u32 = 6;
/// How far it keeps from a lamp and from a fuse, in pixels.
const LAMP_ORBIT: f32 = 20.0;
const FUSE_ORBIT: f32 = 9.0;
/// The share of the way to the speed it wants that it makes up in a tick.
const GRIP: f32 = 0.1;
/// The speed at which it bobs, in pixels a tick, and the ticks of each rise and each dip.
const BOB: f32 = 0.35;
const BOBBING: u32 = 12;

const HISS: Cue = Cue::sound("moth_flare").stretch(0.25);
const SINGE: Cue = Cue::sound("flame").debris(Debris::Embers);

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Flight {
    Idle,
    /// To this fuse, lamp or flame.
    Drawn(SpriteId),
    Flaring(Ticks),
    Hunting,
}

#[derive(Clone, Serialize)]
struct Moth {
    /// In pixels a tick, and pixels.
    speed: f32,
    range: f32,
    flight: Flight,
    clockwise: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let mut sprite = thing.sprite().playing("fly");
    sprite.follows_slopes = false;
    let (speed, range) = (per_tick(thing.get(SPEED)), thing.get(RANGE) * TILE as f32);
    let clockwise = sprite.facing == Facing::Right;
    world.spawn(sprite, Moth { speed, range, flight: Flight::Idle, clockwise })
}

impl Behaviour<Hbf> for Moth {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let beat = world.tick().0.wrapping_add(7 * world[me].serial() as u32);
        if let Flight::Flaring(left) = &mut self.flight
            && left.count_down()
        {
            self.flight = Flight::Hunting;
        }
        if beat.is_multiple_of(GLANCE) {
            self.look_round(me, world);
        }
        let course = self.course(me, world);
        let bob = if (beat / BOBBING).is_multiple_of(2) { BOB } else { -BOB };
        let moth = &mut world[me];
        moth.vel = moth.vel.lerp(course + vec2(0.0, bob), GRIP);
        if moth.vel.x.abs() > self.speed / 2.0 {
            moth.face(moth.vel.x);
        }
        moth.play(match self.flight {
            Flight::Idle | Flight::Drawn(_) => "fly",
            Flight::Flaring(_) => "flare",
            Flight::Hunting => "hunt",
        });
        self.clockwise ^= world.travel(me).hit_wall();

        let burns = |id| world[id].kind() == flame::KIND.name;
        if world.sprites_at(world[me].rect(), layers::HAZARD).any(burns) {
            SINGE.give(me, world);
            hurt(world, me, Cause::Burned);
        }
    }
}

impl Moth {
    fn look_round(&mut self, me: SpriteId, world: &mut World) {
        self.flight = match (self.brightest(me, world), self.flight) {
            (Some(light), _) => Flight::Drawn(light),
            _ if hero_in_sight(me, self.range, world).is_none() => Flight::Idle,
            (_, Flight::Flaring(_) | Flight::Hunting) => self.flight,
            _ => {
                HISS.give(me, world);
                Flight::Flaring(FLARE)
            }
        };
    }

    /// A fuse outshines all else, so that a bomb can draw it off a lamp.
    fn brightest(&self, me: SpriteId, world: &World) -> Option<SpriteId> {
        let sight = Circle { centre: world[me].rect().middle(), radius: self.range };
        let rank = |id: SpriteId| match world[id].kind() {
            kind if kind == lamp::KIND.name => world.state.signals.is_met(id).then_some(1),
            kind if kind == flame::KIND.name => Some(1),
            _ => bomb::fuse_left(world, id).map(|_| 0),
        };
        let distance = |id: SpriteId| world[me].offset_to(world[id].rect()).length() as u32;
        let near = world.sprites_at(sight, layers::BOMB | layers::HAZARD | lamp::KIND.layer);
        let lights = near.filter_map(|id| Some((rank(id)?, id)));
        let seen = lights.filter(|&(_, id)| can_see(me, id, world));
        seen.min_by_key(|&(rank, id)| (rank, distance(id), world[id].serial())).map(|(_, id)| id)
    }

    /// The speed that it wants, in its own frame.
    fn course(&self, me: SpriteId, world: &World) -> Vec2 {
        let goal = match self.flight {
            Flight::Drawn(light) => world.get(light),
            Flight::Hunting => world.get(world.state.hero),
            Flight::Idle | Flight::Flaring(_) => None,
        };
        let Some(goal) = goal else { return Vec2::ZERO };
        let top = goal.rect().edge(goal.down().opposite(), 2);
        let (middle, orbit) = match goal.kind() {
            kind if kind == lamp::KIND.name => (top, LAMP_ORBIT),
            kind if kind == bomb::KIND.name => (top, FUSE_ORBIT),
            _ => (goal.rect(), 0.0),
        };
        let way = world[me].offset_to(middle);
        let inward = way.normalize_or(Vec2::Y);
        let round = if self.clockwise { -inward.perp() } else { inward.perp() };
        // The further it is off its ring, the straighter it flies.
        (inward * (way.length() - orbit) + round * orbit / 4.0).normalize_or_zero() * self.speed
    }
}
