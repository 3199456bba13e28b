//! Finds sounds by name, and remembers what it has read and what has failed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::decode::{Clip, Encoded};
use super::looped::Looped;
use crate::files::{self, FileError, Files};

/// In the order that they are looked for.
const EFFECT_ENDINGS: [&str; 4] = ["wav", "ogg", "flac", "mp3"];
const TUNE_ENDINGS: [&str; 4] = ["ogg", "wav", "flac", "mp3"];

pub(crate) struct Library {
    files: Box<dyn Files>,
    /// `None` for a file that failed, so that it is not tried again.
    clips: HashMap<String, Option<Arc<Clip>>>,
    /// Tunes are decoded as they play, so only their failures are kept.
    bad_tunes: HashSet<PathBuf>,
    errors: Vec<FileError>,
}

impl Library {
    pub(crate) fn new(files: Box<dyn Files>) -> Self {
        Self { files, clips: HashMap::new(), bad_tunes: HashSet::new(), errors: Vec::new() }
    }

    pub(crate) fn clip(&mut self, name: &str) -> Option<Arc<Clip>> {
        if let Some(known) = self.clips.get(name) {
            return known.clone();
        }
        let file = self.find(&Path::new("sounds").join(name), &EFFECT_ENDINGS);
        let clip = file.and_then(|file| Clip::new(self.read(file)?));
        let clip = clip.map_err(|error| self.errors.push(error)).ok().map(Arc::new);
        self.clips.insert(name.to_owned(), clip.clone());
        clip
    }

    pub(crate) fn has_clip(&self, name: &str) -> bool {
        self.find(&Path::new("sounds").join(name), &EFFECT_ENDINGS).is_ok()
    }

    /// A tune whose intro is at fault plays without it.
    pub(crate) fn tune(&mut self, name: &str) -> Option<Looped> {
        let path = Path::new("music").join(name);
        let mut tune = self.unless_bad(&path, |library| {
            Looped::new(library.read(library.find(&path, &TUNE_ENDINGS)?)?)
        })?;
        let stem =
            if files::ends_in(&path, &TUNE_ENDINGS) { path.with_extension("") } else { path };
        let intro = files::find(&*self.files, &stem.with_added_extension("intro"), &TUNE_ENDINGS);
        if let Some(intro) = intro {
            self.unless_bad(&intro, |library| tune.start_with(&library.read(intro.clone())?));
        }
        Some(tune)
    }

    fn unless_bad<T>(
        &mut self,
        tune: &Path,
        read: impl FnOnce(&Self) -> Result<T, FileError>,
    ) -> Option<T> {
        if self.bad_tunes.contains(tune) {
            return None;
        }
        let read = read(self).map_err(|error| {
            self.errors.push(error);
            self.bad_tunes.insert(tune.into());
        });
        read.ok()
    }

    pub(crate) fn forget(&mut self) {
        self.clips.clear();
        self.bad_tunes.clear();
    }

    pub(crate) fn take_errors(&mut self) -> Vec<FileError> {
        std::mem::take(&mut self.errors)
    }

    fn read(&self, path: PathBuf) -> Result<Encoded, FileError> {
        let bytes = self.files.bytes(&path)?;
        Encoded::new(path, bytes.into())
    }

    /// The file of a name that may lack its ending.
    fn find(&self, name: &Path, endings: &[&str]) -> Result<PathBuf, FileError> {
        let has_ending = files::ends_in(name, endings);
        if has_ending || name.extension().is_some() && self.files.exists(name) {
            return Ok(self.files.locate(name.into()));
        }
        files::find(&*self.files, name, endings).ok_or_else(|| files::not_found(name, endings))
    }
}
