//! What is attached to a boss, and what is left of one.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::harm::hurt;
use crate::rules::{Cause, Hbf, Kind, Placing, World, layers};

/// The entry of a boss's part in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(2, 2),
    placing: Placing::Never,
    layer: layers::HAZARD,
    depth: 57,
    shadow: false,
    ..Kind::new("boss_part", "A boss's drill, hatch or needle, or his remains.", |thing, world| {
        world.spawn(thing.sprite(), ())
    })
};

/// A tag of the parts' sheet, and where it is fixed.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub tag: &'static str,
    /// From its owner's foot.
    pub at: IVec2,
    /// Its width in pixels, if it can be stood on.
    pub deck: Option<i32>,
}

impl Part {
    pub(super) const fn new(tag: &'static str, at: IVec2) -> Self {
        Self { tag, at, deck: None }
    }
}

#[derive(Clone, Serialize)]
struct Attached;

impl Behaviour<Hbf> for Attached {
    fn hit(&mut self, _me: SpriteId, blow: Strike, world: &mut World) {
        strike(blow, world);
    }
}

/// Gives a boss these parts in place of those that he has.
pub(super) fn wear(parts: &[Part], boss: SpriteId, world: &mut World) {
    Vec::from_iter(world.attached(boss)).into_iter().for_each(|old| _ = world.kill(old));
    for part in parts {
        let (area, down) = (world[boss].rect(), world[boss].down());
        let sprite = match part.deck {
            None => KIND.sprite(area, down),
            Some(width) => Kind { size: ivec2(width, 2), layer: layers::PLATFORM, ..KIND }
                .sprite(area, down)
                .with_surface(Surface::Landing),
        };
        let id = world.spawn(sprite, Attached);
        world.attach(id, boss, part.at);
        world.animate(id, part.tag);
    }
}

/// Leaves the tag `remains` of a boss's sheet where he stands.
pub(super) fn leave_remains(boss: SpriteId, world: &mut World) {
    let boss = &world[boss];
    let mut sprite = KIND.sprite(boss.rect(), boss.down()).on(layers::APART).playing("remains");
    (sprite.look.sheet, sprite.facing) = (boss.look.sheet, boss.facing);
    world.spawn(sprite, ());
}

/// What a hitbox of a boss, a part or a shot does.
pub(super) fn strike(Strike { target, .. }: Strike, world: &mut World) {
    if target == world.state.hero {
        hurt(world, target, Cause::Touch);
    }
}
