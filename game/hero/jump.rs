//! The jump, and the ways in which it forgives.

use bb_engine::input::Input;
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::buttons::JUMP;
use crate::rules::{Cue, World};

/// In pixels a tick. With [`WEIGHT`] a held jump rises 54 px and lasts 40 ticks.
pub const SPEED: f32 = 6.3;
pub const WEIGHT: Weight = Weight { pull: 0.35, top_speed: 5.0 };
/// Slower than this, up or down, a held jump is at its top and gravity is halved. In pixels a tick.
const APEX_SPEED: f32 = 0.7;
/// Letting go slows the rise to this, in pixels a tick.
const CUT_SPEED: f32 = 2.0;
/// The least time for which a jump counts as held, so that the shortest tap rises a tile.
const SHORTEST_HOLD: Ticks = Ticks(2);
/// How long after leaving a ledge he can still jump.
const COYOTE: Ticks = Ticks::seconds(0.1);
/// How long a press waits for the ground.
const BUFFER: Ticks = Ticks::seconds(0.08);

const LEAP: Cue = Cue::sound("jump").ground_effect("jump").stretch(0.3);

#[derive(Clone, Default, Serialize)]
pub struct Jump {
    /// Ticks left in which a press is still wanted, and in which the ground still counts. Both
    /// include the tick in which they were set.
    wanted: Ticks,
    footing: Ticks,
    held: bool,
    /// For how long he has been rising under his own jump.
    rising: Option<Ticks>,
    /// Whether this flight began with a jump, and the button has been down since.
    floats: bool,
    /// The speed that a carrier gave him, which lasts until he lands.
    pub lift: Vec2,
}

impl Jump {
    /// Takes in a tick's button and footing.
    pub fn listen(&mut self, input: Input, hero: &Sprite) {
        self.wanted.count_down();
        self.footing.count_down();
        self.held = input.held(JUMP);
        if input.pressed(JUMP) {
            self.wanted = Ticks(BUFFER.0 + 1);
        }
        if hero.on_ground() || hero.climbing {
            (self.footing, self.floats) = (Ticks(COYOTE.0 + 1), false);
        }
        if hero.vel.y >= 0.0 {
            self.rising = None;
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.wanted.is_running()
    }

    pub fn is_possible(&self) -> bool {
        self.footing.is_running()
    }

    pub fn is_rising(&self) -> bool {
        self.rising.is_some()
    }

    /// Spends the press on something other than a jump.
    pub fn spend(&mut self) {
        (self.wanted, self.footing) = (Ticks::ZERO, Ticks::ZERO);
    }

    /// Jumps, and takes along the speed of his carrier unless that is downward.
    pub fn leap(&mut self, me: SpriteId, world: &mut World) {
        LEAP.give(me, world);
        let carried = world.carrier_vel(me);
        let lift = vec2(carried.x, carried.y.min(0.0));
        world[me].vel.x += lift.x - self.lift.x;
        self.spring_off(me, SPEED - lift.y, world);
        self.lift = lift;
    }

    /// Rises as in a jump, which is higher while the button is held.
    pub fn spring_off(&mut self, me: SpriteId, speed: f32, world: &mut World) {
        world.launch(me, speed);
        world[me].climbing = false;
        self.spend();
        (self.rising, self.floats, self.lift.y) = (Some(Ticks::ZERO), true, 0.0);
    }

    /// Something else has taken over his flight, and the button no longer shapes it.
    pub fn end(&mut self) {
        *self = Self { held: self.held, ..Self::default() };
    }

    /// Shapes the flight by the button, before gravity acts.
    pub fn shape(&mut self, hero: &mut Sprite) {
        self.floats &= self.held;
        if let Some(rising) = &mut self.rising {
            if !self.held && *rising >= SHORTEST_HOLD {
                hero.vel.y = hero.vel.y.max(self.lift.y - CUT_SPEED);
            }
            rising.count_up();
        }
        let at_top = self.floats && hero.vel.y.abs() < APEX_SPEED;
        hero.weight =
            Weight { pull: if at_top { WEIGHT.pull / 2.0 } else { WEIGHT.pull }, ..WEIGHT };
    }
}
