//! Sprite sheets and images: their frames and timing at once, their pixels only when they are seen.

#[cfg(feature = "aseprite")]
mod aseprite;
mod atlas;
mod bitmaps;
mod clips;
mod decode;
mod entry;
mod export;
mod flips;
mod frame_names;
mod grid;
mod layout;
mod optimizer;
mod picture;
mod reel;
mod resize;
mod slice;
mod source;
mod timeline;

#[cfg(feature = "window")]
pub(crate) use atlas::PAGE_SIDE;
pub use bitmaps::Usage;
pub(crate) use bitmaps::{BitmapId, Bitmaps, Patch};
pub use decode::{PICTURE_ENDINGS, image_size, load_image};
pub use flips::Flips;
pub use optimizer::{Animation, AnimationOptimizer, Sheet};
pub use picture::Picture;
pub(crate) use resize::resize;
pub use slice::{Slice, SliceKey};
