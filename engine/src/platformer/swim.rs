//! In water, and where there is no gravity.

use super::body::Body;
use super::intent::{Steer, approach};
use super::tuning::Swim;
use crate::geom::{Gravity, vec2};
use crate::tiles::TileMap;
use crate::world::{Moved, Sprite};

/// Whether the top of a sprite's head is out of the water.
pub fn can_breathe(sprite: &Sprite, tiles: &TileMap) -> bool {
    surfaces(sprite, tiles, 0)
}

/// Whether the top of its head would be out of the water, if it rose by up to `reach` pixels.
fn surfaces(sprite: &Sprite, tiles: &TileMap, reach: i32) -> bool {
    let (rect, up) = (sprite.rect(), sprite.down().opposite());
    let room = tiles.first_solid(rect, up, reach).map_or(reach, |wall| wall.distance);
    !tiles.touches_water(rect.moved(up.vec() * room).edge(up, 1))
}

impl Swim {
    pub(super) fn can_jump_out(&self, body: &dyn Body) -> bool {
        surfaces(body.sprite(), body.tiles(), self.jump_depth.into())
    }

    /// Steers and moves. Steering up at the surface treads water.
    pub(super) fn travel(&self, body: &mut dyn Body, steer: Steer) -> Moved {
        let sinks = body.sprite().gravity() != Gravity::None;
        let treads = sinks && steer.0.y < 0.0 && can_breathe(body.sprite(), body.tiles());
        let mut wish = steer.in_circle() * self.speed;
        if treads {
            wish = vec2(steer.0.x * self.speed, 0.0);
        } else if sinks {
            wish.y += self.sink_speed * (1.0 - steer.0.y.abs());
        }
        let ease = |speed: f32, wish, brakes: bool| {
            let brakes = brakes || speed.abs() > self.stroke_speed;
            approach(speed, wish, if brakes { self.brake } else { self.grip })
        };
        let vel = &mut body.sprite_mut().vel;
        *vel = vec2(ease(vel.x, wish.x, false), ease(vel.y, wish.y, treads));
        body.travel()
    }
}
