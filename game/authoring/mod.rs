//! What level authors work with: the Tiled project and its tilesets, the reference page, writers
//! for both kinds of level file, and the checker. All of it is made from the [registry](crate::registry).

mod catalog;
mod disk;
mod pictures;
mod tilesets;
mod tmx;
mod xml;

use std::path::{Path, PathBuf};

use bb_engine::files::FileError;

pub use disk::{Overwrite, Saved, save};

/// A file that is made from the registry: its path within some folder, and its bytes.
pub type Made = (PathBuf, Vec<u8>);

/// The Tiled project and tilesets, for a folder of maps.
pub fn project_files() -> Vec<Made> {
    tilesets::files(&tilesets::entries())
}

/// All that the game's own source tree holds of the registry, for the root of that tree.
pub fn source_files() -> Vec<Made> {
    let maps =
        project_files().into_iter().map(|(path, bytes)| (Path::new("maps").join(path), bytes));
    let ids =
        tilesets::ids(&tilesets::entries()).into_iter().map(|key| key + "\n").collect::<String>();
    maps.chain([("game/authoring/tile_ids.txt".into(), ids.into())]).collect()
}

/// Writes those of `files` that are missing from `folder` or differ, and gives their paths.
pub fn update(folder: &Path, files: &[Made]) -> Result<Vec<PathBuf>, FileError> {
    let stale = files.iter().filter(|(path, bytes)| !disk::holds(&folder.join(path), bytes));
    stale
        .map(|(path, bytes)| {
            let path = folder.join(path);
            disk::write(&path, bytes, Overwrite::Yes).map(|()| path)
        })
        .collect()
}
