//! Sheets and drawing, through the image driver. No display is needed.

mod art;
mod autotile;
mod cache;
mod camera;
mod list;
mod shapes;
mod sheets;
mod sprites;
mod text;
mod tiles;
