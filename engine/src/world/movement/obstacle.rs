//! What can stop a sprite, and what a move ran into.

use std::fmt;

use serde::{Serialize, Serializer};
use slotmap::KeyData;

use crate::geom::Dir;
use crate::tiles::{Corner, Ramp, Shape};
use crate::world::SpriteId;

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
    #[inline]
    pub fn hit_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// The first of its wall, floor and ceiling that it met.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.wall.or(self.floor).or(self.ceiling)
    }
}

/// An `Option<Obstacle>` in one word, so that choosing between two takes no branch.
///
/// A small number is a place in [`GROUND`]. Any other is a sprite's handle.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::world) struct Met(u64);

const fn tile(shape: Shape) -> Option<Obstacle> {
    Some(Obstacle::Tile(shape))
}

static GROUND: [Option<Obstacle>; Met::RAMP as usize + Ramp::COUNT as usize] = {
    let mut all = [None; _];
    all[1] = tile(Shape::Solid);
    all[Met::LADDER.0 as usize] = tile(Shape::Ladder);
    all[Met::DIRT.0 as usize] = Some(Obstacle::Terrain);
    let mut nth = 0;
    while nth < Ramp::COUNT as usize {
        all[Met::ONE_WAY as usize + nth % 4] = tile(Shape::OneWay(Dir::ALL[nth % 4]));
        all[Met::SLOPE as usize + nth % 4] = tile(Shape::Slope(Corner::ALL[nth % 4]));
        all[Met::HALF as usize + nth % 4] = tile(Shape::Half(Dir::ALL[nth % 4]));
        all[Met::RAMP as usize + nth] = tile(Shape::Ramp(Ramp::nth(nth as u8)));
        nth += 1;
    }
    all
};

impl Met {
    pub(crate) const NOTHING: Self = Self(0);
    const ONE_WAY: u64 = 2;
    const LADDER: Self = Self(6);
    const SLOPE: u64 = 7;
    pub(crate) const DIRT: Self = Self(11);
    const HALF: u64 = 12;
    const RAMP: u64 = 16;

    #[inline(always)]
    pub(crate) fn tile(shape: Shape) -> Self {
        match shape {
            Shape::Empty => Self::NOTHING,
            Shape::Solid => Self(1),
            Shape::OneWay(face) => Self(Self::ONE_WAY + face as u64),
            Shape::Ladder => Self::LADDER,
            Shape::Slope(corner) => Self(Self::SLOPE + corner as u64),
            Shape::Half(side) => Self(Self::HALF + side as u64),
            Shape::Ramp(ramp) => Self(Self::RAMP + u64::from(ramp.number())),
        }
    }

    #[inline(always)]
    pub(crate) fn of(sprite: SpriteId) -> Self {
        Self(sprite.word())
    }

    #[inline(always)]
    pub(crate) fn word(self) -> u64 {
        self.0
    }

    /// This if `condition` holds, and otherwise nothing.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NOTHING)
    }

    #[inline(always)]
    pub(crate) fn is_some(self) -> bool {
        self != Self::NOTHING
    }

    /// Whether it is nothing, a block or a one-way tile.
    #[inline(always)]
    pub(crate) fn is_even(self) -> bool {
        self.0 < Self::LADDER.0
    }

    #[inline(always)]
    pub(crate) fn slope(self) -> Option<Ramp> {
        let [corner, ramp] = [Self::SLOPE, Self::RAMP].map(|first| self.0.wrapping_sub(first));
        if corner < 4 {
            return Some(Ramp::diagonal(corner as u8));
        }
        (ramp < Ramp::COUNT.into()).then(|| Ramp::nth(ramp as u8))
    }

    #[inline(always)]
    pub(crate) fn sprite(self) -> Option<SpriteId> {
        (self.0 >= GROUND.len() as u64).then(|| KeyData::from_ffi(self.0).into())
    }

    #[inline(always)]
    pub(crate) fn obstacle(self) -> Option<Obstacle> {
        self.sprite().map_or_else(|| GROUND[self.0 as usize], |id| Some(Obstacle::Sprite(id)))
    }
}

impl fmt::Debug for Met {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.obstacle().fmt(f)
    }
}

impl Serialize for Met {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0)
    }
}

/// How far a box gets: the whole of its reach if it meets nothing.
#[derive(Clone, Copy)]
pub(in crate::world) struct Stop {
    pub distance: i32,
    pub met: Met,
}

impl Stop {
    #[inline(always)]
    pub(crate) fn hit(self) -> Option<Hit> {
        Some(Hit { distance: self.distance, obstacle: self.met.obstacle()? })
    }
}

/// A [`Moved`] in few words. A caller that is compiled with it spells out only the parts that it reads.
#[derive(Clone, Copy, Default)]
pub(in crate::world) struct Outcome {
    pub wall: Met,
    pub floor: Met,
    pub ceiling: Met,
    pub landed: Option<f32>,
    pub pinched: Option<SpriteId>,
}

impl From<Outcome> for Moved {
    #[inline(always)]
    fn from(Outcome { wall, floor, ceiling, landed, pinched }: Outcome) -> Self {
        Self {
            wall: wall.obstacle(),
            floor: floor.obstacle(),
            ceiling: ceiling.obstacle(),
            landed,
            pinched,
        }
    }
}
