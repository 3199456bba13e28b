//! Sprite sheets and images: their frames and timing at once, their pixels only when they are seen.

mod aseprite;
mod atlas;
mod bitmaps;
mod decode;
mod flips;
mod optimizer;
mod picture;
mod timeline;

#[cfg(feature = "window")]
pub(crate) use atlas::PAGE_SIDE;
pub use bitmaps::Usage;
pub(crate) use bitmaps::{BitmapId, Bitmaps, Patch};
pub use flips::Flips;
pub use optimizer::{Animation, AnimationOptimizer, Sheet};
pub use picture::Picture;
