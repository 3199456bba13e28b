//! Everything in a level that is neither the hero nor an enemy, one file each.

pub mod bubble;
pub mod checkpoint;
pub mod door;
pub mod gem;
pub mod gravity;
pub mod key;
pub mod lamp;
pub mod life;
mod pick_up;
pub mod princess;
pub mod shield;
pub mod sign;
pub mod spring;
