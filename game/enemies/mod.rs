//! Enemies and hazards, one file each, and the ai that they share.

pub(crate) mod ai;
pub(crate) mod bat;
pub(crate) mod blob;
pub(crate) mod cannon;
pub(crate) mod crab;
pub(crate) mod crusher;
pub(crate) mod droid;
pub(crate) mod eye;
pub(crate) mod fish;
pub(crate) mod flame;
pub(crate) mod grinder;
pub(crate) mod hooper;
pub(crate) mod hover;
pub(crate) mod jellyfish;
pub(crate) mod moth;
pub(crate) mod mummy;
pub(crate) mod puffer;
pub(crate) mod shell;
pub(crate) mod spike;
pub(crate) mod titan;
pub(crate) mod tom;
pub(crate) mod weird;

pub(crate) use ai::laser::{KIND as LASER, Laser};
