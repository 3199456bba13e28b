//! Enemies and hazards, one file each, and the ai that they share.

mod ai;
pub mod bat;
pub mod blob;
pub mod droid;
pub mod eye;
pub mod fish;
pub mod flame;
pub mod hooper;
pub mod hover;
pub mod jellyfish;
pub mod mummy;
pub mod spike;
pub mod titan;
pub mod tom;
pub mod weird;

pub use ai::laser::{KIND as LASER, Laser};
