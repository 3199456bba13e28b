//! Enemies and hazards, one file each, and the habits that they share.

pub mod bat;
pub mod blob;
pub mod droid;
pub mod eye;
pub mod fish;
pub mod flame;
mod habits;
pub mod hooper;
pub mod hover;
pub mod jellyfish;
pub mod mummy;
pub mod spike;
pub mod titan;
pub mod tom;
pub mod weird;

pub use habits::laser::{KIND as LASER, Laser};
