//! Putting a level on disk, with the files that it needs beside it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{Destination, FileError, Files, Memory};
use bb_engine::store::UserFiles;
use bb_engine::tiled::Classes;

use super::catalog::Catalog;
use super::tilesets::{TERRAIN_FILE, THINGS_FILE};
use super::tmx::{self, Tilesets};
use super::{Made, ldtk};
use crate::level::Level;

/// Whether a file that is already there may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// It is an error.
    No,
    /// It is replaced.
    Yes,
}

impl Overwrite {
    /// What a command's `--force` means.
    pub(crate) fn if_forced(force: bool) -> Self {
        if force { Self::Yes } else { Self::No }
    }
}

/// What came of saving a level.
#[derive(Debug, Default)]
pub struct Saved {
    /// The tilesets, pictures and project that were missing and have been written beside it.
    pub beside: Vec<PathBuf>,
    /// The kinds that are plain boxes in the map, since the tileset that was there lacks them.
    pub without_picture: BTreeSet<&'static str>,
}

/// Writes a level as a `.tmx` map, an `.ldtk` project or a `.txt` sketch, by the file's ending.
///
/// A map uses the tilesets in the `tilesets` folder beside it, and those that are missing are
/// written. Nothing is written unless it reads back as the same level.
pub fn save(level: &Level, file: &Path, overwrite: Overwrite) -> Result<Saved, FileError> {
    check_name(file, overwrite)?;
    if ends_in(file, "tmx") {
        return save_map(level, file, overwrite);
    }
    if ends_in(file, "ldtk") {
        return save_project(level, file, overwrite);
    }
    write(file, super::to_sketch(level)?.as_bytes(), overwrite).map(|()| Saved::default())
}

/// Fails if [`save`] would refuse this file whatever the level, so that no work is done in vain.
pub(crate) fn check_name(file: &Path, overwrite: Overwrite) -> Result<(), FileError> {
    if overwrite == Overwrite::No && file.symlink_metadata().is_ok() {
        return Err(FileError::whole(
            file,
            "it is already there; give another name, or --force to replace it",
        ));
    }
    if file.is_dir() {
        return Err(FileError::whole(file, "it is a folder; give the name of a file"));
    }
    if !["tmx", "ldtk", "txt"].iter().any(|ending| ends_in(file, ending)) {
        return Err(FileError::whole(
            file,
            "give a name that ends in .tmx for a Tiled map, .ldtk for an LDtk project, or .txt for a sketch",
        ));
    }
    Ok(())
}

/// Whether a file's name has this ending, in any letter case.
pub(crate) fn ends_in(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn save_map(level: &Level, file: &Path, overwrite: Overwrite) -> Result<Saved, FileError> {
    let (map, tilesets, missing) = map_with_project(level, file)?;
    missing.iter().try_for_each(|(path, bytes)| write(path, bytes, Overwrite::No))?;
    write(file, &map, overwrite)?;
    let plain = level.things.iter().filter(|thing| tilesets.things.stamp(thing).is_none());
    Ok(Saved {
        beside: missing.into_iter().map(|(path, _)| path).collect(),
        without_picture: plain.map(|thing| thing.kind.name).collect(),
    })
}

/// A level as the map `file`, and the files that must be written beside it first. Where the tilesets
/// are there, that is none.
pub(crate) fn to_map(level: &Level, file: &Path) -> Result<(Vec<u8>, Vec<Made>), FileError> {
    let alone = spell(level, file, &[]).map(|(map, _)| (map, Vec::new()));
    alone.or_else(|_| map_with_project(level, file).map(|(map, _, missing)| (map, missing)))
}

/// The map, its tilesets, and the files of the Tiled project that are missing beside it.
fn map_with_project(
    level: &Level,
    file: &Path,
) -> Result<(Vec<u8>, Tilesets, Vec<Made>), FileError> {
    let folder = file.parent().unwrap_or(Path::new(""));
    let all = super::project_files().into_iter().chain([super::project::session(file)]);
    let all = Vec::from_iter(all.map(|(path, bytes)| (folder.join(path), bytes)));
    let missing = all.iter().filter(|(path, _)| !path.is_symlink() && !UserFiles.exists(path));
    let missing = Vec::from_iter(missing.cloned());
    let (map, tilesets) = spell(level, file, &missing).map_err(|why| {
        // The tilesets that are there are to blame only if new ones would do.
        if let Err(why) = spell(level, file, &all) {
            return FileError::whole(&level.file, format!("it cannot be written as a Tiled map: {why}"));
        }
        FileError::whole(
            folder.join("tilesets"),
            format!(
                "the map cannot be written with these tilesets ({why}); run `hbf project --force` in the map's folder to renew them"
            ),
        )
    })?;
    Ok((map, tilesets, missing))
}

/// A map that reads back as the level once these files are beside it, and its tilesets. Or why there is none.
fn spell(level: &Level, file: &Path, beside: &[Made]) -> Result<(Vec<u8>, Tilesets), String> {
    let pending =
        beside.iter().fold(Memory::default(), |files, (path, bytes)| files.with(path, &**bytes));
    let pending = Pending(pending);
    let read =
        |name| Catalog::read(&pending, &file.with_file_name(name)).map_err(|why| why.to_string());
    let classes = Classes::near(&pending, file).unwrap_or_default();
    let tilesets = Tilesets { terrain: read(TERRAIN_FILE)?, things: read(THINGS_FILE)?, classes };
    let map = tmx::write(level, &tilesets)?;
    reads_back(level, file, pending.0.with(file, &*map)).map(|()| (map, tilesets))
}

fn save_project(level: &Level, file: &Path, overwrite: Overwrite) -> Result<Saved, FileError> {
    let (project, picture) = ldtk::write(level);
    let picture_file = file.with_file_name(ldtk::PICTURE_FILE);
    let pending = Memory::default().with(file, &*project).with(&picture_file, &*picture);
    reads_back(level, file, pending).map_err(|why| {
        FileError::whole(&level.file, format!("it cannot be written as an LDtk project: {why}"))
    })?;
    let beside = Vec::from_iter(Some(picture_file).filter(|it| it.symlink_metadata().is_err()));
    beside.iter().try_for_each(|path| write(path, &picture, Overwrite::No))?;
    write(file, &project, overwrite).map(|()| Saved { beside, ..Saved::default() })
}

/// Says why not, unless `file` will be the level once these files are written.
fn reads_back(level: &Level, file: &Path, pending: Memory) -> Result<(), String> {
    match Level::load(Arc::new(Pending(pending)), file) {
        Ok(reread) if reread.hash() == level.hash() => Ok(()),
        Ok(_) => Err("it would not play the same".into()),
        // The map's own lines mean nothing, since it is not written.
        Err(why) if why.file == file => Err(why.cause),
        Err(why) => Err(why.to_string()),
    }
}

/// The disk as it will be once these files are written.
struct Pending(Memory);

impl Files for Pending {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.0.open(path).or_else(|_| UserFiles.open(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let both = self.0.list(folder).into_iter().chain(UserFiles.list(folder));
        BTreeSet::from_iter(both).into_iter().collect()
    }
}

/// Whether a file has these bytes. Encoders differ, so for a picture the same pixels will do.
pub(crate) fn holds(file: &Path, bytes: &[u8]) -> bool {
    let pixels = |bytes| image::load_from_memory(bytes).ok().map(|image| image.to_rgba8());
    let Ok(there) = fs::read(file) else { return false };
    there == bytes || pixels(bytes).is_some_and(|wanted| pixels(&there) == Some(wanted))
}

fn write(file: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), FileError> {
    let written = Destination::of(file).and_then(|to| match overwrite {
        Overwrite::Yes => to.write(bytes),
        Overwrite::No => to.write_new(bytes),
    });
    written.map_err(|why| FileError::unwritten(file, why))
}
