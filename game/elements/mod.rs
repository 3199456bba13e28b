//! Everything in a level that is neither the hero nor an enemy, one file each.

pub mod bubble;
pub mod checkpoint;
pub mod door;
pub mod gravity;
pub mod key;
pub mod lamp;
pub mod spring;
