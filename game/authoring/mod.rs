//! What level authors work with: the Tiled project and its tilesets, the reference page, writers
//! for each kind of level file, and the checker. All of it is made from the [registry](crate::registry).

// The command line is the only user of some of this.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod catalog;
mod check;
mod code;
mod disk;
mod ldtk;
mod pictures;
mod project;
mod reference;
mod renewal;
mod sketch;
mod tilesets;
mod tmx;
mod unseen;
mod xml;

use std::path::{Path, PathBuf};

use bb_engine::files::FileError;

pub(crate) use check::{GOLD, check_level, check_listed, check_named, solution_file};
pub use check::{check, check_pack};
pub use code::{Shared, to_code};
pub(crate) use code::{has_art_layers, has_own_files, portable};
pub use disk::{Overwrite, Saved, save};
pub(crate) use disk::{check_name, ends_in, to_map};
pub(crate) use project::PROJECT_FILE;
pub(crate) use renewal::Renewal;
pub(crate) use sketch::bare as bare_sketch;
pub use sketch::{revise_sketch, to_sketch};
pub(crate) use unseen::unseen_part;

use crate::level::{About, Level};

/// A file that is made from the registry: its path within some folder, and its bytes.
pub type Made = (PathBuf, Vec<u8>);

/// The tilesets that a map is written for, from its folder.
pub(crate) const TILESET_FILES: [&str; 2] = [tilesets::TERRAIN_FILE, tilesets::THINGS_FILE];

/// A small level to start from, named after the file that it is to be saved as.
pub(crate) fn starter(file: &Path) -> Result<Level, FileError> {
    let mut level = Level::from_sketch(include_str!("starter.txt"), file)?;
    level.about.name = About::new(file).name;
    Ok(level)
}

/// Each kind, and each choice that makes it look different, with its picture.
pub(crate) fn portraits() -> impl Iterator<Item = (crate::rules::Thing, image::RgbaImage)> {
    tilesets::entries()
        .into_iter()
        .map(|entry| (entry.thing, pictures::trimmed(entry.portrait.image)))
}

/// The Tiled project and tilesets, for a folder of maps.
pub fn project_files() -> Vec<Made> {
    tilesets::files(&tilesets::entries()).into_iter().chain(project::files()).collect()
}

/// All that the game's own source tree holds of the registry, for the root of that tree.
pub fn source_files() -> Vec<Made> {
    let entries = tilesets::entries();
    let ids: String = tilesets::ids(&entries).into_iter().map(|key| key + "\n").collect();
    let under = |folder, files: Vec<Made>| {
        files.into_iter().map(move |(path, bytes)| (Path::new(folder).join(path), bytes))
    };
    under("maps", project_files())
        .chain(under("docs", reference::files(&entries)))
        .chain([("game/authoring/tile_ids.txt".into(), ids.into())])
        .collect()
}

/// Those of `files` that are missing from `folder` or differ there, with their paths in full.
pub fn stale(folder: &Path, files: Vec<Made>) -> Vec<Made> {
    let placed = files.into_iter().map(|(path, bytes)| (folder.join(path), bytes));
    placed.filter(|(path, bytes)| !disk::holds(path, bytes)).collect()
}
