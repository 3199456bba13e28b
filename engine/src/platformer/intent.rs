//! What a player or an AI wants in one tick.

use crate::geom::{Dir, Vec2, vec2};
use crate::input::{Button, Input};

/// A stick counts as up or down from this far on, so that a run that is a little off level takes no
/// ladder and drops through no ledge.
const FIRM: f32 = 0.5;
/// The tangent of 22.5 degrees, where one of eight directions gives way to the next.
const OCTANT: f32 = std::f32::consts::SQRT_2 - 1.0;

/// What a player or an AI wants in one tick. The default is to do nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// The way to go on the screen, whatever the gravity, from -1 to 1 on each axis. A stick that is
    /// pushed half way runs at half speed.
    pub steer: Vec2,
    /// Whether jump went down in this tick.
    pub jump_pressed: bool,
    /// Whether jump is down. A held jump is higher.
    pub jump_held: bool,
    /// Whether dash went down in this tick.
    pub dash_pressed: bool,
}

impl Intent {
    /// What a player's buttons say. The four ways are left, right, up and down.
    pub fn of(input: Input, ways: [Button; 4], jump: Button, dash: Button) -> Self {
        let [left, right, up, down] = ways;
        Self {
            steer: vec2(input.axis(left, right), input.axis(up, down)),
            jump_pressed: input.pressed(jump),
            jump_held: input.held(jump),
            dash_pressed: input.pressed(dash),
        }
    }
}

/// An intent's direction in a sprite's own frame, and within range.
#[derive(Clone, Copy)]
pub(super) struct Steer(pub Vec2);

impl Steer {
    pub(crate) fn new(on_screen: Vec2, down: Dir) -> Self {
        let in_range = |axis: f32| if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) };
        Self(down.to_local(Vec2::from_array(on_screen.to_array().map(in_range))))
    }

    pub(crate) fn is_up(self) -> bool {
        self.0.y <= -FIRM
    }

    pub(crate) fn is_down(self) -> bool {
        self.0.y >= FIRM
    }

    /// The same way, no faster on a diagonal than along an axis.
    pub(crate) fn in_circle(self) -> Vec2 {
        if self.0.length_squared() > 1.0 { self.0.normalize() } else { self.0 }
    }

    /// The nearest of eight directions as a unit vector, unless it is at rest.
    pub(crate) fn heading(self) -> Option<Vec2> {
        let counts = self.0.abs().cmpgt(Vec2::splat(self.0.abs().max_element() * OCTANT));
        Vec2::select(counts, self.0.signum(), Vec2::ZERO).try_normalize()
    }
}

/// `from`, changed by at most `step` in the direction of `to`.
pub(super) fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).min(step).max(-step)
}
