//! Sheets and drawing, through the image driver. No display is needed.

mod arcade;
mod art;
#[cfg(feature = "aseprite")]
mod aseprite;
mod autotile;
mod cache;
mod camera;
mod culling;
mod exports;
#[cfg(feature = "ttf")]
mod fonts;
mod interpolation;
mod lights;
mod list;
mod particles;
mod pictures;
mod reloading;
mod shadows;
mod shapes;
mod sheets;
mod sprites;
mod styles;
mod swarms;
mod text;
mod tiles;
mod zoom;
