//! The puffer floats in air or water, and swells into a ball of spines when anything nears.

use std::sync::Arc;

use bb_engine::geom::Area;
use bb_engine::prelude::*;
use serde::Serialize;

use crate::elements::bubble;
use crate::rules::harm::{enemy_type, hurt, hurt_all};
use crate::rules::{
    Cause, Cue, EnemyType, Hbf, Kind, Message, Property, Route, TILE, Thing, Windage, World,
    layers, per_tick,
};

/// The puffer's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    shadow: false,
    windage: Windage::Floating,
    endangers: |world, rect| world.find_all(KIND.name).any(|id| spines(&world[id]).meets(rect)),
    phase: |world, me| world.behaviour::<Puffer>(me).map_or(0, |puffer| puffer.phase as u8),
    properties: &[REACH.spec, SWOLLEN.spec, SPEED.spec, PATH.spec],
    ..Kind::new("puffer", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Floats in air or water, and is blown by wind. When the hero, a rising bubble or another kind of enemy nears, it gulps and swells into spines, which sting a stomp, pop bubbles and kill what is organic. Then it is winded for a second.";
const REACH: Property<f32> = Property::number(
    "reach",
    2.5,
    [1.0, 10.0],
    "How near to its middle it lets anything come, in tiles.",
);
const SWOLLEN: Property<Ticks> =
    Property::seconds("swollen", 1.5, [0.25, 60.0], "Seconds that its spines stay out.");
const SPEED: Property<f32> = Property::number(
    "speed",
    1.5,
    [0.5, 9.0],
    "Along its path, and home after a wind, in tiles a second.",
);
const PATH: Property<Option<Arc<Route>>> =
    Property::route("path", "A line that it swims to and fro, or round if it is closed.");

const GULP: Ticks = Ticks(24);
const WINDED: Ticks = Ticks(60);
/// It sets off for home this long after a wind has let it go.
const ADRIFT: Ticks = Ticks(60);
/// How far its spines reach from its middle, in pixels.
const SPINES: f32 = 13.0;

const GASP: Cue = Cue::sound("puffer_gulp").stretch(-0.2);
const SWELL: Cue = Cue::sound("puffer_swell").stretch(0.2);
const SIGH: Cue = Cue::sound("puffer_sigh");

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Phase {
    Calm,
    Gulping,
    Swollen,
    Winded,
}

#[derive(Clone, Serialize)]
struct Puffer {
    /// In pixels, and pixels a tick.
    reach: f32,
    speed: f32,
    swollen: Ticks,
    /// Where its middle belongs, which goes along its path if it has one.
    home: Vec2,
    path: Option<Follower>,
    phase: Phase,
    left: Ticks,
    adrift: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (mut sprite, speed) = (thing.sprite(), per_tick(thing.get(SPEED)));
    sprite.follows_slopes = false;
    let puffer = Puffer {
        reach: thing.get(REACH) * TILE as f32,
        speed,
        swollen: thing.get(SWOLLEN),
        home: sprite.rect().middle(),
        path: thing.follower(PATH, speed),
        phase: Phase::Calm,
        left: Ticks::ZERO,
        adrift: Ticks::ZERO,
    };
    world.spawn(sprite, puffer)
}

fn spines(puffer: &Sprite) -> Circle {
    Circle { centre: puffer.rect().middle(), radius: SPINES }
}

impl Behaviour<Hbf> for Puffer {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.swim(me, world);
        let is_over = self.left.count_down();
        let next = match self.phase {
            Phase::Calm if self.is_crowded(me, world) => Some((Phase::Gulping, GULP, &GASP)),
            Phase::Gulping if is_over => Some((Phase::Swollen, self.swollen, &SWELL)),
            Phase::Swollen if is_over => Some((Phase::Winded, WINDED, &SIGH)),
            Phase::Winded if is_over => Some((Phase::Calm, Ticks::ZERO, &Cue::SILENT)),
            _ => None,
        };
        if let Some((phase, lasts, cue)) = next {
            (self.phase, self.left) = (phase, lasts);
            cue.give(me, world);
        }
        world[me].play(["idle", "gulp", "swollen", "winded"][self.phase as usize]);
        if self.phase == Phase::Swollen {
            let spines = spines(&world[me]);
            hurt_all(world, spines, layers::HERO | layers::BUBBLE, Cause::Touch, me);
            world.each_at(spines, layers::ENEMY, |world, id| {
                let is_soft = enemy_type(world, id) == Some(EnemyType::Organic);
                if is_soft && world[id].kind() != KIND.name {
                    hurt(world, id, Cause::Touch);
                }
            });
        }
    }

    fn notice(&mut self, _me: SpriteId, notice: Notice<Message>, _world: &mut World) {
        if let Notice::Message(Message::Blown) = notice {
            self.adrift = ADRIFT;
        }
    }
}

impl Puffer {
    fn swim(&mut self, me: SpriteId, world: &mut World) {
        self.adrift.count_down();
        let puffer = &mut world[me];
        let way = self.home - puffer.rect().middle();
        if let Some(path) = self.path.as_mut().filter(|_| way.length() < TILE as f32) {
            path.step(self.speed);
            self.home = path.position();
        }
        let rests = self.adrift.is_running() || way.abs().max_element() < 1.0;
        puffer.set_screen_vel(if rests { Vec2::ZERO } else { way.clamp_length_max(self.speed) });
        if puffer.vel.x.abs() > self.speed / 2.0 {
            puffer.face(puffer.vel.x);
        }
        world.travel(me);
    }

    fn is_crowded(&self, me: SpriteId, world: &World) -> bool {
        let near = Circle { radius: self.reach, ..spines(&world[me]) };
        let mut near = world.sprites_at(near, layers::HERO | layers::BUBBLE | layers::ENEMY);
        near.any(|id| world[id].kind() != KIND.name && bubble::lift(world, id).is_none())
    }
}
