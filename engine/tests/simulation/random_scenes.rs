//! Random tiles, dirt, bodies and moving solids in every gravity.

use bb_engine::prelude::*;
use bb_engine::terrain::Brush;
use bb_engine::tiles::Corner;
use proptest::prelude::*;
use serde::Serialize;

use crate::scene::{BODY, SOLID, is_solid_pixel, seeded};

const SIDE: i32 = 12;
const TILE: i32 = 16;
/// Stops bodies and is stopped by solids, so that pushes and rides form chains.
const CRATE: Layer = Layer::new(2);

#[derive(Clone, Debug)]
pub struct Scene {
    tiles: Vec<Tile>,
    dirt: Vec<Stroke>,
    things: Vec<Thing>,
    walled: bool,
    top_speed: f32,
    seed: u64,
}

#[derive(Clone, Debug)]
struct Thing {
    rect: Rect,
    layer: Layer,
    surface: Surface,
    down: Dir,
}

/// Dirt added or removed before play, in a box or in a circle about its middle.
#[derive(Clone, Debug)]
struct Stroke {
    rect: Rect,
    round: bool,
    adds: bool,
}

fn dir() -> impl Strategy<Value = Dir> {
    prop::sample::select(&Dir::ALL)
}

pub fn scenes() -> impl Strategy<Value = Scene> {
    let tile = prop_oneof![
        22 => Just(Tile::EMPTY),
        3 => Just(Tile::SOLID),
        1 => Just(Tile::WATER),
        1 => Just(Tile::of(Shape::Ladder)),
        1 => dir().prop_map(|face| Tile::of(Shape::OneWay(face))),
        3 => prop::sample::select(&Corner::ALL).prop_map(|corner| Tile::of(Shape::Slope(corner))),
        3 => prop::sample::select(Vec::from_iter(Shape::solids())).prop_map(Tile::of),
    ];
    let layer = prop::sample::select(&[BODY, BODY, SOLID, CRATE]);
    let surface = prop::sample::select(&[Surface::Solid, Surface::Solid, Surface::Landing]);
    let thing = (0..170, 0..170, 1..24, 1..24, layer, surface, dir()).prop_map(
        |(x, y, w, h, layer, surface, down)| Thing {
            rect: Rect::new(x, y, w, h),
            layer,
            surface,
            down,
        },
    );
    let tiles = prop::collection::vec(tile, (SIDE * SIDE) as usize);
    let stroke = (-20..190, -20..190, 1..70, 1..50, any::<bool>(), prop::bool::weighted(0.6))
        .prop_map(|(x, y, w, h, round, adds)| Stroke { rect: Rect::new(x, y, w, h), round, adds });
    let dirt = prop_oneof![Just(Vec::new()), prop::collection::vec(stroke, 1..16)];
    let top_speed = prop::sample::select(&[2.0, 7.0, 60.0, 1e9_f32]);
    (
        tiles,
        dirt,
        prop::collection::vec(thing, 10..50),
        prop::bool::weighted(0.8),
        top_speed,
        any::<u64>(),
    )
        .prop_map(|(tiles, dirt, things, walled, top_speed, seed)| Scene {
            tiles,
            dirt,
            things,
            walled,
            top_speed,
            seed,
        })
}

/// Does everything that a body can, at random, with no regard to which way the screen is.
#[derive(Clone, Serialize)]
struct Erratic {
    top_speed: f32,
    pace: f32,
}

impl Behaviour<()> for Erratic {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        let speed = (world.random.unit() * 2.0 - 1.0) * self.top_speed;
        match world.random.range(0..60) {
            0..4 => self.pace = speed,
            4..7 => world.launch(me, speed),
            7 => {
                let down = world[me].down().turned(world.random.range(0..4));
                world.set_gravity(me, down.into());
            }
            8 if world.random.chance(0.3) => world.set_gravity(me, Gravity::None),
            9 => drop(world.drop_through(me)),
            10 => world[me].climbing ^= true,
            11 if !world.floor_ahead(me, 4) => world[me].turn_round(),
            12 => {
                let radius = world.random.range(1..24) as f32;
                let circle = Circle { centre: world[me].foot(), radius };
                if world.random.chance(0.4) {
                    world.add_terrain(circle);
                } else {
                    world.terrain.remove(circle);
                }
            }
            _ => {}
        }
        if world.walk(me, self.pace).hit_wall() {
            world[me].turn_round();
        }
    }

    /// Some survive, so the solid has to wait for them.
    fn crush(&mut self, me: SpriteId, _: SpriteId, world: &mut World<()>) {
        if world.random.chance(0.1) {
            world.kill(me);
        }
    }
}

fn turned(rect: Rect, quarters: i32) -> Rect {
    let middle = IVec2::splat(SIDE * TILE / 2);
    rect.moved(-middle).turned(quarters).moved(middle)
}

impl Scene {
    pub fn world(&self, quarters: i32) -> World<()> {
        let walls = if self.walled { &Dir::ALL[..] } else { &[] };
        let mut tiles = TileMap::new(SIDE as u32, SIDE as u32, TILE as u32).with_walls(walls);
        for (cell, &tile) in tiles.cells_in(tiles.bounds()).zip(&self.tiles) {
            let cell = tiles.cell_at(turned(tiles.cell_rect(cell), quarters).min());
            tiles.set(cell, Tile { shape: tile.shape.turned(quarters), ..tile });
        }
        let mut world = World::new((), tiles, self.seed);
        world.matrix.block(BODY | CRATE, SOLID | CRATE);
        if !self.dirt.is_empty() {
            world.terrain = Terrain::new(SIDE * TILE, SIDE * TILE);
        }
        for stroke in &self.dirt {
            let rect = turned(stroke.rect, quarters);
            let circle = Circle { centre: rect.middle(), radius: stroke.rect.w as f32 / 2.0 };
            let brush = if stroke.round { Brush::Circle(circle) } else { Brush::Rect(rect) };
            let paint = if stroke.adds { Terrain::add } else { Terrain::remove };
            paint(&mut world.terrain, brush);
        }
        for thing in &self.things {
            let rect = turned(thing.rect, quarters);
            if !world.is_solid(rect) && world.first_at(rect, Layers::ALL).is_none() {
                let sprite = Sprite::new("thing", rect).on(thing.layer).with_surface(thing.surface);
                let mut sprite = sprite.with_gravity(thing.down.turned(quarters).into());
                (sprite.head_nudge, sprite.weight.top_speed) = (4, self.top_speed);
                sprite.wet_weight = Some(Weight { pull: 0.05, top_speed: 1.0 });
                world.spawn(sprite, Erratic { top_speed: self.top_speed, pace: 1.0 });
            }
        }
        world
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_body_ends_a_tick_inside_a_solid_at_any_speed(scene in scenes()) {
        let mut world = scene.world(0);
        for tick in 0..150 {
            world.step(Buttons::NONE);
            for (id, sprite) in world.sprites() {
                let rect = sprite.rect();
                let mut pixels = (0..rect.w).flat_map(|x| (0..rect.h).map(move |y| rect.min() + ivec2(x, y)));
                prop_assert!(!pixels.any(|pixel| is_solid_pixel(&world.tiles, pixel)), "tick {tick}: {sprite:?}");
                prop_assert!(!world.terrain.is_solid(rect), "tick {tick}: {sprite:?} in dirt");
                for (other, solid) in world.sprites().filter(|&(other, _)| other != id) {
                    let blocks = world.matrix.blockers(sprite.layer()).has(solid.layer()) && solid.surface == Surface::Solid;
                    prop_assert!(!(blocks && solid.rect().overlaps(rect)), "tick {tick}: {sprite:?} in {solid:?}");
                    if sprite.carrier() == Some(other) {
                        prop_assert!(world.watchers(other).any(|watcher| watcher == id));
                    }
                }
                prop_assert!(sprite.carrier().is_none_or(|carrier| world.is_alive(carrier)));
            }
        }
    }

    #[test]
    fn a_sprite_that_blocks_nothing_changes_no_move(mut scene in scenes(), sparseness in 1..8_usize) {
        // A move takes a shorter way where little is near.
        scene.things.truncate(12);
        for (_, tile) in scene.tiles.iter_mut().enumerate().filter(|(nth, _)| nth % sparseness != 0) {
            *tile = if tile.shape == Shape::Solid { Tile::SOLID } else { Tile::EMPTY };
        }
        let (mut alone, mut in_company) = (scene.world(0), scene.world(0));
        let mut fog = Sprite::new("fog", Rect::default().grown(10_000)).on(SOLID);
        fog.ghost = true;
        in_company.spawn(fog.with_surface(Surface::Open), ());
        for tick in 0..150 {
            let [a, b] = [&mut alone, &mut in_company].map(|world| {
                world.step(Buttons::NONE);
                let state = |s: &Sprite| (s.rect(), s.vel, s.ground());
                Vec::from_iter(world.find_all("thing").map(|id| state(&world[id])))
            });
            prop_assert_eq!(a, b, "tick {}", tick);
        }
    }

    #[test]
    fn a_scene_turned_with_its_gravity_plays_out_as_the_same_scene_turned(scene in scenes(), quarters in 1..4) {
        // In the open, fast bodies reach the limit of coordinates, which is not centred on the map.
        let scene = Scene { walled: scene.walled || scene.top_speed > 100.0, ..scene };
        let (mut upright, mut other) = (scene.world(0), scene.world(quarters));
        for tick in 0..150 {
            upright.step(Buttons::NONE);
            other.step(Buttons::NONE);
            let state = |world: &World<()>, quarters| -> Vec<_> {
                let state = |s: &Sprite| {
                    (turned(s.rect(), quarters), s.down().turned(quarters), s.vel, s.facing, s.carrier(), s.tilt())
                };
                world.sprites().map(|(_, sprite)| state(sprite)).collect()
            };
            prop_assert_eq!(state(&upright, quarters), state(&other, 0), "tick {}", tick);
        }
    }
}
