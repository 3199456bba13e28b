//! Everything in a level that is neither the hero nor an enemy, one file each.

pub(crate) mod air_vent;
pub(crate) mod ball;
pub(crate) mod black_hole;
pub(crate) mod bomb;
pub(crate) mod bubble;
pub(crate) mod bubble_source;
pub(crate) mod checkpoint;
pub(crate) mod color_block;
pub(crate) mod color_switch;
pub(crate) mod door;
pub(crate) mod gem;
pub(crate) mod grass;
pub(crate) mod gravity;
pub(crate) mod key;
pub(crate) mod lamp;
pub(crate) mod life;
mod pick_up;
pub(crate) mod platform;
pub(crate) mod princess;
pub(crate) mod shield;
mod shutter;
pub(crate) mod sign;
pub(crate) mod spring;
pub(crate) mod trap_door;
