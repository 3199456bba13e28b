//! How all the members of a swarm move, and what they do when they meet something.

use serde::Serialize;

use super::Member;
use super::member::{sane, within_reach};
use crate::collision::Layer;
use crate::geom::{IVec2, Rect, Vec2};
use crate::limits::IMAGE_SIDE;

/// What a member does at a tile, a wall round the map, dirt, or a sprite that blocks its layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum AtWall {
    /// It is removed, as is one that is inside a tile or dirt.
    #[default]
    Die,
    /// It rebounds with this share of its speed into the wall. With 0 it slides along it.
    Bounce(f32),
    /// It loses all its speed.
    Stop,
    /// It goes through, and is not a wall hit.
    Pass,
}

/// What a member does at a sprite on a layer that its own meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum AtSprite {
    /// It is removed, and only the first sprite on its way hears of it.
    #[default]
    Spend,
    /// It goes on, and each sprite hears of it once as it enters.
    Pierce,
    /// It goes on, and each sprite hears of it in every tick in which they overlap.
    Touch,
}

/// What the members of a swarm have in common. Any of it may be changed during play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rules {
    /// The width and height of each one's box.
    pub size: IVec2,
    /// Their layer in the collision matrix.
    pub layer: Layer,
    /// In pixels a tick, gained each tick.
    pub acceleration: Vec2,
    /// The share of its speed that each loses in a tick, from 0 to 1.
    pub drag: f32,
    /// What they do at walls.
    pub at_wall: AtWall,
    /// What they do at sprites.
    pub at_sprite: AtSprite,
    /// One whose box ends a tick wholly outside this is removed.
    pub bounds: Rect,
}

impl Rules {
    pub(super) fn new(size: IVec2) -> Self {
        Self {
            size,
            layer: Layer::default(),
            acceleration: Vec2::ZERO,
            drag: 0.0,
            at_wall: AtWall::default(),
            at_sprite: AtSprite::default(),
            bounds: Rect::default().grown(Member::FURTHEST),
        }
    }

    /// The same with every number in its range, and 0 for what is not a number.
    pub(super) fn checked(self) -> Self {
        let held = |n: f32, most: f32| if n > 0.0 { n.min(most) } else { 0.0 };
        let at_wall = match self.at_wall {
            AtWall::Bounce(share) => AtWall::Bounce(held(share, Member::TOP_SPEED)),
            other => other,
        };
        Self {
            size: self.checked_size(),
            acceleration: sane(self.acceleration),
            drag: held(self.drag, 1.0),
            at_wall,
            bounds: within_reach(self.bounds),
            ..self
        }
    }

    #[inline]
    pub(super) fn checked_size(&self) -> IVec2 {
        self.size.clamp(IVec2::ONE, IVec2::splat(IMAGE_SIDE as i32))
    }
}
