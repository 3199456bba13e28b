//! A whole platformer: gather every coin, stomp on slimes, and keep out of the water.

use bb_engine::arcade::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const LEVEL: &str = include_str!("assets/levels/platformer.txt");

#[derive(Clone, Default, serde::Serialize)]
struct Fox(Jumper);

impl Behaviour<Score> for Fox {
    fn update(&mut self, me: SpriteId, world: &mut World<Score>) {
        if self.0.advance(me, world) {
            world.emit(Effect::Sound("jump"));
        } else if world.in_water(me) {
            world.emit(Effect::Lose("Splash!"));
        } else if world.count_kind("coin") == 0 {
            world.emit(Effect::Win("Every coin!"));
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<Score>) {
        match world[other].kind() {
            "coin" => world.state.0 += 1,
            _ if world[me].vel.y > 0.0 => world.launch(me, 4.5),
            _ => return world.emit(Effect::Lose("Slimed!")),
        }
        world.emit(Effect::Sound(world[other].kind()));
        world.emit(Effect::Show("sparkle", world[other].rect().middle()));
        world.kill(other);
    }
}

fn crawl(me: SpriteId, world: &mut World<Score>) {
    if world.walk(me, 0.5).hit_wall() || !world.floor_ahead(me, 2) {
        world[me].turn_round();
    }
}

fn main() -> Result<(), Failure> {
    let mut world = World::from_text(Score(0), LEVEL, |world, c, at| match c {
        '@' => Some(world.spawn(Sprite::standing("fox", at, 10, 12), Fox::default())),
        's' => Some(world.spawn_with(Sprite::standing("slime", at, 12, 8), crawl)),
        'o' => Some(world.spawn(Sprite::standing("coin", at, 8, 12), ())),
        _ => None,
    })?;
    world.matrix.touch(Layers::ALL, Layers::ALL);
    let coins = world.count_kind("coin");
    Arcade::new("Platformer", Folder(ASSETS.into()), world)
        .help("Gather every coin. Arrows run and Space jumps.")
        .backdrop("day_sky", 0.05)
        .backdrop("day_peaks", 0.2)
        .backdrop("day_woods", 0.5)
        .tiles("ground")
        .hud(move |world| format!("★ {} of {coins}", world.state.0))
        .music("hill")
        .follow("fox")
        .run()
}
