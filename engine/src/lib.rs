//! A deterministic 2D sprite engine.

pub mod audio;
pub mod backend;
pub mod draw;
pub mod files;
pub mod geom;
pub mod hash;
pub mod input;
pub mod limits;
pub mod names;
pub mod sheets;
pub mod tiled;
pub mod tiles;
pub mod time;
