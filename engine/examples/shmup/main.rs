//! A side-scrolling shooter. Waves fly [`Path`]s, and thousands of bullets in [`Swarm`]s meet
//! sprites through the collision matrix: the ship's bolts burn a way through embers, but not darts.

mod enemies;
mod ship;
mod shots;
mod sky;

use bb_engine::arcade::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const SPACE: Rect = Rect::new(0, 0, 480, 270);

const SHIP: Layer = Layer::new(1);
const BOLT: Layer = Layer::new(2);
const ENEMY: Layer = Layer::new(3);
const EMBER: Layer = Layer::new(4);
const DART: Layer = Layer::new(5);

#[derive(Clone, Default, serde::Serialize)]
struct Shmup {
    score: u32,
    lives: u32,
    embers: SwarmId,
    darts: SwarmId,
}

impl Game for Shmup {
    type Message = ();
    type Event = Effect;
}

fn main() -> Result<(), Failure> {
    let mut world = World::new(Shmup { lives: 5, ..Shmup::default() }, TileMap::default(), 1);
    world.matrix.touch(SHIP, ENEMY | EMBER | DART).touch(BOLT, ENEMY | EMBER);
    shots::add_swarms(&mut world);
    ship::spawn(&mut world);
    enemies::schedule(&mut world);

    Arcade::new("Shmup", Folder(ASSETS.into()), world)
        .view(SPACE.size())
        .help("Bring down the mother ship. Arrows fly and Space fires.\nYour bolts burn orange shots. Dodge the red ones.")
        .paint(sky::draw)
        .paint(enemies::draw_health)
        .hud(|world| {
            let Shmup { score, lives, embers, darts } = world.state;
            let bullets = world.swarms[embers].len() + world.swarms[darts].len() + world.count_kind("bolt");
            format!("{}   Score {score}   Bullets {bullets}", "♥".repeat(lives as usize))
        })
        .run()
}
