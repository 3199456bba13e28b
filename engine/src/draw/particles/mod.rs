//! Sparks, drops and dust. They read a world and never change it.

mod particle;
mod spray;

use std::collections::VecDeque;

use self::particle::Particle;
pub use self::spray::{Impact, Medium, Speck, Spray};
use super::{Depth, DrawList};
use crate::geom::{Dir, Vec2};
use crate::world::{Game, Space, World};

/// A bounded crowd of particles. Step it once a tick, and give it to [`DrawList::particles`].
///
/// ```
/// use bb_engine::draw::{Colour, Depth, DrawList, Impact, Particles, Spray};
/// use bb_engine::prelude::*;
///
/// const FIRE: &[Colour] = &[Colour::WHITE, Colour::hex(0xffc040), Colour::hex(0xa04020)];
/// const SPARKS: Spray = Spray { count: 12, gravity: 0.1, impact: Impact::Bounces(0.5), ..Spray::new(FIRE) };
///
/// let world = World::new((), TileMap::default(), 0);
/// let mut particles = Particles::new(500);
/// particles.burst(&SPARKS, vec2(100.0, 80.0), Dir::Down);
/// particles.step(&world);
/// assert_eq!(particles.count(), 12);
///
/// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
/// list.particles(&particles, Depth(10), Depth(60));
/// # Ok::<(), bb_engine::draw::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    /// Oldest first.
    living: VecDeque<Particle>,
    cap: usize,
    random: fastrand::Rng,
}

impl Particles {
    /// Room for `cap` particles. Past that, each new one takes the place of the oldest.
    ///
    /// The same calls always give the same particles, so a replay's picture can be compared.
    pub fn new(cap: usize) -> Self {
        let living = VecDeque::with_capacity(cap);
        Self { living, cap, random: fastrand::Rng::with_seed(0) }
    }

    /// Lets a spray's `count` fly from a point. They fall toward `down`.
    pub fn burst(&mut self, spray: &'static Spray, at: Vec2, down: Dir) {
        self.add(spray, spray.count as usize, at, down);
    }

    /// Lets `rate` particles fly on average. Call it in each tick for a steady stream.
    pub fn trickle(&mut self, spray: &'static Spray, rate: f32, at: Vec2, down: Dir) {
        let count = (rate + self.random.f32()) as usize;
        self.add(spray, count, at, down);
    }

    fn add(&mut self, spray: &'static Spray, count: usize, at: Vec2, down: Dir) {
        for _ in 0..count.min(self.cap) {
            if self.living.len() == self.cap {
                self.living.pop_front();
            }
            self.living.push_back(Particle::new(spray, at, down, &mut self.random));
        }
    }

    /// Moves them on by a tick, among a world's tiles, dirt and water.
    pub fn step<G: Game>(&mut self, world: &World<G>) {
        self.step_in(world.space());
    }

    fn step_in(&mut self, space: Space<'_>) {
        self.living.retain_mut(|particle| particle.step(space, &mut self.random));
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.living.len()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.living.clear();
    }
}

impl DrawList {
    /// Draws particles at `depth`, and those that glow at `glowing`.
    pub fn particles(&mut self, particles: &Particles, depth: Depth, glowing: Depth) {
        let lag = self.lag();
        for (glows, depth) in [(false, depth), (true, glowing)] {
            let mut pen = self.world(depth);
            let these = particles.living.iter().filter(|particle| particle.spray.glows == glows);
            these.for_each(|particle| particle.draw(&mut pen, lag));
        }
    }
}
