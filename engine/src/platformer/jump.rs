//! The jump, and the ways in which it forgives.

use serde::Serialize;

use super::body::Body;
use super::intent::Intent;
use super::tuning::{JumpCut, Tuning};
use crate::geom::{Dir, Vec2, vec2};
use crate::time::Ticks;
use crate::world::{Moved, Sprite, Weight};

/// A press that comes this many ticks before a landing waits for it, and spends no air jump.
const LANDING_SOON: u32 = 3;

/// A chance that stays open for a while: a buffered press, or coyote time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct Grace(Ticks);

impl Grace {
    /// Starts a tick. If `opens` holds, it is open in this tick and for `lasts` more.
    pub(crate) fn tick(&mut self, opens: bool, lasts: Ticks) {
        self.0.count_down();
        if opens {
            self.0 = Ticks(lasts.0.saturating_add(1));
        }
    }

    pub(crate) fn is_open(self) -> bool {
        self.0.is_running()
    }

    pub(crate) fn close(&mut self) {
        self.0 = Ticks::ZERO;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Jump {
    pub press: Grace,
    pub footing: Grace,
    held: bool,
    /// For how long it has been rising under its own jump.
    rising: Option<Ticks>,
    /// Whether this flight began with a jump, and the button has been down since.
    floats: bool,
    /// The speed that a carrier gave it, which lasts until it lands.
    pub lift: Vec2,
}

impl Jump {
    /// Takes in a tick's button and footing.
    pub(crate) fn listen(&mut self, intent: Intent, sprite: &Sprite, tuning: &Tuning) {
        let stands = sprite.on_ground() || sprite.climbing;
        self.press.tick(intent.jump_pressed, tuning.buffer);
        self.footing.tick(stands, tuning.coyote_time);
        self.held = intent.jump_held;
        self.floats &= !stands;
        if sprite.vel.y >= 0.0 {
            self.rising = None;
        }
    }

    pub(crate) fn is_rising(&self) -> bool {
        self.rising.is_some()
    }

    /// Whether it is about to land, in time for the press that is waiting.
    pub(crate) fn lands_in_time(&self, body: &dyn Body) -> bool {
        let ticks = self.press.0.0.saturating_sub(1).min(LANDING_SOON);
        body.probe(Dir::Down, (body.sprite().vel.y * ticks as f32) as i32).is_some()
    }

    /// Spends the press, and the footing with it.
    pub(crate) fn spend(&mut self) {
        self.press.close();
        self.footing.close();
    }

    /// Jumps off what it stands on.
    pub(crate) fn take_off(&mut self, body: &mut dyn Body, tuning: &Tuning) {
        let carried = if tuning.keeps_carrier_speed { body.carrier_vel() } else { Vec2::ZERO };
        let lift = vec2(carried.x, carried.y.min(0.0));
        body.sprite_mut().vel.x += lift.x - self.lift.x;
        self.rise(body, tuning.jump_speed - lift.y);
        self.lift = lift;
    }

    /// Rises at `speed`, and higher while the button is held.
    pub(crate) fn rise(&mut self, body: &mut dyn Body, speed: f32) {
        body.launch(speed);
        body.sprite_mut().climbing = false;
        self.spend();
        (self.rising, self.floats, self.lift.y) = (Some(Ticks::ZERO), true, 0.0);
    }

    /// The button no longer shapes this flight.
    pub(crate) fn end_flight(&mut self) {
        (self.rising, self.floats, self.lift) = (None, false, Vec2::ZERO);
    }

    /// Shapes the flight by the button, and falls no faster than `top_speed`.
    pub(crate) fn fall(&mut self, body: &mut dyn Body, top_speed: f32, tuning: &Tuning) -> Moved {
        let sprite = body.sprite_mut();
        if !self.held && self.rising.is_some_and(|rising| rising >= tuning.shortest_jump) {
            match tuning.jump_cut {
                JumpCut::ToSpeed(speed) => sprite.vel.y = sprite.vel.y.max(self.lift.y - speed),
                JumpCut::ToShare(share) => {
                    (sprite.vel.y, self.rising) = (sprite.vel.y * share, None)
                }
            }
        }
        self.rising.iter_mut().for_each(Ticks::count_up);
        self.floats &= self.held;
        let at_apex = self.floats && sprite.vel.y.abs() < tuning.apex_speed;
        let pull = tuning.weight.pull * if at_apex { tuning.apex_gravity } else { 1.0 };
        sprite.weight = Weight { pull, top_speed };
        let moved = body.fall();
        body.sprite_mut().weight = tuning.weight;
        moved
    }
}
