//! How far a jump still reaches, in whole cells. It is coarse, and errs on the side of hope.

use bb_engine::prelude::*;

use crate::rules::TILE;

/// The ticks that it takes to run through a cell, and what rising or falling through one adds.
pub(crate) const CELL: u32 = 7;
const IN_FLIGHT: u32 = 2;
/// What a step that no jump allows seems to take. A way that the graph does not know may allow it.
const FLYING_UP: u32 = 60 * CELL;
const FLYING_ACROSS: u32 = 12 * CELL;
/// Falling slower than this he drifts two cells more, and faster than that none, in pixels a tick.
const DRIFTING: f32 = 2.2;
const PLUNGING: f32 = 4.0;

/// What is left of a jump. A cell sideways spends one, a cell upward two, and a cell
/// of falling always leaves one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct JumpReach(pub u8);

impl JumpReach {
    pub(crate) const FULL: Self = Self(8);
    /// What he has when his gravity has just turned.
    pub(crate) const FALLING: Self = Self(1);
    /// What is left at the top of a jump.
    const APEX: u8 = 2;

    pub(crate) fn of(hero: &Sprite) -> Self {
        match hero.vel.y {
            _ if hero.on_ground() || hero.climbing => Self::FULL,
            speed if speed >= PLUNGING => Self(0),
            speed if speed >= DRIFTING => Self::FALLING,
            speed => {
                let rise = speed.min(0.0) * speed.min(0.0) / (2.0 * hero.weight.pull);
                let cells = (rise / TILE as f32).round().min(Self::FULL.0.into()) as u8;
                Self((Self::APEX + 2 * cells).min(Self::FULL.0))
            }
        }
    }

    /// What is left after a step through the air, and the ticks that the step seems to take.
    pub(crate) fn after(self, dir: Dir, down: Dir) -> (Self, u32) {
        if dir == down {
            (Self(self.0.max(Self::FALLING.0)), IN_FLIGHT)
        } else if dir == down.opposite() {
            let ticks = if self.0 > Self::APEX { IN_FLIGHT } else { FLYING_UP };
            (Self(self.0.saturating_sub(2)), ticks)
        } else {
            (Self(self.0.saturating_sub(1)), if self.0 > 0 { CELL } else { FLYING_ACROSS })
        }
    }
}
