//! What trap doors and colour blocks share: being solid only at times.

use bb_engine::prelude::*;

use crate::rules::World;

/// Opens a sprite at once, or makes it solid unless a body is inside it. Returns whether it changed.
pub(super) fn set_solid(me: SpriteId, solid: bool, world: &mut World) -> bool {
    let surface = if solid { Surface::Solid } else { Surface::Open };
    let changes =
        world[me].surface != surface && !(solid && world.would_trap(me, world[me].rect()));
    if changes {
        world[me].surface = surface;
    }
    changes
}
