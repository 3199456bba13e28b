//! Loading and drawing Tiled maps, from small files that each test writes.

mod art;
mod faults;
mod layers;
mod limits;
mod objects;
mod saved;
mod scene;
mod terrain;
mod tilesets;
