//! Sliding down walls, and jumping off them.

use serde::Serialize;

use super::body::Body;
use super::intent::Steer;
use super::jump::Grace;
use super::tuning::{Tuning, WallJump};
use crate::time::Ticks;
use crate::world::{Facing, Obstacle};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Wall {
    /// The side of the wall that it last leant on or jumped off.
    side: Facing,
    leant: Grace,
    /// For how much longer a jump steers it away from that wall.
    push: Ticks,
}

/// The pixels to a wall on one side, if there are at most `reach`. Neither a slope nor the unseen wall
/// round a map is one.
fn gap(body: &dyn Body, side: Facing, reach: u8) -> Option<i32> {
    let hit = body.probe(side.dir(), i32::from(reach) + 1)?;
    let (rect, dir) = (body.sprite().rect(), body.sprite().to_screen(side.dir()));
    let is_wall = match hit.obstacle {
        Obstacle::Tile(shape) if shape.is_slope() => shape.covers(dir.opposite()),
        Obstacle::Tile(_) => {
            body.tiles().bounds().overlaps(rect.beside(dir, hit.distance + 1).edge(dir, 1))
        }
        Obstacle::Sprite(_) | Obstacle::Terrain => true,
    };
    is_wall.then_some(hit.distance)
}

impl Wall {
    /// Starts a tick, and returns the way to steer in it.
    pub(crate) fn listen(&mut self, body: &dyn Body, mut steer: Steer, tuning: &Tuning) -> Steer {
        if body.sprite().on_ground() || body.sprite().climbing {
            *self = Self::default();
            return steer;
        }
        if self.push.is_running() {
            self.push.count_down();
            steer.0.x = self.side.opposite().sign();
        }
        let minds_walls = tuning.wall_slide.is_some() || tuning.wall_jump.is_some();
        let leans =
            Facing::of(steer.0.x).filter(|&side| minds_walls && gap(body, side, 0).is_some());
        self.leant.tick(leans.is_some(), tuning.coyote_time);
        if let Some(side) = leans {
            // In a narrow shaft the push ends at the other wall.
            (self.side, self.push) = (side, Ticks::ZERO);
        }
        steer
    }

    /// Whether it is coming down a wall that it steers into. Steering down lets it fall freely.
    pub(crate) fn slides(body: &dyn Body, steer: Steer) -> bool {
        let falls = !body.sprite().on_ground() && body.sprite().vel.y >= 0.0 && !steer.is_down();
        falls && Facing::of(steer.0.x).is_some_and(|side| gap(body, side, 0).is_some())
    }

    /// Turns from the nearer wall within reach, or from one that it has just left, and sets off away
    /// from it. Returns false if there is none.
    pub(crate) fn kick(&mut self, body: &mut dyn Body, steer: Steer, tuning: &WallJump) -> bool {
        let sides = [body.sprite().facing, body.sprite().facing.opposite()].into_iter();
        let near = sides.filter_map(|side| Some((side, gap(body, side, tuning.reach)?)));
        let nearest = near.min_by_key(|&(_, gap)| gap).map(|(side, _)| side);
        let Some(side) = nearest.or(self.leant.is_open().then_some(self.side)) else {
            return false;
        };
        let push = if steer.0.x == 0.0 { Ticks::ZERO } else { tuning.push };
        *self = Self { side, push, ..Self::default() };
        let sprite = body.sprite_mut();
        sprite.facing = side.opposite();
        sprite.vel.x = sprite.facing.sign() * tuning.speed.x;
        true
    }
}
