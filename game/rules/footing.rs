//! What a body can walk up, and what stops it.

use bb_engine::prelude::*;

use super::World;

/// The tallest step of dirt that a body walks up, in pixels.
pub const STEP: i32 = 2 * bb_engine::terrain::CELL;

/// Whether a body is up against something, along `dir`, that it cannot walk up.
pub fn is_at_wall(id: SpriteId, dir: Dir, world: &World) -> bool {
    let (rect, up) = (world[id].rect(), world[id].down().opposite());
    world.probe(id, dir, 1).is_some_and(|hit| match hit.obstacle {
        Obstacle::Tile(Shape::Slope(_)) | Obstacle::Terrain => {
            world.probe_from(id, rect.moved(up.vec() * STEP), dir, 1).is_some()
        }
        _ => true,
    })
}
