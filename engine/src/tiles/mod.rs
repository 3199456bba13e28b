//! The tiles that bodies move among. What tiles look like is the business of [`crate::draw`].

mod approach;
mod fit;
mod map;
mod planes;
mod ramp;
mod ray;
mod scan;
mod shape;
mod sweep;
mod tile;

pub(crate) use approach::LONGEST_SWEEP;
pub use fit::Fit;
pub use map::{TextError, TileMap};
pub use ramp::Ramp;
pub use shape::{Corner, Shape};
pub(crate) use sweep::Clearance;
pub use sweep::Wall;
pub use tile::Tile;
