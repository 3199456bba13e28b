//! A walled field with pillars, the targets that cross it, and where its bullets start.

use std::sync::Arc;

use bb_engine::prelude::*;
use fastrand::Rng;

pub const TILE: i32 = 16;
/// The side of the field, in pixels.
pub const SIDE: i32 = 4096;
/// The side of a bullet, in pixels.
pub const BULLET: i32 = 4;
/// In pixels a tick.
pub const TOP_SPEED: i32 = 4;
pub const TARGETS: usize = 200;
/// Each is 2 to 4 tiles a side.
const PILLARS: usize = 150;
const GUNS: usize = 1024;

pub struct Arena {
    pub tiles: TileMap,
    /// Each bullet's place and speed.
    pub starts: Vec<(Vec2, Vec2)>,
    pub targets: Vec<Course>,
    pub guns: Guns,
}

/// The places and speeds at which bullets start again after they hit a target.
#[derive(Clone)]
pub struct Guns(Arc<[(Vec2, Vec2)]>);

impl Guns {
    #[inline]
    pub fn fire(&self, bullet: u32, tick: u32) -> (Vec2, Vec2) {
        self.0[(bullet + tick) as usize % GUNS]
    }
}

/// The straight way of a target, which comes back at one side of the field when it leaves the other.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Course {
    start: Rect,
    vel: IVec2,
}

impl Course {
    pub fn at(self, tick: u32) -> Rect {
        let corner =
            (self.start.min() + self.vel * tick as i32).rem_euclid(SIDE - self.start.size());
        Rect { x: corner.x, y: corner.y, ..self.start }
    }
}

impl Arena {
    pub fn new(bullets: usize) -> Self {
        let (cells, mut random) = (SIDE / TILE, Rng::with_seed(5));
        let mut tiles = TileMap::new(cells as u32, cells as u32, TILE as u32);
        let mut pillar = || {
            let [x, y, w, h] =
                [0..cells, 0..cells, 2..5, 2..5].map(|range| random.i32(range) * TILE);
            Rect::new(x, y, w, h)
        };
        let walls = Dir::ALL.map(|edge| tiles.bounds().edge(edge, TILE));
        for solid in (0..PILLARS).map(|_| pillar()).chain(walls) {
            tiles.cells_in(solid).for_each(|cell| tiles.set(cell, Tile::SOLID));
        }
        let mut course = || {
            let [x, y, w, h] = [0..SIDE, 0..SIDE, 8..33, 8..33].map(|range| random.i32(range));
            Course {
                start: Rect::new(x, y, w, h),
                vel: ivec2(random.i32(-2..=2), random.i32(-2..=2)),
            }
        };
        let targets = (0..TARGETS).map(|_| course()).collect();
        let starts = std::iter::repeat_with(|| {
            let at = vec2(random.f32(), random.f32()) * SIDE as f32;
            let speed = 1.0 + random.f32() * (TOP_SPEED as f32 - 1.01);
            (at, heading(random.f32() * std::f32::consts::TAU) * speed)
        });
        let mut starts = starts.filter(|start| !tiles.is_solid(box_at(start.0)));
        let guns = Guns(starts.by_ref().take(GUNS).collect());
        Self { starts: starts.take(bullets).collect(), tiles, targets, guns }
    }
}

/// The box of a bullet in the field.
#[inline]
pub fn box_at(at: Vec2) -> Rect {
    Rect::around(at.as_ivec2(), IVec2::splat(BULLET))
}

/// Where every bullet is and how fast it goes, by its number, and how often each target was hit.
#[derive(PartialEq)]
pub struct Answer {
    pub bullets: Vec<(Vec2, Vec2)>,
    pub hits: Vec<u32>,
}
