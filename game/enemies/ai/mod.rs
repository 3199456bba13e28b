//! Ways of behaving that several enemies share.

mod footing;
pub mod laser;
mod lurk;
mod patrol;
mod pit;
mod senses;
mod water;

pub use footing::{at_edge, is_boxed_in, is_perched, landing, speed_to_rise};
pub use lurk::{Lurk, Manner, Phase};
pub use patrol::Patrol;
pub use pit::leap_out;
pub use senses::{hero_in_sight, hero_near};
pub use water::{is_submerged, swim, water_room};
