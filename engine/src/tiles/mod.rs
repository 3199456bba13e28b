//! The tiles that bodies move among. What tiles look like is the business of [`crate::draw`].

mod map;
mod planes;
mod ray;
mod scan;
mod sweep;
mod tile;

pub use map::{TextError, TileMap};
pub use sweep::Wall;
pub(crate) use sweep::{Clearance, LONGEST_SWEEP};
pub use tile::{Corner, Shape, Tile};
