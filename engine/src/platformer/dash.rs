//! The dash: a moment's wind-up, and then a straight line with no gravity.

use serde::Serialize;

use super::body::Body;
use super::events::Events;
use super::intent::Steer;
use super::jump::Grace;
use super::tuning::Dash;
use crate::geom::{Vec2, vec2};
use crate::time::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Phase {
    /// Not dashing, with this much left of the cooldown.
    Resting(Ticks),
    WindingUp {
        left: Ticks,
    },
    /// Along a unit vector in its own frame.
    Moving {
        heading: Vec2,
        age: Ticks,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Dasher {
    press: Grace,
    phase: Phase,
    /// The dashes since the last refill.
    pub spent: u8,
}

impl Default for Dasher {
    fn default() -> Self {
        Self { press: Grace::default(), phase: Phase::Resting(Ticks::ZERO), spent: 0 }
    }
}

impl Dasher {
    /// Takes in a tick's button, and returns whether a dash begins.
    pub(crate) fn listen(&mut self, pressed: bool, buffer: Ticks, tuning: &Dash) -> bool {
        self.press.tick(pressed, buffer);
        let Phase::Resting(cooldown) = &mut self.phase else { return false };
        let begins = self.press.is_open() && !cooldown.is_running() && self.spent < tuning.count;
        cooldown.count_down();
        if begins {
            self.press.close();
            (self.phase, self.spent) = (Phase::WindingUp { left: tuning.wind_up }, self.spent + 1);
        }
        begins
    }

    pub(crate) fn is_dashing(&self) -> bool {
        !matches!(self.phase, Phase::Resting(_))
    }

    /// The way that it goes, once it has set off.
    pub(crate) fn heading(&self) -> Option<Vec2> {
        if let Phase::Moving { heading, .. } = self.phase { Some(heading) } else { None }
    }

    /// Whether it is in the first half of a dash, when the ground gives no dash back. Otherwise one that
    /// left the ground at once would cost nothing.
    pub(crate) fn has_just_begun(&self, tuning: &Dash) -> bool {
        match self.phase {
            Phase::Resting(_) => false,
            Phase::WindingUp { .. } => true,
            Phase::Moving { age, .. } => age.0 <= tuning.duration.0 / 2,
        }
    }

    /// Ends a dash, and leaves the sprite's speed alone.
    pub(crate) fn stop(&mut self, cooldown: Ticks) {
        if self.is_dashing() {
            self.phase = Phase::Resting(cooldown);
        }
    }

    /// Moves for one tick of a dash.
    pub(crate) fn travel(&mut self, body: &mut dyn Body, steer: Steer, tuning: &Dash) -> Events {
        let sprite = body.sprite_mut();
        let mut dashed = None;
        if let Phase::WindingUp { left: Ticks::ZERO } = self.phase {
            let heading = steer.heading().unwrap_or(vec2(sprite.facing.sign(), 0.0));
            self.phase = Phase::Moving { heading, age: Ticks::ZERO };
            dashed = Some(sprite.down().to_screen(heading));
        }
        let vel = self.heading().unwrap_or_default() * tuning.speed;
        sprite.vel = vel;
        sprite.face(if self.heading().is_some() { vel.x } else { steer.0.x });
        // One that stands near an edge and dashes down is not pushed off it.
        if vel.y <= 0.0 || !sprite.on_ground() {
            body.slip_round_corner(vel, tuning.nudge, i32::MAX);
        }
        let moved = body.travel();

        match &mut self.phase {
            Phase::WindingUp { left } => _ = left.count_down(),
            Phase::Moving { age, .. } if age.0 + 1 < tuning.duration.0 => age.count_up(),
            _ => {
                self.stop(tuning.cooldown);
                let sprite = body.sprite_mut();
                sprite.vel = sprite.vel.clamp_length_max(tuning.end_speed);
            }
        }
        Events { dashed, landed: moved.landed, moved, ..Events::default() }
    }
}
