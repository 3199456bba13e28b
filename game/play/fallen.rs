//! One tick of a level: the world's step, the open edges of the map, and the signals.

use bb_engine::limits::COORDINATE;
use bb_engine::prelude::*;

use crate::rules::harm::hurt;
use crate::rules::{Cause, World, layers, signals};

/// Steps a world. Whatever has left by the top or the bottom is then gone, unless its gravity will
/// bring it back. Last of all the signals change.
pub(crate) fn step(world: &mut World, held: Buttons) {
    world.step(held);
    let bounds = world.tiles.bounds();
    for edge in [Dir::Up, Dir::Down] {
        world.each_at(bounds.beside(edge, COORDINATE), layers::BODIES, |world, id| {
            let gone = bounds.gap_to(world[id].rect(), edge) >= 0;
            if gone && world[id].gravity().dir() != Some(edge.opposite()) {
                hurt(world, id, Cause::Fell);
            }
        });
    }
    signals::settle(world);
}
