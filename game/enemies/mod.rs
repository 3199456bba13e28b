//! Enemies and hazards, one file each, and the habits that they share.

pub mod droid;
pub mod eye;
pub mod flame;
mod habits;
pub mod hover;
pub mod mummy;
pub mod spike;
pub mod titan;

pub use habits::laser::KIND as LASER;
