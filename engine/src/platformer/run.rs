//! Going along the floor, on the ground and in the air.

use super::intent::approach;
use super::tuning::Tuning;
use crate::world::{Moved, Sprite};

/// The share of its grip by which a sprite that has jumped out of a dash is slowed.
const COASTING_GRIP: f32 = 0.25;

/// Changes the speed along the floor toward `way`, from -1 to 1. `lift` is the part of that speed which
/// is a carrier's. One that `coasts` keeps what it has over a run's speed for longer, while it steers on.
pub(super) fn accelerate(sprite: &mut Sprite, way: f32, lift: f32, coasts: bool, tuning: &Tuning) {
    let (pace, wish) = (sprite.vel.x - lift, way * tuning.run_speed);
    let grip = if sprite.on_ground() { tuning.grip } else { tuning.air_grip };
    let share = match pace * wish {
        ..0.0 => tuning.turn_grip,
        _ if coasts && way != 0.0 && pace.abs() > tuning.run_speed => COASTING_GRIP,
        _ => 1.0,
    };
    sprite.vel.x = approach(pace, wish, grip * share) + lift;
}

/// At a wall or a floor, a sprite keeps its own pace and drops the carrier's.
pub(super) fn drop_lift(sprite: &mut Sprite, lift: &mut f32, moved: Moved) {
    if moved.hit_wall() {
        *lift = 0.0;
    } else if moved.floor.is_some() {
        sprite.vel.x -= std::mem::take(lift);
    }
}
