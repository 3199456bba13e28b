//! On the ground and in the air.

use bb_engine::prelude::*;

use super::jump::Jump;
use crate::rules::{Cue, Debris, World};

/// In pixels a tick: 9 tiles a second.
pub const SPEED: f32 = 2.4;
/// In pixels a tick, gained or lost each tick. On the ground he is at full speed in 0.1 s.
const GRIP: f32 = 0.4;
const AIR_GRIP: f32 = 0.3;
/// Turning against his own speed is this much sharper.
const TURN_GRIP: f32 = 1.5;
/// Slower landings than these, in pixels a tick, are not marked, or not marked as hard.
const SOFT_LANDING: f32 = 1.5;
const HARD_LANDING: f32 = 4.9;
/// From one footfall of the run's animation to the next.
const STRIDE: u32 = 13;

const LAND: Cue = Cue::sound("land").stretch(-0.18);
const LAND_HARD: Cue = Cue::sound("land").ground_effect("land").stretch(-0.32).debris(Debris::Dust);
const STEP: Cue = Cue::sound("step").ground_effect("dust");

/// `from`, changed by at most `step` in the direction of `to`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).clamp(-step, step)
}

pub fn run(me: SpriteId, steer: Vec2, jump: &mut Jump, world: &mut World) {
    let hero = &mut world[me];
    let (pace, wish) = (hero.vel.x - jump.lift.x, steer.x * SPEED);
    let grip = if hero.on_ground() { GRIP } else { AIR_GRIP };
    hero.vel.x =
        approach(pace, wish, if pace * wish < 0.0 { grip * TURN_GRIP } else { grip }) + jump.lift.x;

    if jump.is_wanted() && steer.y > 0.0 && world.drop_through(me) {
        jump.spend();
    } else if jump.is_wanted() && jump.is_possible() {
        jump.leap(me, world);
    }
    jump.shape(&mut world[me]);

    let moved = world.fall(me);
    if moved.hit_wall() || moved.floor.is_some() {
        // He keeps his own pace and drops the carrier's.
        world[me].vel.x -= if moved.hit_wall() { 0.0 } else { jump.lift.x };
        jump.lift.x = 0.0;
    }
    match moved.landed {
        Some(HARD_LANDING..) => LAND_HARD.give(me, world),
        Some(SOFT_LANDING..) => LAND.give(me, world),
        _ if world[me].on_ground()
            && world[me].vel.x.abs() == SPEED
            && world.tick().0.is_multiple_of(STRIDE) =>
        {
            STEP.give(me, world);
        }
        _ => {}
    }
}
