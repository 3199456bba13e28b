//! In water, and where there is no gravity.

use bb_engine::prelude::*;

use super::jump::Jump;
use super::run::approach;
use crate::rules::buttons::ENDLESS_AIR;
use crate::rules::{Cue, Debris, World};

/// In pixels a tick.
const SPEED: f32 = 1.6;
const SINK_SPEED: f32 = 0.4;
const STROKE_SPEED: f32 = 2.8;
/// In pixels a tick, gained or lost each tick. Above his own speeds the water brakes him harder.
const GRIP: f32 = 0.1;
const BRAKE: f32 = 0.35;
/// He breathes while this many pixels of his head are out of the water.
const NOSE: i32 = 1;
/// He can leap out from this far under the surface, in pixels.
const LEAP_DEPTH: i32 = 5;
/// The air that he gets in a tick at the surface: a full breath takes a second and a half.
const BREATH: Ticks = Ticks(8);
/// With less air than this he is warned once a second.
const LOW_AIR: Ticks = Ticks::seconds(3.5);
/// A slower crossing of the surface makes no splash, in pixels a tick.
const SPLASH_SPEED: f32 = 1.7;

const STROKE: Cue = Cue::sound("swim").debris(Debris::Bubbles);
const SPLASH: Cue = Cue::sound("splash").effect("splash").debris(Debris::Droplets);
const GASP: Cue = Cue::sound("breathe");
const AIR_LOW: Cue = Cue::jingle("air_low");

/// Whether the top of his head, or the air this far above it, is out of the water.
fn surfaces(me: SpriteId, reach: i32, world: &World) -> bool {
    let (rect, up) = (world[me].rect(), world[me].down().opposite());
    let room = world.tiles.first_solid(rect, up, reach).map_or(reach, |wall| wall.distance);
    !world.tiles.touches_water(rect.moved(up.vec() * room).edge(up, NOSE))
}

pub fn swim(me: SpriteId, steer: Vec2, jump: &mut Jump, world: &mut World) {
    let weightless = world[me].gravity() == Gravity::None;
    jump.lift = Vec2::ZERO;
    if jump.is_wanted() && !weightless {
        if surfaces(me, LEAP_DEPTH, world) {
            jump.leap(me, world);
            jump.shape(&mut world[me]);
            world.fall(me);
            return;
        }
        jump.spend();
        if steer.y <= 0.0 || !world.drop_through(me) {
            world.launch(me, STROKE_SPEED);
            STROKE.give(me, world);
        }
    }

    let mut wish = steer.normalize_or_zero() * SPEED;
    let treads = !weightless && steer.y < 0.0 && surfaces(me, 0, world);
    if treads {
        (wish.x, wish.y) = (steer.x * SPEED, 0.0);
    } else if steer.y == 0.0 && !weightless {
        wish.y = SINK_SPEED;
    }
    let vel = &mut world[me].vel;
    let ease = |speed: f32, wish, brakes: bool| {
        approach(speed, wish, if brakes || speed.abs() > STROKE_SPEED { BRAKE } else { GRIP })
    };
    *vel = vec2(ease(vel.x, wish.x, false), ease(vel.y, wish.y, treads));
    world.travel(me);
}

/// Marks his going into the water, or out of it.
pub fn splash(me: SpriteId, was_wet: &mut bool, world: &mut World) {
    let wet = world.in_water(me);
    if std::mem::replace(was_wet, wet) != wet && world[me].vel.y.abs() > SPLASH_SPEED {
        SPLASH.give(me, world);
    }
}

/// Drains or refills his air, and returns whether he has any.
pub fn breathe(me: SpriteId, world: &mut World) -> bool {
    let before = world.state.air;
    if surfaces(me, 0, world) || world.input().held(ENDLESS_AIR) {
        world.state.breathe(BREATH);
        if before < LOW_AIR && world.state.air >= LOW_AIR {
            GASP.give(me, world);
        }
    } else {
        world.state.air.count_down();
        if before < LOW_AIR && before.0.is_multiple_of(Ticks::seconds(1.0).0) {
            AIR_LOW.give(me, world);
        }
    }
    world.state.air.is_running()
}
