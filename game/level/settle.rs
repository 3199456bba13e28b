//! Freeing a body that was placed partly in a wall.

use bb_engine::prelude::*;

use crate::rules::{TILE, World, layers};

/// A body is moved at most this many pixels from where its author put it.
const FURTHEST: i32 = TILE;

/// Moves a body the least distance that gets it clear of every solid, as when a titan is wider than
/// its cell. With no room near, the body is left out of the level and the answer is false.
pub(crate) fn make_room(id: SpriteId, world: &mut World) -> bool {
    let body = world.get(id).filter(|sprite| layers::BODIES.has(sprite.layer()) && !sprite.ghost);
    let Some(body) = body.filter(|body| !world.fits(id, body.rect())) else { return true };
    let (rect, down) = (body.rect(), body.down());
    let offsets = (1..=FURTHEST).flat_map(|far| {
        (-far..=far).flat_map(move |y| [-1, 1].map(|side| ivec2(side * (far - y.abs()), y)))
    });
    let mut places = offsets.map(|offset| rect.moved(down.to_screen(offset.as_vec2()).as_ivec2()));
    if let Some(place) = places.find(|&place| world.fits(id, place)) {
        world.place(id, place);
        return true;
    }
    world.kill(id);
    false
}
