//! Busy scenes whose play is pinned, since stored replays break if it changes.
//!
//! They are large and varied enough to take every way of finding pairs, and to meet every obstacle.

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
            66 => world[me].climbing ^= true,
            67 => {
                let delay = Ticks(world.random.range(0..9) as u32);
                world.after(me, delay, |me, world| world[me].turn_round());
            }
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
    let size = [16, 8, 24, 12][seed as usize % 4];
    let odd = [1, 0, 25, 1, 8, 1, 0][seed as usize % 7];
    let mut tiles = TileMap::new(1400 / size, 500 / size, size);
    for cell in tiles.cells_in(tiles.bounds()).chain(tiles.cells_in(Rect::new(0, 0, 300, 300))) {
        let shape = match random.range(0..600) {
            roll if roll < odd => Shape::Slope(Corner::BottomLeft.turned(random.range(0..4))),
            roll if roll < 2 * odd => Shape::OneWay(Dir::Up.turned(random.range(0..4))),
            roll if roll < 3 * odd => Shape::Ladder,
            roll if roll < 3 * odd + 30 || cell.row % 7 == 6 && roll < 500 => Shape::Solid,
            _ => Shape::Empty,
        };
        tiles.set(cell, Tile::of(shape));
    }
    let mut world = World::new((), tiles.with_walls(&Dir::ALL[seed as usize % 3..]), seed);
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

/// Where each sprite is and what it has heard, with nothing that depends on how the world is kept.
fn snapshot(world: &World<()>) -> u32 {
    let sprites = world.sprites().map(|(id, sprite)| {
        let heard = world.behaviour::<Rover>(id).map(|rover| rover.heard);
        (sprite.serial(), sprite.rect(), sprite.vel, sprite.ground(), sprite.tilt(), heard)
    });
    hash::of(&Vec::from_iter(sprites)).0 as u32
}

/// For each scene, its snapshots after these ticks.
const MOMENTS: [u32; 4] = [1, 15, 80, 120];
const KNOWN: [[u32; MOMENTS.len()]; 20] = [
    [626152830, 802583539, 3822437128, 303335341],
    [1145734811, 3121371398, 1865707567, 3173656295],
    [661773976, 1339424891, 529652592, 351390348],
    [4031112194, 2584467726, 561803106, 2342829666],
    [2967740077, 2834738581, 1752438171, 268708997],
    [2100717711, 1060363673, 966508646, 979841074],
    [1994909788, 3170933787, 3374423269, 911131985],
    [3796282944, 2424910894, 928715260, 3702869920],
    [382036913, 402035790, 1662946430, 2339076545],
    [1692064116, 2967059501, 612452854, 2517701895],
    [4137256735, 4234498295, 4216524956, 3068941900],
    [1884554847, 1005158526, 660735614, 79572754],
    [689014000, 3203763718, 2894793172, 2645284991],
    [2348928303, 487237277, 3992705361, 1723939251],
    [4180371402, 2399732002, 1172285143, 3758053071],
    [3873781802, 4206907817, 1223549506, 1998786047],
    [2758283706, 681389016, 119851252, 3120840539],
    [2145360618, 1427716897, 854314452, 1164915822],
    [1383260960, 1734215575, 776387583, 3145188404],
    [3402797284, 4142734640, 1002079409, 3722718519],
];

#[test]
fn busy_scenes_play_out_as_they_always_have() {
    let play = |seed| {
        let mut world = scene(seed);
        MOMENTS.map(|moment| {
            if moment > 80 {
                world.matrix.touch(SPARK, SPARK).ignore(BODY, SPARK);
            }
            (world.tick().0..moment).for_each(|_| world.step(Buttons::NONE));
            snapshot(&world)
        })
    };
    let seen = Vec::from_iter((0..KNOWN.len() as u64).map(play));
    let changes = seen.iter().zip(KNOWN).enumerate().filter_map(|(scene, (seen, known))| {
        let first = (0..MOMENTS.len()).find(|&at| seen[at] != known[at])?;
        Some(format!("scene {scene} differs by tick {}, and is now {seen:?}", MOMENTS[first]))
    });
    let changes = Vec::from_iter(changes);
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}
