//! The hero's arrow flies straight until it hits something.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::harm::shoot;
use crate::rules::{Cue, Debris, Hbf, Kind, Placing, Thing, Windage, World, layers};

/// The arrow's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(8, 3),
    placing: Placing::Never,
    layer: layers::ARROW,
    depth: 60,
    shadow: false,
    windage: Windage::Floating,
    ..Kind::new(
        "arrow",
        "The hero shoots it. It hurts enemies, pops bubbles and works switches.",
        spawn,
    )
};

/// In pixels a tick. It is less than the arrow's length, so nothing is passed between two ticks.
pub(crate) const SPEED: f32 = 6.0;
/// It flies about as far as the player can see.
const FLIGHT: Ticks = Ticks(48);
/// How long it quivers in a wall.
const STUCK: Ticks = Ticks(40);
/// The height of its lower edge over the hero's feet, in pixels.
const BOW_HEIGHT: i32 = 4;

const LOOSE: Cue = Cue::sound("shoot");
const THUD: Cue = Cue::sound("arrow_hit").debris(Debris::Chips);
const SPENT: Cue = Cue::SILENT.effect("dust");

#[derive(Clone, Serialize)]
struct Arrow {
    left: Ticks,
}

/// Shoots an arrow the way that the hero faces.
pub(super) fn loose(hero: SpriteId, world: &mut World) {
    let (rect, down) = (world[hero].rect(), world[hero].down());
    let mut thing = Thing::new(&KIND, rect.moved(down.vec() * -BOW_HEIGHT), 0);
    thing.orient(down, world[hero].ahead());
    LOOSE.give(hero, world);
    spawn(&thing, world);
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let mut sprite = thing.sprite().with_gravity(Gravity::None).playing("fly");
    (sprite.vel.x, sprite.follows_slopes) = (sprite.facing.sign() * SPEED, false);
    world.spawn(sprite, Arrow { left: FLIGHT })
}

impl Behaviour<Hbf> for Arrow {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let flying = world[me].layer() == layers::ARROW;
        if self.left.count_down() {
            if flying {
                SPENT.give(me, world);
            }
            world.kill(me);
        } else if flying && world.travel(me).obstacle().is_some() {
            // What it reached in this last step is still hit.
            if let Some(target) = world.first_at(world[me].rect(), layers::TARGETS) {
                return self.touch(me, target, world);
            }
            THUD.give(me, world);
            world.set_layer(me, layers::APART);
            world[me].play("stuck");
            self.left = STUCK;
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if layers::TARGETS.has(world[other].layer()) {
            shoot(world, other, world[me].ahead());
            world.kill(me);
        }
    }
}
