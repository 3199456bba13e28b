//! What moles throw: bombs, which take dirt away, and clods, which add it.

use bb_engine::arcade::prelude::*;

use crate::{Blast, Duel, MOLE, SHELL};

pub const WEIGHT: Weight = Weight { pull: 0.12, top_speed: 6.0 };
/// In pixels.
const BLAST_RADIUS: f32 = 18.0;
const HEAP_RADIUS: f32 = 14.0;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum Shell {
    Bomb,
    Clod,
}

#[derive(Clone, serde::Serialize)]
struct Thrown {
    shell: Shell,
    by: SpriteId,
}

pub fn throw(world: &mut World<Duel>, by: SpriteId, shell: Shell, vel: Vec2) {
    let body = Sprite::new("bomb", Rect::around(world[by].rect().centre(), ivec2(4, 4)));
    let mut body = body.on(SHELL).moving(vel);
    (body.weight, body.follows_slopes) = (WEIGHT, false);
    body.play(if shell == Shell::Bomb { "idle" } else { "clod" });
    world.spawn(body, Thrown { shell, by });
    world.emit(Effect::Sound("zap"));
}

impl Behaviour<Duel> for Thrown {
    fn update(&mut self, me: SpriteId, world: &mut World<Duel>) {
        if world.fall(me).obstacle().is_some() {
            world.kill(me);
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<Duel>) {
        if other != self.by {
            world.kill(me);
        }
    }

    fn death(&mut self, me: SpriteId, world: &mut World<Duel>) {
        let centre = world[me].rect().middle();
        if self.shell == Shell::Clod {
            world.add_terrain(Circle { centre, radius: HEAP_RADIUS });
            return world.emit(Effect::Sound("slime"));
        }
        let blast = Circle { centre, radius: BLAST_RADIUS };
        world.terrain.remove(blast);
        world.each_at(blast, MOLE, |world, mole| world.send(mole, Blast { at: centre }));
        for effect in [Effect::Show("boom", centre), Effect::Sound("boom"), Effect::Shake(3.0)] {
            world.emit(effect);
        }
    }
}
