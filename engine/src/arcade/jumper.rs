//! The platformer controller at its plainest, on the arcade's buttons.

use serde::Serialize;

use super::{DOWN, JUMP, LEFT, RIGHT};
use crate::geom::vec2;
use crate::platformer::{Controller, Intent, JumpCut, Tuning};
use crate::time::Ticks;
use crate::world::{Behaviour, Game, SpriteId, World};

/// What is not taken from a [`Jumper`]'s fields or from its sprite.
const PLAIN: Tuning = Tuning {
    turn_grip: 1.0,
    jump_cut: JumpCut::ToShare(0.5),
    shortest_jump: Ticks::ZERO,
    apex_gravity: 1.0,
    coyote_time: Ticks(5),
    buffer: Ticks(5),
    keeps_carrier_speed: false,
    climb: None,
    swim: None,
    ..Tuning::DEFAULT
};

/// Moves a sprite by [`LEFT`], [`RIGHT`] and [`JUMP`], in its own gravity. A held jump is higher,
/// and with [`DOWN`] it drops through a ledge.
///
/// It plays the tags `idle`, `run`, `jump` and `fall`. Spawn it as a behaviour, or keep it in one
/// and call [`advance`](Self::advance). At first it clears three tiles of 16 px in height and four
/// in length. For ladders, swimming, walls or a dash, use a [`Controller`].
///
/// ```
/// use bb_engine::arcade::prelude::*;
///
/// let tiles = TileMap::from_text(".\n#", 16, |c, _| Tile::from_char(c)).unwrap();
/// let mut world = World::new((), tiles, 0);
/// let frog = world.spawn(Sprite::new("frog", Rect::new(4, 8, 8, 8)), Jumper::default());
/// (0..20).for_each(|_| world.step(JUMP));
/// assert!(world[frog].rect().bottom() < 16 - 48);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Jumper {
    /// Its top speed along the floor, in pixels a tick.
    pub speed: f32,
    /// The speed that it gains or loses in a tick.
    pub grip: f32,
    /// The speed at which it leaves the ground, in pixels a tick.
    pub jump: f32,
    controller: Controller,
}

impl Default for Jumper {
    fn default() -> Self {
        Self { speed: 1.8, grip: 0.3, jump: 5.8, controller: Controller::new(PLAIN) }
    }
}

impl Jumper {
    /// Moves a living sprite one tick. Returns true when it jumps.
    pub fn advance<G: Game>(&mut self, id: SpriteId, world: &mut World<G>) -> bool {
        let (input, sprite) = (world.input(), &world[id]);
        self.controller.tuning = Tuning {
            run_speed: self.speed,
            grip: self.grip,
            air_grip: self.grip,
            jump_speed: self.jump,
            weight: sprite.weight,
            head_nudge: sprite.head_nudge,
            ..PLAIN
        };
        let steer = vec2(input.axis(LEFT, RIGHT), input.held(DOWN).into());
        let intent = Intent {
            steer: sprite.down().to_screen(steer),
            jump_pressed: input.pressed(JUMP),
            jump_held: input.held(JUMP),
            dash_pressed: false,
        };
        let jumped = self.controller.advance(id, intent, world).jumped;
        if let Some(sprite) = world.get_mut(id) {
            sprite.play(self.controller.state().tag());
        }
        jumped.is_some()
    }
}

impl<G: Game> Behaviour<G> for Jumper {
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        self.advance(me, world);
    }
}
