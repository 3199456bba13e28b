//! Busy scenes whose every tick is pinned by a hash, since stored replays break if play changes.
//!
//! They are large and varied enough to take both ways of finding pairs and both ways of moving.

use bb_engine::prelude::*;
use bb_engine::tiles::Corner;
use bb_engine::{Kiss, hash};
use serde::Serialize;

use crate::scene::{BODY, SOLID};

const SPARK: Layer = Layer::new(2);

/// Sums up all that it is told, in order.
#[derive(Clone, Serialize)]
struct Rover {
    pace: f32,
    /// The share of ticks in which it moves.
    zeal: f32,
    heard: u64,
}

impl Rover {
    fn hear(&mut self, news: impl Serialize) {
        self.heard = hash::of(&(self.heard, news)).0;
    }
}

impl Behaviour<()> for Rover {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        if !world.random.chance(self.zeal) {
            return;
        }
        match world.random.range(0..400) {
            0..12 => self.pace = world.random.range(-40..300) as f32 / 16.0,
            12..30 => self.pace = world.random.range(0..6) as f32 / 2.0,
            30..45 => {
                let speed = world.random.range(0..40) as f32 / 2.0;
                world.launch(me, speed);
            }
            45 => world.set_gravity(me, world[me].down().turned(1).into()),
            46 => world.set_gravity(me, Gravity::None),
            47..60 => world.set_gravity(me, Gravity::Down),
            60 => world.set_layer(me, if world[me].layer() == BODY { SPARK } else { BODY }),
            61 => world[me].ghost ^= true,
            62 => drop(world.drop_through(me)),
            63..66 => spawn(world, self.zeal),
            _ => {}
        }
        let moved = world.walk(me, self.pace);
        self.hear((moved.wall, moved.floor, moved.ceiling, moved.landed, moved.pinched));
        if moved.hit_wall() {
            world[me].turn_round();
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<()>) {
        let third = world.first_at(world[me].rect(), Layers::ALL).unwrap_or(me);
        self.hear((other, world.touching_for(me, other), world.touching_for(third, other)));
        if world.random.chance(0.002) {
            world.kill(other);
        }
    }

    fn touch_begin(&mut self, _: SpriteId, other: SpriteId, _: &mut World<()>) {
        self.hear((true, other));
    }

    fn touch_end(&mut self, me: SpriteId, other: SpriteId, world: &mut World<()>) {
        let last = world.contacts().last().map(|pair| world.touching_for(pair.b, pair.a));
        self.hear((other, world.touching_for(me, other), last));
    }
}

fn spawn(world: &mut World<()>, zeal: f32) {
    let (bounds, random) = (world.tiles.bounds(), &mut world.random);
    let longest = if random.chance(0.02) { 200 } else { 26 };
    let [x, y, w, h] = [bounds.w, bounds.h, longest, 30].map(|end| random.range(1..end));
    let mut sprite = Sprite::new("rover", Rect::new(x, y, w, h)).on(BODY);
    (sprite.head_nudge, sprite.follows_slopes) = (random.range(0..2) as u8 * 4, random.chance(0.8));
    sprite.weight = Weight { pull: 0.5, top_speed: random.range(2..20) as f32 };
    world.spawn(sprite, Rover { pace: 1.5, zeal, heard: 0 });
}

fn scene(seed: u64) -> World<()> {
    let mut random = Kiss::new(seed);
    let size = [16, 8, 16, 12][seed as usize % 4];
    let mut tiles = TileMap::new(1400 / size, 500 / size, size);
    for cell in tiles.cells_in(tiles.bounds()).chain(tiles.cells_in(Rect::new(0, 0, 300, 300))) {
        let shape = match random.range(0..600) {
            0 => Shape::Slope(Corner::BottomLeft.turned(random.range(0..4))),
            1 => Shape::OneWay(Dir::Up),
            2 => Shape::Ladder,
            roll if roll < 30 || cell.row % 7 == 6 && roll < 500 => Shape::Solid,
            _ => Shape::Empty,
        };
        tiles.set(cell, Tile::of(shape));
    }
    let mut world = World::new((), tiles.with_walls(&Dir::ALL), seed);
    world.matrix.touch(BODY, BODY | SPARK).block(BODY, SOLID);
    let zeal = [1.0, 0.05, 0.3][seed as usize % 3];
    (0..[300, 20, 150, 400, 60][seed as usize % 5]).for_each(|_| spawn(&mut world, zeal));
    if seed % 2 == 1 {
        world.terrain = Terrain::new(1400, 500);
        for x in (0..1400).step_by(170) {
            let y = random.range(0..500);
            world.terrain.add(Circle { centre: ivec2(x + 80, y).as_vec2(), radius: 25.0 });
            let lift = Sprite::new("lift", Rect::new(x, y, 40, 8)).on(SOLID);
            world.spawn(lift, crate::scene::Walker(1.0));
        }
    }
    world
}

#[test]
fn busy_scenes_play_out_as_they_always_have() {
    let mut story = 0;
    for seed in 0..20 {
        let mut world = scene(seed);
        for tick in 0..120 {
            if tick == 80 {
                world.matrix.touch(SPARK, SPARK).ignore(BODY, SPARK);
            }
            world.step(Buttons::NONE);
            story = hash::of(&(story, world.state_hash().0)).0;
        }
    }
    assert_eq!(story, 0xb29e6b67b3d0e487);
}
