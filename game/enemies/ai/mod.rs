//! Ways of behaving that several enemies share.

mod beat;
mod footing;
pub(crate) mod laser;
mod lurk;
mod patrol;
mod pit;
mod senses;
mod water;

pub(crate) use beat::Beat;
pub(crate) use footing::{at_edge, is_boxed_in, is_perched, landing, speed_to_rise};
pub(crate) use lurk::{Lurk, Manner, Phase};
pub(crate) use patrol::Patrol;
pub(crate) use pit::leap_out;
pub(crate) use senses::{can_see, hero_in_sight, hero_near};
pub(crate) use water::{is_submerged, swim, water_room};
