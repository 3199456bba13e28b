//! Moving boxes among tiles, dirt and each other.
//!
//! A box is swept one axis at a time, so nothing tunnels at any speed. Every rule here is stated
//! relative to the sprite's frame or to the direction of travel, never to the screen. That is why a
//! scene turned by a quarter, with its gravity, plays out as the same scene turned.

mod along;
mod bounce;
mod follow;
mod plain;
mod probe;
mod solids;
mod travel;
mod turn;

use serde::Serialize;

pub use self::bounce::Bounce;
pub(super) use self::turn::Tilt;
use super::SpriteId;
use crate::tiles::Shape;

/// What can stop a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Obstacle {
    /// A tile of this shape. A wall round the map counts as a solid one.
    Tile(Shape),
    /// Another sprite.
    Sprite(SpriteId),
    /// The dirt of the world's [`Terrain`](crate::terrain::Terrain).
    Terrain,
}

impl Obstacle {
    /// The sprite, if it is one.
    pub fn sprite(self) -> Option<SpriteId> {
        if let Self::Sprite(id) = self { Some(id) } else { None }
    }

    fn is_slope(self) -> bool {
        matches!(self, Self::Tile(Shape::Slope(_)))
    }
}

/// The first thing in a sprite's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The free pixels before it.
    pub distance: i32,
    /// What it is.
    pub obstacle: Obstacle,
}

/// What a move ran into. The sides are the sprite's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moved {
    /// What stopped it along its floor.
    pub wall: Option<Obstacle>,
    /// What stopped its fall, or holds it up.
    pub floor: Option<Obstacle>,
    /// What stopped its rise.
    pub ceiling: Option<Obstacle>,
    /// If it was in the air and now stands, the speed at which it came down.
    pub landed: Option<f32>,
    /// A sprite that it was pushing, which had nowhere to go and so held it back.
    pub pinched: Option<SpriteId>,
}

impl Moved {
    /// Whether it was stopped along its floor.
    pub fn hit_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// The first of its wall, floor and ceiling that it met.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.wall.or(self.floor).or(self.ceiling)
    }
}
