//! Bakes the sources under `assets/src` into the files that the game loads.
//!
//! Each of the [`PARTS`] turns its sources into [`Baked`] files in memory. The command writes
//! them, and a test compares them with what is on disk.

pub mod audio;
mod canvas;
mod examples;
mod job;
mod pack;
mod palette;
mod preview;
pub mod scenery;
mod sheet;
pub mod sprites;

pub use canvas::Canvas;
pub use job::{Baked, Job};
pub use palette::{CLEAR, Colour, Palette};
pub use preview::contact_sheet;
pub use sheet::{Frame, Play, Sheet, Slice, Tag};

/// Bakes whatever the job wants of one kind of asset.
pub type Bake = fn(&Job) -> anyhow::Result<Vec<Baked>>;

/// Every kind of asset, by the name that selects it on the command line.
pub const PARTS: &[(&str, Bake)] = &[
    // Pixel sources.
    ("sprites", sprites::bake),
    ("audio", audio::bake),
    // Recipes for ground, plants and backdrops.
    ("themes", scenery::bake),
    // The engine's examples and its tutorial.
    ("examples", examples::bake),
    // The example pack.
    ("pack", pack::bake),
];
