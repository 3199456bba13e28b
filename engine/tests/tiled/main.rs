//! Loading and drawing Tiled maps and LDtk projects, from small files that each test writes.

mod art;
mod classes;
mod collision;
mod faults;
mod json;
mod layers;
#[cfg(feature = "ldtk")]
mod ldtk;
mod limits;
mod objects;
mod saved;
mod scene;
mod terrain;
mod tilesets;
mod typed;
mod worlds;
