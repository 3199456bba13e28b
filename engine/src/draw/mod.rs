//! What a frame shows: a [`DrawList`] of sprites, tiles, shapes and text, seen through a [`Camera`].
//!
//! The list turns all that it is given into one kind of quad. [`DrawList::to_image`] draws those in
//! memory and the window draws them on the GPU, so the two agree.

mod actors;
pub mod autotile;
mod backdrop;
mod blend;
mod camera;
mod export;
mod floating_text;
mod font;
mod light;
mod list;
mod mask;
mod motion;
mod order;
mod particles;
mod pen;
mod plain;
mod pose;
pub(crate) mod quad;
mod raster;
mod shadows;
mod shapes;
mod stretches;
mod swarms;
mod terrain;
mod text;
mod tile_layer;
mod tile_map;
mod tileset;
mod warp;
mod zoom;

pub use backdrop::Backdrop;
pub use blend::Blend;
pub use camera::Camera;
pub use floating_text::FloatingText;
pub use font::Font;
pub use image::RgbaImage;
pub use light::{Darkness, Light};
pub use list::{DrawList, SizeError};
pub use mask::Mask;
pub use order::Depth;
pub use particles::{Impact, Medium, Particles, Speck, Spray};
pub use pen::Pen;
pub use pose::Pose;
pub use terrain::{DirtPixel, TerrainArt};
pub use text::{Align, TextStyle};
pub use tile_layer::TileLayer;
pub use tileset::{TileArt, TileId, Tileset};

pub use crate::colour::Colour;
pub use crate::sheets::{Flips, Picture};
