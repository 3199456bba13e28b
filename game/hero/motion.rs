//! The buttons that drive his controller, and the sound and dust of what it does.

use bb_engine::platformer::{Events, Intent, State};
use bb_engine::prelude::*;

use super::Hero;
use crate::rules::buttons::{DOWN, JUMP, LEFT, RIGHT, UP};
use crate::rules::{Cue, Debris, Timing, World, layers};

/// Slower landings than these, in pixels a tick, are not marked, or not marked as hard.
const SOFT_LANDING: f32 = 1.5;
const HARD_LANDING: f32 = 4.9;
/// From one footfall to the next, and from one rung to the next.
static STRIDE: Timing = Timing::frame("hero", "run", 4);
static RUNG: Timing = Timing::frame("hero", "climb", 2);
/// A slower crossing of the water's surface makes no splash, in pixels a tick.
const SPLASH_SPEED: f32 = 1.7;

const LEAP: Cue = Cue::sound("jump").ground_effect("jump").stretch(0.3);
const LAND: Cue = Cue::sound("land").stretch(-0.18);
const LAND_HARD: Cue = Cue::sound("land").ground_effect("land").stretch(-0.32).debris(Debris::Dust);
const STEP: Cue = Cue::sound("step").ground_effect("dust");
const CLIMB: Cue = Cue::sound("climb");
const STROKE: Cue = Cue::sound("swim").debris(Debris::Bubbles);
const SPLASH: Cue = Cue::sound("splash").effect("splash").debris(Debris::Droplets);

impl Hero {
    pub(super) fn move_by_buttons(&mut self, me: SpriteId, world: &mut World) {
        let input = world.input();
        let intent = Intent {
            steer: vec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN)),
            jump_pressed: input.pressed(JUMP),
            jump_held: input.held(JUMP),
            dash_pressed: false,
        };
        let (start, foot, down) = (world[me].rect(), world[me].foot(), world[me].down());
        let events = self.controller.advance(me, intent, world);
        self.fell = world[me].rect().front(down) - start.front(down);
        let (end, ahead) = (world[me].rect(), world[me].ahead());
        self.pushes = end.front(ahead) > start.front(ahead)
            && world.first_at(end.beside(ahead, 1), layers::CRATE).is_some();

        if events.jumped.is_some() {
            LEAP.give_at(foot, me, world);
        } else if events.stroked {
            STROKE.give_at(start.middle(), me, world);
        }
        if let Some(cue) = self.footfall(&world[me], intent, events, world.tick()) {
            cue.give(me, world);
        }
        let wet = world.in_water(me);
        if std::mem::replace(&mut self.wet, wet) != wet && world[me].vel.y.abs() > SPLASH_SPEED {
            SPLASH.give(me, world);
        }
    }

    fn footfall(
        &self,
        hero: &Sprite,
        intent: Intent,
        events: Events,
        now: Ticks,
    ) -> Option<&'static Cue> {
        let at_full_speed = hero.vel.x.abs() == self.controller.tuning.run_speed;
        match (events.landed, self.controller.state()) {
            (Some(HARD_LANDING..), _) => Some(&LAND_HARD),
            (Some(SOFT_LANDING..), _) => Some(&LAND),
            (_, State::Run) if at_full_speed && now.0.is_multiple_of(STRIDE.get().0) => Some(&STEP),
            (_, State::Climb)
                if intent.steer != Vec2::ZERO && now.0.is_multiple_of(RUNG.get().0) =>
            {
                Some(&CLIMB)
            }
            _ => None,
        }
    }
}
