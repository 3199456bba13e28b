//! Noticing the hero, and other things.

use bb_engine::prelude::*;

use crate::rules::{Fate, World, layers};

/// The way to the living hero in a sprite's own frame, if he is within `range` pixels.
pub(crate) fn hero_near(me: SpriteId, range: f32, world: &World) -> Option<Vec2> {
    let offset = world[me].offset_to(world[world.state.hero].rect());
    (world.state.fate == Fate::Alive && offset.length() <= range).then_some(offset)
}

/// As [`hero_near`], if nothing solid is between them.
pub(crate) fn hero_in_sight(me: SpriteId, range: f32, world: &World) -> Option<Vec2> {
    hero_near(me, range, world).filter(|_| can_see(me, world.state.hero, world))
}

/// Whether nothing solid is between two sprites.
pub(crate) fn can_see(me: SpriteId, other: SpriteId, world: &World) -> bool {
    let [from, to] = [me, other].map(|id| world[id].rect().middle());
    let hides = |id: SpriteId| world[id].surface == Surface::Solid;
    world.cast(Ray { from, to }, layers::SOLID | layers::CRATE, hides).is_none()
}
