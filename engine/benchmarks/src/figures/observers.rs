//! Many sprites that observe one.

use bb_engine::prelude::*;

use super::figure;

#[derive(Clone, serde::Serialize)]
struct Mourner;

impl Behaviour<()> for Mourner {
    fn notice(&mut self, me: SpriteId, notice: Notice<()>, world: &mut World<()>) {
        if let Notice::Died(_) = notice {
            world.kill(me);
        }
    }
}

pub fn run(count: i32) -> [String; 2] {
    let hive = || {
        let mut world = World::new((), TileMap::default(), 0);
        let queen = world.spawn(Sprite::new("queen", Rect::new(0, 0, 8, 8)), ());
        for number in 0..count {
            let rect = Rect::new(number % 300 * 16, number / 300 * 16, 8, 8);
            let bee = world.spawn(Sprite::new("bee", rect), Mourner);
            world.observe(bee, queen);
        }
        (world, queen)
    };
    let (mut world, queen) = hive();
    [
        figure(format!("a report to {count} observers"), || world.report(queen, ())),
        figure(format!("{count} observers spawned, and killed by their subject's death"), || {
            let (mut world, queen) = hive();
            world.kill(queen);
            assert_eq!(world.count(), 0);
        }),
    ]
}
