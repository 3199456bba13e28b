//! Everything in a level that is neither the hero nor an enemy, one file each.

pub mod air_vent;
pub mod ball;
pub mod black_hole;
pub mod bomb;
pub mod bubble;
pub mod bubble_source;
pub mod checkpoint;
pub mod color_block;
pub mod color_switch;
pub mod door;
pub mod gem;
pub mod grass;
pub mod gravity;
pub mod key;
pub mod lamp;
pub mod life;
mod pick_up;
pub mod platform;
pub mod princess;
pub mod shield;
mod shutter;
pub mod sign;
pub mod spring;
pub mod trap_door;
