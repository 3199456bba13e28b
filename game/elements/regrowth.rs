//! What bombs, bubbles and balls share: a new one waits while its place would destroy it at once.

use bb_engine::prelude::*;

use crate::rules::{World, kind_of};

/// Whether a sprite would be destroyed where it is, if it were on its kind's layer.
pub(super) fn is_doomed(me: SpriteId, world: &World) -> bool {
    let (rect, layer) = (world[me].rect(), kind_of(world, me).layer);
    world.state.kinds.iter().any(|kind| (kind.destroys)(world, rect, layer))
}

/// Keeps a doomed sprite unseen at the start of its `grow` animation, and returns whether it is one.
pub(super) fn waits_to_grow(me: SpriteId, world: &mut World) -> bool {
    let waits = is_doomed(me, world);
    world[me].look.visible = !waits;
    if waits {
        world[me].replay("grow");
    }
    waits
}
