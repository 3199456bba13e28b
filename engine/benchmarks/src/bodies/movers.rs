//! What moves the bodies: the engine, or macroquad-platformer.

use std::hint::select_unpredictable;

use bb_engine::prelude::*;
use macroquad_platformer as peer;

use super::course::{BODY, Course, TILE};

/// In pixels a tick, and pixels a tick gained each tick.
const WEIGHT: Weight = Weight { pull: 0.5, top_speed: 8.0 };
const JUMP_SPEED: f32 = 7.0;
/// A body that stands on the ground jumps at one tick in this many.
const JUMP_PERIOD: usize = 64;
const LIFTS: Layer = Layer::new(1);

pub trait Mover {
    /// Moves a body, and tells for each axis whether it was stopped.
    fn advance(&mut self, body: usize, by: Vec2) -> [bool; 2];
    fn corner(&self, body: usize) -> IVec2;
}

/// Has a mover's bodies walk, turn at walls, jump and fall.
pub struct Driver<M> {
    pub mover: M,
    /// Each body's speed, and whether it is on the ground.
    pub bodies: Vec<(Vec2, bool)>,
    ticks: usize,
}

impl<M: Mover> Driver<M> {
    pub fn new(mover: M, course: &Course) -> Self {
        let bodies = course.starts.iter().map(|&(_, speed)| (vec2(speed, 0.0), false)).collect();
        Self { mover, bodies, ticks: 0 }
    }

    pub fn tick(&mut self) {
        // Floats have no conditional move, and a branch here would be timed with both contenders.
        let choose = |first, a: f32, b: f32| {
            f32::from_bits(select_unpredictable(first, a.to_bits(), b.to_bits()))
        };
        self.ticks += 1;
        for (body, (speed, grounded)) in self.bodies.iter_mut().enumerate() {
            let jumps = *grounded & (self.ticks + body).is_multiple_of(JUMP_PERIOD);
            let fall = choose(jumps, -JUMP_SPEED, (speed.y + WEIGHT.pull).min(WEIGHT.top_speed));
            let [wall, stopped] = self.mover.advance(body, vec2(speed.x, fall));
            *grounded = stopped & (fall >= 0.0);
            *speed = vec2(choose(wall, -speed.x, speed.x), choose(stopped, WEIGHT.pull, fall));
        }
    }
}

/// Does as [`Driver`] does, from inside the world, and counts its touches.
#[derive(Clone, serde::Serialize)]
pub struct Walker {
    number: usize,
    pace: f32,
    pub touches: u64,
}

impl Behaviour<()> for Walker {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        let due = (world.tick().0 as usize + self.number).is_multiple_of(JUMP_PERIOD);
        if due && world[me].on_ground() {
            world[me].vel.y = -JUMP_SPEED - WEIGHT.pull;
        }
        let moved = world.walk(me, self.pace);
        if moved.hit_wall() {
            world[me].turn_round();
        }
        if moved.floor.or(moved.ceiling).is_some() {
            world[me].vel.y = WEIGHT.pull;
        }
    }

    fn touch(&mut self, _: SpriteId, _: SpriteId, _: &mut World<()>) {
        self.touches += 1;
    }
}

#[derive(Clone, serde::Serialize)]
struct Lift(Bounce);

impl Behaviour<()> for Lift {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        self.0.advance(me, world);
    }
}

pub struct Engine {
    pub world: World<()>,
    pub ids: Vec<SpriteId>,
}

impl Engine {
    /// Every body is a [`Walker`] and touches every other, if the world is stepped.
    pub fn new(course: &Course) -> Self {
        let mut world = World::new((), course.tiles.clone(), 0);
        world.terrain = course.dirt.clone();
        world.matrix.touch(Layer::default(), Layer::default()).block(Layer::default(), LIFTS);
        let spawn = |(number, &(rect, speed)): (usize, &(Rect, f32))| {
            let mut sprite = Sprite::new("body", rect).with_gravity(course.down.into());
            sprite.face(speed);
            sprite.weight = WEIGHT;
            world.spawn(sprite, Walker { number, pace: speed.abs(), touches: 0 })
        };
        let ids = course.starts.iter().enumerate().map(spawn).collect();
        for &(rect, run) in &course.lifts {
            let lift = Sprite::new("lift", rect).on(LIFTS).with_gravity(Gravity::None);
            world.spawn(lift.with_surface(Surface::Landing), Lift(run));
        }
        Self { world, ids }
    }
}

impl Mover for Engine {
    #[inline(always)]
    fn advance(&mut self, body: usize, by: Vec2) -> [bool; 2] {
        let id = self.ids[body];
        self.world[id].vel = by;
        let moved = self.world.travel(id);
        [moved.hit_wall(), moved.floor.is_some() | moved.ceiling.is_some()]
    }

    fn corner(&self, body: usize) -> IVec2 {
        self.world[self.ids[body]].rect().min()
    }
}

pub struct Platformer {
    world: peer::World,
    actors: Vec<peer::Actor>,
}

impl Platformer {
    pub fn new(Course { tiles, starts, .. }: &Course) -> Self {
        let tile = |cell| {
            if tiles.get(cell) == Tile::SOLID { peer::Tile::Solid } else { peer::Tile::Empty }
        };
        let (mut world, size) = (peer::World::new(), TILE as f32);
        let layer = tiles.cells_in(tiles.bounds()).map(tile).collect();
        world.add_static_tiled_layer(layer, size, size, tiles.cols() as usize, 1);
        let add = |(rect, _): &(Rect, f32)| world.add_actor(rect.min().as_vec2(), BODY.x, BODY.y);
        let actors = starts.iter().map(add).collect();
        Self { world, actors }
    }
}

impl Mover for Platformer {
    #[inline(always)]
    fn advance(&mut self, body: usize, by: Vec2) -> [bool; 2] {
        [!self.world.move_h(self.actors[body], by.x), !self.world.move_v(self.actors[body], by.y)]
    }

    fn corner(&self, body: usize) -> IVec2 {
        self.world.actor_pos(self.actors[body]).as_ivec2()
    }
}

/// The peer under the engine's rules for parts of a pixel, which must then agree with it exactly: a
/// half rounds toward zero, a stop drops the part that is left, and a floor just reached is a stop.
pub struct Witness {
    peer: Platformer,
    remainders: Vec<Vec2>,
}

impl Witness {
    pub fn new(course: &Course) -> Self {
        Self { peer: Platformer::new(course), remainders: vec![Vec2::ZERO; course.starts.len()] }
    }
}

impl Mover for Witness {
    fn advance(&mut self, body: usize, by: Vec2) -> [bool; 2] {
        let total = by + self.remainders[body];
        let whole = (total + Vec2::splat(0.499).copysign(total)).trunc();
        let [wall, mut stopped] = self.peer.advance(body, whole);
        let below = (self.corner(body) + IVec2::Y).as_vec2();
        stopped |= by.y >= 0.0 && self.peer.world.collide_check(self.peer.actors[body], below);
        let kept = |stop: bool, part: f32| if stop { 0.0 } else { part };
        self.remainders[body] =
            vec2(kept(wall, total.x - whole.x), kept(stopped, total.y - whole.y));
        [wall, stopped]
    }

    fn corner(&self, body: usize) -> IVec2 {
        self.peer.corner(body)
    }
}
