//! What trap doors, gates, and crumbling and colour blocks share: being solid only at times.

use bb_engine::prelude::*;

use crate::rules::{TILE, Thing, World};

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

/// Spawns a piece for each tile of a thing that bridges, and returns the first.
pub(super) fn spawn_row(
    thing: &Thing,
    spawn_one: fn(&Thing, &mut World) -> SpriteId,
    world: &mut World,
) -> SpriteId {
    let (row, mut piece) = (thing.sprite(), thing.clone());
    let [left, right] = [Dir::Left, Dir::Right].map(|side| row.to_screen(side));
    let pieces = (0..row.rect().size().max_element() / TILE).map(|at| {
        piece.area = row.rect().edge(left, TILE).moved(right.vec() * TILE * at);
        spawn_one(&piece, world)
    });
    pieces.reduce(|first, _| first).unwrap_or_default()
}
