//! Ways of behaving that several enemies share.

mod footing;
pub mod laser;
mod lurk;
mod patrol;
mod pit;
mod senses;
mod water;

pub use footing::{at_edge, is_perched, landing, speed_to_rise};
pub use lurk::Lurk;
pub use patrol::Patrol;
pub use pit::leap_out;
pub use senses::{hero_in_sight, hero_near};
pub use water::{is_submerged, swim, water_room};

/// A speed in tiles a second, as authors give it, in pixels a tick.
pub fn per_tick(tiles_a_second: f32) -> f32 {
    tiles_a_second * crate::rules::TILE as f32 / bb_engine::time::TICKS_PER_SECOND as f32
}
