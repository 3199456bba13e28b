//! The feel of a controller, as plain numbers.

use serde::Serialize;

use crate::geom::{Vec2, vec2};
use crate::time::Ticks;
use crate::world::Weight;

/// How a [`Controller`](super::Controller) moves. Speeds are in pixels a tick, and a grip is the speed
/// that is gained or lost in a tick.
///
/// It may be changed in play, as when an ability is found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tuning {
    /// The top speed along the floor.
    pub run_speed: f32,
    /// Acceleration and friction on the ground.
    pub grip: f32,
    /// Air control.
    pub air_grip: f32,
    /// What the grip is multiplied by when it steers against its own speed.
    pub turn_grip: f32,
    /// Gravity and the top speed of a fall. The sprite is given it in each tick.
    pub weight: Weight,
    /// The speed at which a jump leaves the ground.
    pub jump_speed: f32,
    /// What letting go of the button does to a rising jump.
    pub jump_cut: JumpCut,
    /// The least time for which a jump counts as held, so that every tap is as high.
    pub shortest_jump: Ticks,
    /// Slower than this, up or down, a held jump is at its apex.
    pub apex_speed: f32,
    /// The share of gravity that acts at the apex.
    pub apex_gravity: f32,
    /// How long after leaving a ledge, a ladder or a wall it can still jump.
    pub coyote_time: Ticks,
    /// How long a press of jump or dash waits until it can be carried out.
    pub buffer: Ticks,
    /// Corner correction: how many pixels it slips sideways when its head hits a corner. The sprite is
    /// given it in each tick.
    pub head_nudge: u8,
    /// Whether a jump takes along the speed of a moving platform, unless that is downward.
    pub keeps_carrier_speed: bool,
    /// Ladders. With `None` it only stands on their tops.
    pub climb: Option<Climb>,
    /// Swimming, in water and where there is no gravity. With `None` it falls through water.
    pub swim: Option<Swim>,
    /// The top speed of a fall while it steers into a wall. With `None` it does not slide.
    pub wall_slide: Option<f32>,
    /// Jumping off walls.
    pub wall_jump: Option<WallJump>,
    /// The jumps that it has in the air between landings. With 1 it has a double jump.
    pub air_jumps: u8,
    /// The speed of those.
    pub air_jump_speed: f32,
    /// Dashing.
    pub dash: Option<Dash>,
}

impl Tuning {
    /// For tiles of 16 px. It runs 9 tiles a second, and a held jump rises 54 px and lasts 39 ticks.
    /// It climbs and swims, and has no wall slide, wall jump, double jump or dash.
    pub const DEFAULT: Self = Self {
        run_speed: 2.4,
        grip: 0.4,
        air_grip: 0.3,
        turn_grip: 1.5,
        weight: Weight { pull: 0.35, top_speed: 5.0 },
        jump_speed: 6.3,
        jump_cut: JumpCut::ToSpeed(2.0),
        shortest_jump: Ticks(2),
        apex_speed: 0.7,
        apex_gravity: 0.5,
        coyote_time: Ticks::seconds(0.1),
        buffer: Ticks::seconds(0.08),
        head_nudge: 6,
        keeps_carrier_speed: true,
        climb: Some(Climb::DEFAULT),
        swim: Some(Swim::DEFAULT),
        wall_slide: None,
        wall_jump: None,
        air_jumps: 0,
        air_jump_speed: 5.4,
        dash: None,
    };
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Variable jump height: what letting go of the button does to a rising jump.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum JumpCut {
    /// The rise is slowed to this speed.
    ToSpeed(f32),
    /// It keeps this share of its speed. With 1 every jump is as high.
    ToShare(f32),
}

/// How it moves on ladders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Climb {
    /// Across the ladder and along it.
    pub speed: Vec2,
    /// It must reach this many pixels past a ladder's edge to hold it.
    pub grasp: u8,
}

impl Climb {
    /// For tiles of 16 px.
    pub const DEFAULT: Self = Self { speed: vec2(1.0, 1.4), grasp: 3 };
}

/// How it moves in water, and where there is no gravity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Swim {
    /// The top speed in any direction.
    pub speed: f32,
    /// How fast it sinks when it steers neither up nor down.
    pub sink_speed: f32,
    /// The upward speed that a press of jump gives it under water.
    pub stroke_speed: f32,
    /// Acceleration and drag.
    pub grip: f32,
    /// The drag when it is faster than a stroke, and as it comes to the surface.
    pub brake: f32,
    /// It can jump out from this many pixels under the surface.
    pub jump_depth: u8,
}

impl Swim {
    /// For tiles of 16 px.
    pub const DEFAULT: Self = Self {
        speed: 1.6,
        sink_speed: 0.4,
        stroke_speed: 2.8,
        grip: 0.1,
        brake: 0.35,
        jump_depth: 5,
    };
}

/// How it jumps off walls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WallJump {
    /// Away from the wall, and upward.
    pub speed: Vec2,
    /// It can jump off a wall that is up to this many pixels away.
    pub reach: u8,
    /// For this long it is steered away from the wall, so that still holding toward it spoils nothing.
    /// A jump with no direction held is steered freely.
    pub push: Ticks,
}

impl WallJump {
    /// For tiles of 16 px. It climbs a shaft, but not a single wall while a direction is held.
    pub const DEFAULT: Self = Self { speed: vec2(3.2, 5.8), reach: 5, push: Ticks(12) };
}

/// How it dashes: in a straight line, in one of eight directions, with no gravity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Dash {
    /// The dashes that it has between landings.
    pub count: u8,
    /// It hangs still for this long first. The direction is read at the end, so it may be pressed late.
    pub wind_up: Ticks,
    /// Its speed in the dash.
    pub speed: f32,
    /// For how long it keeps that.
    pub duration: Ticks,
    /// The speed that it is left with.
    pub end_speed: f32,
    /// From the end of one dash to the start of the next.
    pub cooldown: Ticks,
    /// Corner correction: how many pixels a level or upright dash slips aside to get past a corner.
    pub nudge: u8,
}

impl Dash {
    /// For tiles of 16 px. It covers 54 px at full speed.
    pub const DEFAULT: Self = Self {
        count: 1,
        wind_up: Ticks(2),
        speed: 6.0,
        duration: Ticks(9),
        end_speed: 3.0,
        cooldown: Ticks(6),
        nudge: 6,
    };
}
