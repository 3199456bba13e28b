//! Sheets and drawing, through the image driver. No display is needed.

mod arcade;
mod art;
mod autotile;
mod cache;
mod camera;
mod culling;
mod lights;
mod list;
mod particles;
mod shadows;
mod shapes;
mod sheets;
mod sprites;
mod swarms;
mod text;
mod tiles;
