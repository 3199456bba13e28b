//! His air, which drains under water and refills at the surface.

use bb_engine::platformer::can_breathe;
use bb_engine::prelude::*;

use crate::rules::buttons::ENDLESS_AIR;
use crate::rules::{Cue, World};

/// The air that he gets in a tick at the surface: a full breath takes a second and a half.
const BREATH: Ticks = Ticks(8);
/// With less air than this he is warned once a second.
const LOW_AIR: Ticks = Ticks::seconds(3.5);

const GASP: Cue = Cue::sound("breathe");
const AIR_LOW: Cue = Cue::jingle("air_low");

/// Drains or refills his air, and returns whether he has any.
pub(super) fn breathe(me: SpriteId, world: &mut World) -> bool {
    let before = world.state.air;
    if can_breathe(&world[me], &world.tiles) || world.input().held(ENDLESS_AIR) {
        world.state.breathe(BREATH);
        if before < LOW_AIR && world.state.air >= LOW_AIR {
            GASP.give(me, world);
        }
    } else {
        world.state.air.count_down();
        if before < LOW_AIR && before.0.is_multiple_of(Ticks::seconds(1.0).0) {
            AIR_LOW.give(me, world);
        }
    }
    world.state.air.is_running()
}
