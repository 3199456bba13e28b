//! Walking in a world that is seen from above.

use serde::Serialize;

use super::body::{Body, with_body};
use super::intent::{Steer, approach};
use crate::geom::{Gravity, Vec2, vec2};
use crate::world::{Game, Moved, SpriteId, World};

/// Top-down movement, in eight directions by buttons or in any by a stick. It is no faster on a
/// diagonal, slides along walls, and slips round the corner of a doorway that it nearly fits.
///
/// ```
/// use bb_engine::platformer::EightWay;
/// use bb_engine::prelude::*;
///
/// let mut world = World::new((), TileMap::default(), 0);
/// let knight = world.spawn(Sprite::new("knight", Rect::new(0, 0, 8, 8)), ());
/// let mut legs = EightWay::new(2.0);
/// (0..10).for_each(|_| _ = legs.advance(knight, vec2(0.0, -1.0), &mut world));
/// assert_eq!((world[knight].vel, legs.heading()), (vec2(0.0, -2.0), Vec2::NEG_Y));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EightWay {
    /// Its top speed, in pixels a tick.
    pub speed: f32,
    /// The speed that it gains or loses in a tick, on each axis.
    pub grip: f32,
    /// Corner correction: how many pixels it slips aside to get past a corner.
    pub nudge: u8,
    heading: Vec2,
}

impl EightWay {
    /// One that comes to `speed`, in pixels a tick, in four ticks, and slips up to 5 px aside.
    pub fn new(speed: f32) -> Self {
        Self { speed, grip: speed / 4.0, nudge: 5, heading: Vec2::X }
    }

    /// Moves a sprite for one tick toward `steer`, which is on the screen and from -1 to 1 on each axis.
    /// It takes away the sprite's gravity, and does nothing to a dead one.
    pub fn advance<G: Game>(&mut self, id: SpriteId, steer: Vec2, world: &mut World<G>) -> Moved {
        world.set_gravity(id, Gravity::None);
        with_body(id, world, |body| self.tick(body, steer))
    }

    /// The nearest of eight directions to the way that it was last steered, as a unit vector on the
    /// screen: the way to aim or to look. At first it is to the right.
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    fn tick(&mut self, body: &mut dyn Body, steer: Vec2) -> Moved {
        let sprite = body.sprite_mut();
        let steer = Steer::new(steer, sprite.down());
        let (vel, wish) = (sprite.vel, steer.in_circle() * self.speed);
        sprite.vel = vec2(approach(vel.x, wish.x, self.grip), approach(vel.y, wish.y, self.grip));
        if let Some(heading) = steer.heading() {
            self.heading = sprite.down().to_screen(heading);
            sprite.face(heading.x);
            body.slip_round_corner(heading, self.nudge, wish.length().ceil() as i32);
        }
        body.travel()
    }
}
