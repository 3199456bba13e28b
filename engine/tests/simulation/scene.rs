//! Small worlds for the tests.

use bb_engine::prelude::*;
use bb_engine::tiles::Corner;
use proptest::test_runner::{Config, RngSeed};
use serde::Serialize;

pub const BODY: Layer = Layer::new(0);
pub const SOLID: Layer = Layer::new(1);

/// A game whose state is a list of what happened.
#[derive(Clone, Default, Serialize)]
pub struct Log(pub Vec<String>);

impl Game for Log {
    type Message = u32;
    type Event = u32;
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A world on 16 px tiles, in which `SOLID` blocks `BODY`.
pub fn scene(rows: &[&str]) -> World<Log> {
    let tiles = TileMap::from_text(&rows.join("\n"), 16, |c, _| Tile::from_char(c)).unwrap();
    let mut world = World::new(Log::default(), tiles, 1);
    world.matrix.block(BODY, SOLID);
    world
}

/// Whether one pixel is solid, worked out without the engine's sweeps.
pub fn is_solid_pixel(tiles: &TileMap, pixel: IVec2) -> bool {
    let size = tiles.tile_size();
    let (x, y) = (pixel.x.rem_euclid(size), pixel.y.rem_euclid(size));
    let from = |side: Dir| [size - 1 - y, x, y, size - 1 - x][side as usize];
    match tiles.at(pixel).shape {
        Shape::Solid => true,
        Shape::Slope(Corner::TopLeft) => x + y < size,
        Shape::Slope(Corner::BottomRight) => x + y >= size - 1,
        Shape::Slope(Corner::BottomLeft) => y >= x,
        Shape::Slope(Corner::TopRight) => x >= y,
        Shape::Half(side) => 2 * from(side) < size,
        Shape::Ramp(ramp) => {
            from(ramp.base()) * ramp.run() <= ramp.piece() * size + from(ramp.high_end().opposite())
        }
        Shape::Empty | Shape::OneWay(_) | Shape::Ladder => false,
    }
}

pub fn run<G: Game>(world: &mut World<G>, ticks: u32) {
    (0..ticks).for_each(|_| world.step(Buttons::NONE));
}

/// Walks at this speed, and falls.
#[derive(Clone, Serialize)]
pub struct Walker(pub f32);

impl<G: Game> Behaviour<G> for Walker {
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        world.walk(me, self.0);
    }
}

/// Keeps this speed whatever it meets.
#[derive(Clone, Serialize)]
pub struct Driven(pub Vec2);

impl<G: Game> Behaviour<G> for Driven {
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        world[me].vel = self.0;
        world.travel(me);
    }
}

/// A body of 10 x 14 px.
pub fn body(x: i32, y: i32) -> Sprite {
    Sprite::new("body", Rect::new(x, y, 10, 14)).on(BODY)
}

pub fn solid(rect: Rect) -> Sprite {
    Sprite::new("solid", rect).on(SOLID).with_gravity(Gravity::None)
}
