//! A cannon's shell flies straight, can be bounced on, and strikes what it hits as a blast would.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::harm::hurt;
use crate::rules::{Cause, Cue, Debris, EnemyType, Hbf, Kind, Placing, Stomp, World, layers};

/// The shell's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    placing: Placing::Never,
    layer: layers::TURRET,
    depth: 49,
    shadow: false,
    stomp: Stomp::Bounces,
    light: |_, _| Some(Light::new(Colour::hex(0xff9a48), 40).flicker(0.15)),
    ..Kind::new("shell", "A cannon fires it.", |thing, world| world.spawn(thing.sprite(), ()))
        .enemy(EnemyType::Indestructible)
};

const BURST: Cue = Cue::sound("shell_burst").effect("puff").debris(Debris::Sparks);

#[derive(Clone, Serialize)]
struct Shell {
    gun: SpriteId,
    left: Ticks,
}

/// The box of a shell as it is fired.
pub(super) fn loaded(gun: &Sprite) -> Rect {
    Rect::around(gun.rect().centre(), KIND.size)
}

/// Fires one from the middle of a sprite, at `speed` pixels a tick, for up to `range` pixels.
pub(crate) fn fire(gun: SpriteId, aim: Dir, speed: f32, range: i32, world: &mut World) {
    let down = world[gun].down();
    let mut sprite = KIND.sprite(loaded(&world[gun]), down).with_gravity(Gravity::None);
    sprite.set_screen_vel(aim.vec().as_vec2() * speed);
    sprite.face(sprite.vel.x);
    sprite.play(if sprite.vel.x == 0.0 { "rise" } else { "fly" });
    sprite.ghost = true;
    world.spawn(sprite, Shell { gun, left: Ticks((range as f32 / speed).ceil() as u32) });
}

impl Behaviour<Hbf> for Shell {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        world.travel(me);
        let rect = world[me].rect();
        let mut bursts = self.left.count_down() || world.is_solid(rect);
        world.each_at(rect, layers::TARGETS | layers::SOLID | layers::PROP, |world, id| {
            let other = &world[id];
            let is_open = other.layer() == layers::SOLID && other.surface != Surface::Solid;
            if id != self.gun && other.kind() != KIND.name && !is_open {
                bursts |= other.layer() != layers::BUBBLE;
                hurt(world, id, Cause::Blast);
            }
        });
        if bursts {
            BURST.give(me, world);
            world.kill(me);
        }
    }
}
