//! Boxes of 8 to 32 px, one to every 48 x 48 px, that drift and bounce.

use bb_engine::prelude::*;
use fastrand::Rng;

use super::{Kind, MOVER_EVERY};

const SPACING: f32 = 48.0;
/// Places and speeds are kept in these parts of a pixel.
const FINE: i32 = 8;
const TOP_SPEED: i32 = 4 * FINE;
const WIDE: i32 = 500;
/// The share of the area that a crowd keeps to.
const CROWD_AREA: f32 = 0.05;

/// A box as the peers take it. Its far edges are drawn in by half a pixel, so edges never touch, and
/// crates that differ on open and closed intervals all agree with the engine.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Edges {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl From<Rect> for Edges {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min().as_vec2().into(), max: (rect.max().as_vec2() - 0.5).into() }
    }
}

impl Edges {
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let along =
            |axis: usize| (self.min[axis] < other.max[axis]) & (other.min[axis] < self.max[axis]);
        along(0) & along(1)
    }
}

/// A form of box. Each contender is handed its own, so none is timed while converting.
pub trait Bounds: Copy + 'static {
    fn all(frame: &Frame) -> &[Self];
    /// The 48 x 48 px query round a box.
    fn probe(self) -> Self;
}

impl Bounds for Rect {
    fn all(frame: &Frame) -> &[Self] {
        &frame.rects
    }

    #[inline]
    fn probe(self) -> Self {
        Self::new(self.x - 14, self.y - 14, 48, 48)
    }
}

impl Bounds for Edges {
    fn all(frame: &Frame) -> &[Self] {
        &frame.edges
    }

    #[inline]
    fn probe(self) -> Self {
        let [x, y] = self.min;
        Self { min: [x - 14.0, y - 14.0], max: [x + 33.5, y + 33.5] }
    }
}

/// One tick: where every box is, or for [`Kind::Queries`] what is asked.
pub struct Frame {
    rects: Vec<Rect>,
    edges: Vec<Edges>,
    pub respawned: Vec<bool>,
}

impl Frame {
    pub fn new(rects: Vec<Rect>) -> Self {
        let edges = rects.iter().map(|&rect| rect.into()).collect();
        Self { respawned: vec![false; rects.len()], rects, edges }
    }
}

struct Drifter {
    at: IVec2,
    speed: IVec2,
    size: IVec2,
    /// It bounces within these on both axes.
    range: [i32; 2],
}

pub struct Scene {
    kind: Kind,
    random: Rng,
    side: i32,
    drifters: Vec<Drifter>,
}

fn point(random: &mut Rng, [low, high]: [i32; 2]) -> IVec2 {
    ivec2(random.i32(low..=high), random.i32(low..=high))
}

impl Scene {
    pub fn new(kind: Kind, n: usize) -> Self {
        let (side, mut random) = ((n as f32).sqrt() * SPACING, Rng::with_seed(7));
        let drifter = |number: usize| {
            let crowded = kind == Kind::Crowded && !number.is_multiple_of(10);
            let range = if crowded { [0.3, 0.3 + CROWD_AREA.sqrt()] } else { [0.0, 1.0] };
            let range = range.map(|share| (share * side) as i32 * FINE);
            let mut size = point(&mut random, [8, 32]);
            if kind == Kind::Wide && number.is_multiple_of(100) {
                size.x = WIDE;
            }
            let [at, speed] =
                [range, [-TOP_SPEED, TOP_SPEED]].map(|range| point(&mut random, range));
            Drifter { at, speed, size, range }
        };
        let drifters = (0..n).map(drifter).collect();
        Self { kind, random, side: side as i32, drifters }
    }

    pub fn now(&self) -> Frame {
        let rect = |d: &Drifter| Rect::new(d.at.x / FINE, d.at.y / FINE, d.size.x, d.size.y);
        Frame::new(self.drifters.iter().map(rect).collect())
    }

    pub fn tick(&mut self) -> Frame {
        let (n, random) = (self.drifters.len(), &mut self.random);
        if self.kind == Kind::Queries {
            let query = |_| Rect::around(point(random, [0, self.side]), ivec2(48, 48));
            return Frame::new((0..n).map(query).collect());
        }
        let mut respawned = vec![false; n];
        let every = if self.kind == Kind::FewMove { MOVER_EVERY } else { 1 };
        for (drifter, respawned) in self.drifters.iter_mut().zip(&mut respawned).step_by(every) {
            let Drifter { at, speed, range, .. } = drifter;
            for axis in 0..2 {
                if !(range[0]..=range[1]).contains(&(at[axis] + speed[axis])) {
                    speed[axis] *= -1;
                }
            }
            *at += *speed;
            if self.kind == Kind::MidTick && random.u32(..100) == 0 {
                (*at, *respawned) = (point(random, *range), true);
            }
        }
        Frame { respawned, ..self.now() }
    }
}
