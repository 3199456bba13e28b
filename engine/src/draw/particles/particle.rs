//! One particle: how it starts, moves and looks.

use super::{Impact, Medium, Speck, Spray};
use crate::draw::Pen;
use crate::geom::{Dir, IVec2, Rect, Vec2, ivec2, vec2};
use crate::limits::within_limits;
use crate::world::Space;

/// The share of its speed that water takes from a particle in a tick.
const WATER_DRAG: f32 = 0.2;
/// The share of its speed along the ground that a bounce leaves.
const SKID: f32 = 0.7;
/// A streak shows this many ticks of its way.
const STREAK: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    pub spray: &'static Spray,
    at: Vec2,
    /// Where it was a tick ago.
    from: Vec2,
    vel: Vec2,
    down: Dir,
    /// The share of its life that has passed, and that passes in a tick.
    age: f32,
    ageing: f32,
    size: f32,
    /// The way to the surface that it has settled on.
    stuck: Option<Dir>,
}

fn between([low, high]: [f32; 2], random: &mut fastrand::Rng) -> f32 {
    low + (high - low) * random.f32()
}

impl Particle {
    pub(crate) fn new(
        spray: &'static Spray,
        at: Vec2,
        down: Dir,
        random: &mut fastrand::Rng,
    ) -> Self {
        let scatter = Vec2::from(spray.scatter.map(|most| between([-most, most], random)));
        let (sin, cos) = libm::sincosf(between(spray.heading, random).to_radians());
        let at = at + down.to_screen(scatter);
        Self {
            spray,
            at,
            from: at,
            vel: down.to_screen(vec2(sin, -cos)) * between(spray.speed, random),
            down,
            age: 0.0,
            ageing: between(spray.life, random).max(1.0).recip(),
            size: between(spray.size, random),
            stuck: None,
        }
    }

    fn pixel(&self) -> Rect {
        let at = within_limits(self.at.floor().as_ivec2());
        Rect::new(at.x, at.y, 1, 1)
    }

    /// Moves on by a tick, and returns whether it lives.
    pub(crate) fn step(&mut self, space: Space<'_>, random: &mut fastrand::Rng) -> bool {
        let spray = self.spray;
        self.from = self.at;
        self.age += self.ageing;
        if let Some(surface) = self.stuck {
            // Dirt can be dug from under it.
            return self.age < 1.0 && self.room(space, surface, 1).is_some();
        }
        let wet = space.tiles.touches_water(self.pixel());
        let drag = match spray.medium {
            Medium::Water if !wet => return false,
            Medium::Air if wet && self.down.to_local(self.vel).y > 0.0 => return false,
            Medium::Any if wet => spray.drag.max(WATER_DRAG),
            _ => spray.drag,
        };
        let push = vec2(between([-spray.wander, spray.wander], random), spray.gravity);
        self.vel = (self.vel + self.down.to_screen(push)) * (1.0 - drag);
        if spray.impact == Impact::Passes {
            self.at += self.vel;
            return self.age < 1.0;
        }
        self.age < 1.0 && !space.is_solid(self.pixel()) && (0..2).all(|axis| self.fly(space, axis))
    }

    /// Moves along one axis as far as the ground allows, and returns whether it lives.
    fn fly(&mut self, space: Space<'_>, axis: usize) -> bool {
        let speed = self.vel[axis];
        let dir = [[Dir::Left, Dir::Right], [Dir::Up, Dir::Down]][axis][usize::from(speed > 0.0)];
        let pixels = ((self.at[axis] + speed).floor() - self.at[axis].floor()).abs() as i32;
        let Some(room) = self.room(space, dir, pixels) else {
            self.at[axis] += speed;
            return true;
        };
        self.at += (dir.vec() * room).as_vec2();
        match self.spray.impact {
            Impact::Bounces(share) => {
                self.vel *= SKID;
                self.vel[axis] = -speed * share;
            }
            Impact::Settles => (self.vel, self.stuck) = (Vec2::ZERO, Some(dir)),
            Impact::Vanishes | Impact::Passes => return false,
        }
        true
    }

    /// The free pixels before the ground, if there is any within `reach`.
    fn room(&self, space: Space<'_>, dir: Dir, reach: i32) -> Option<i32> {
        if reach == 0 {
            return None;
        }
        let tile = space.tiles.sweep(self.pixel(), dir, reach, false).map(|wall| wall.distance);
        tile.into_iter().chain(space.terrain.first_solid(self.pixel(), dir, reach)).min()
    }

    pub(crate) fn draw(&self, pen: &mut Pen<'_>, lag: f32) {
        let (colours, place) = (self.spray.colours, self.at + (self.from - self.at) * lag);
        let Some(&colour) = colours.get((self.age * colours.len() as f32) as usize) else { return };
        let left = (2.0 - 2.0 * self.age).min(1.0);
        let (at, size) = (
            within_limits(place.floor().as_ivec2()),
            (1.0 + (self.size - 1.0) * left).round() as i32,
        );
        if let Some(surface) = self.stuck {
            let stain = Rect::around(at + surface.vec(), surface.turned(1).vec().abs() * size + 1);
            return pen.rect(stain, colour);
        }
        match self.spray.speck {
            Speck::Streak => pen.line(at, (place - self.vel * STREAK).floor().as_ivec2(), colour),
            Speck::Glint if size > 1 => {
                pen.rect(Rect::around(at, ivec2(2 * size - 1, 1)), colour);
                pen.rect(Rect::around(at, ivec2(1, 2 * size - 1)), colour);
            }
            Speck::Ring if size > 1 => pen.circle_outline(at, size - 1, colour),
            _ => pen.rect(Rect::around(at, IVec2::splat(size)), colour),
        }
    }
}
