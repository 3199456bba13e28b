//! A crowd that is piled round a hero, who walks to and fro among pillars.

use bb_engine::prelude::*;

use super::figure;

const HERO: Layer = Layer::new(1);
const CHASER: Layer = Layer::new(2);

/// The world once the crowd has closed in.
fn scene(count: u32) -> World<()> {
    let mut tiles = TileMap::new(64, 64, 16).with_walls(&Dir::ALL);
    for pillar in 0..64 {
        tiles.set(Cell { col: pillar % 8 * 8 + 3, row: pillar / 8 * 8 + 3 }, Tile::SOLID);
    }
    let mut world = World::new((), tiles, 1);
    world.matrix.touch(HERO, CHASER);
    world.spawn_with(Sprite::new("hero", Rect::new(470, 500, 8, 8)).on(HERO), |me, world| {
        world.move_by(me, if world.tick().0 % 160 < 80 { IVec2::X } else { IVec2::NEG_X });
    });
    let crowd = world.add_swarm(Swarm::new("chaser", 6, 6).on(CHASER).chasing("hero", 1.0));
    world.swarms[crowd].extend((0..count).map(|_| Member::new(Vec2::splat(512.0), Vec2::ZERO)));
    (0..600).for_each(|_| world.step(Buttons::NONE));
    world
}

pub fn run(count: u32) -> String {
    let mut world = scene(count);
    figure(format!("a tick of {count} piled chasers"), || world.step(Buttons::NONE))
}
