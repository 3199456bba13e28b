//! What every kind shares: the game's state, its buttons and layers, cues, harm, signals, and what a [`Kind`] is.

pub mod buttons;
mod cue;
pub mod harm;
mod key_ring;
mod kind;
pub mod layers;
mod property;
pub(crate) mod signals;
mod spec;
mod state;
mod thing;
pub(crate) mod tiling;
mod timing;
pub(crate) mod wiring;

use bb_engine::{Game, SpriteId};

pub use self::cue::{Cue, Debris, Event};
pub use self::key_ring::{KeyColor, KeyRing};
pub(crate) use self::kind::{BEHIND_GROUND, GLOWING};
pub use self::kind::{EnemyType, Kind, Placing, Stomp, Windage, kind_of};
pub use self::property::{Choice, Property};
pub use self::signals::{Signal, Signals};
pub(crate) use self::spec::LONGEST_TEXT;
pub use self::spec::{Allowed, Given, Route, Spec, Value};
pub use self::state::{Cause, Fate, Hbf, Hue, Message};
pub use self::thing::Thing;
pub(crate) use self::timing::Timing;
pub use self::wiring::Need;

/// The game's world.
pub type World = bb_engine::World<Hbf>;

impl Game for Hbf {
    type Message = Message;
    type Event = Event;

    fn crush(sprite: SpriteId, world: &mut World) {
        harm::crush(world, sprite);
    }
}

/// The side of a tile, in pixels.
pub const TILE: i32 = 16;

/// A speed in tiles a second, as authors give it, in pixels a tick.
pub(crate) fn per_tick(tiles_a_second: f32) -> f32 {
    tiles_a_second * TILE as f32 / bb_engine::time::TICKS_PER_SECOND as f32
}

/// The `material` of a solid tile that is dirt.
pub(crate) const DIRT: u8 = 1;

/// The version of the rules. It goes up whenever the same buttons could give another state hash, so
/// that an older recording says why it no longer matches.
pub const VERSION: u32 = 2;
