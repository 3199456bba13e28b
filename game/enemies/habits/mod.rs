//! Ways of behaving that several enemies share.

mod footing;
pub mod laser;
mod lurk;
mod patrol;

pub use footing::{is_perched, landing};
pub use lurk::Lurk;
pub use patrol::Patrol;

/// A speed in tiles a second, as authors give it, in pixels a tick.
pub fn per_tick(tiles_a_second: f32) -> f32 {
    tiles_a_second * crate::rules::TILE as f32 / bb_engine::time::TICKS_PER_SECOND as f32
}
