//! Checking a file that a command is to write, before any work is done that could be lost.

use std::fs;
use std::path::Path;

use bb_engine::files::FileError;

use crate::level::Level;

/// Fails if `file` cannot be written, or if it is one of the level's files or of `inputs`.
/// Its folder is made if it is missing.
pub fn check(file: &Path, level: &Level, inputs: &[&Path]) -> Result<(), FileError> {
    let parts = level.source.iter().flat_map(|source| &source.map.sources).map(AsRef::as_ref);
    check_apart_from(file, parts.chain([&*level.file]).chain(inputs.iter().copied()))
}

/// Fails if `file` cannot be written, or if it is one of `inputs`.
pub fn check_apart_from<'a>(
    file: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), FileError> {
    let existing = file.canonicalize().ok();
    if existing.is_some() && inputs.any(|input| input.canonicalize().ok() == existing) {
        return Err(FileError::whole(
            file,
            "this command reads this file; give another to write to",
        ));
    }
    let cannot = |why| FileError::unwritten(file, why);
    file.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot)?;
    let is_new = file.symlink_metadata().is_err();
    fs::OpenOptions::new().append(true).create(true).open(file).map_err(cannot)?;
    if is_new { fs::remove_file(file).map_err(cannot) } else { Ok(()) }
}
