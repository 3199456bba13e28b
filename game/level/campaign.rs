//! The levels that are built into the game.

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::FileError;

use super::Level;
use crate::assets::MAPS;

/// The files of the campaign in order, within `maps/`. Each is `NN-name.tmx`.
pub fn files() -> Vec<&'static Path> {
    let numbered = |path: &&Path| {
        let name = path.to_string_lossy();
        name.ends_with(".tmx")
            && name.split_once('-').is_some_and(|(number, _)| number.parse::<u8>().is_ok())
    };
    let mut files: Vec<_> = MAPS.files().map(|file| file.path()).filter(numbered).collect();
    files.sort();
    files
}

/// The level with this number, counted from 1.
pub fn level(number: &str) -> Result<Level, FileError> {
    Level::load(Arc::new(MAPS.clone()), file(number)?)
}

pub(super) fn file(number: &str) -> Result<&'static Path, FileError> {
    let files = files();
    let found = number.parse::<usize>().ok().and_then(|number| files.get(number.checked_sub(1)?));
    found.copied().ok_or_else(|| {
        let cause = format!("the campaign has no such level; its last is number {}", files.len());
        FileError::whole(number, cause)
    })
}
