//! A file of levels. A sketch or a map holds one, and an LDtk project or a Tiled world any number.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::tiled::World;

use super::{Faults, Level, code, map, sketch};
use crate::assets::Home;

/// The endings by which a file in a folder is taken for a level.
pub const ENDINGS: [&str; 4] = ["txt", "tmx", "tmj", "ldtk"];
/// More that a map can have when it is named.
const OTHER_ENDINGS: [&str; 4] = ["json", "xml", "world", "ldtkl"];

pub(crate) fn has_level_ending(file: &Path) -> bool {
    file.extension().is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub(crate) struct LevelFile {
    files: Arc<dyn Files>,
    file: PathBuf,
    /// Nothing, for a sketch.
    maps: Option<World>,
}

impl LevelFile {
    pub(crate) fn open(files: Arc<dyn Files>, file: &Path) -> Result<Self, FileError> {
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !ENDINGS.iter().chain(&OTHER_ENDINGS).any(|known| *known == ending) {
            files.bytes(file)?;
            let cause = "a level is a Tiled map ending in .tmx or .tmj, an LDtk project ending in \
                .ldtk, or a sketch ending in .txt";
            return Err(FileError::whole(file, cause));
        }
        let maps = (ending != "txt").then(|| World::load(&*files, file)).transpose()?;
        Ok(Self { files, file: file.into(), maps })
    }

    /// How many levels it has.
    pub(crate) fn count(&self) -> usize {
        self.maps.as_ref().map_or(1, |maps| maps.places().len())
    }

    /// What [`Self::find`] takes for the level with this index, if there are several.
    pub(crate) fn name(&self, index: usize) -> Option<String> {
        map::name_among(self.maps.as_ref()?, index)
    }

    /// The index of the level with this name, or of the first.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<usize, FileError> {
        match (name, &self.maps) {
            (None, _) => Ok(0),
            (Some(name), Some(maps)) => maps.find(name),
            (Some(_), None) => {
                Err(FileError::whole(&self.file, "a sketch holds one level; leave --level out"))
            }
        }
    }

    /// Reads as much of a level as can be read. What is at fault is left out and added to `faults`,
    /// and the error is a fault that ends the reading. A draft with faults is not fit to be played.
    pub(crate) fn draft(&self, index: usize, faults: &mut Faults) -> Result<Level, FileError> {
        match &self.maps {
            Some(maps) => map::load(self.files.clone(), &self.file, (maps, index), faults),
            None => {
                let text = self.files.text(&self.file)?;
                let read = if code::begins(&text) { Level::draft_of_code } else { sketch::parse };
                read(&text, &Home::new(self.files.clone(), &self.file), faults)
            }
        }
    }
}
