//! Grids and paths, held against plain and slow ways to get the same answers.

mod cases;
mod connections;
mod layers;
mod path_sprites;
mod paths;
mod placement;
mod rings;
mod routes;
