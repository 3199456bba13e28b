//! The tiles that bodies move among. What tiles look like is the business of [`crate::draw`].

mod blocks;
mod map;
mod ray;
mod scan;
mod tile;

pub use map::{TextError, TileMap};
pub use scan::Wall;
pub use tile::{Corner, Shape, Tile};
