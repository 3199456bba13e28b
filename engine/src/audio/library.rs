//! Finds sounds by name, and remembers what it has read and what has failed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::decode::{Clip, Encoded};
use super::looped::Looped;
use crate::files::{self, FileError, Files};

/// In the order that they are looked for.
const EFFECT_ENDINGS: [&str; 4] = super::ENDINGS;
const TUNE_ENDINGS: [&str; 4] = ["ogg", "wav", "flac", "mp3"];

pub(crate) struct Library {
    files: Box<dyn Files>,
    pub overlay: Option<Arc<dyn Files>>,
    /// `None` for a file that failed, so that it is not tried again.
    clips: HashMap<String, Option<Arc<Clip>>>,
    /// Whether there is a file, for each effect that has been asked about.
    present: HashMap<&'static str, bool>,
    /// Tunes are decoded as they play, so only their failures are kept.
    bad_tunes: HashSet<PathBuf>,
    errors: Vec<FileError>,
}

impl Library {
    pub(crate) fn new(files: Box<dyn Files>) -> Self {
        let (overlay, clips, present, bad_tunes, errors) = Default::default();
        Self { files, overlay, clips, present, bad_tunes, errors }
    }

    pub(crate) fn clip(&mut self, name: &str) -> Option<Arc<Clip>> {
        if let Some(known) = self.clips.get(name) {
            return known.clone();
        }
        let file = self.find(&Path::new("sounds").join(name), &EFFECT_ENDINGS);
        let clip = file.and_then(|file| Clip::new(read(file)?));
        let clip = clip.map_err(|error| self.errors.push(error)).ok().map(Arc::new);
        self.clips.insert(name.to_owned(), clip.clone());
        clip
    }

    pub(crate) fn has_clip(&mut self, name: &'static str) -> bool {
        if !self.present.contains_key(name) {
            let file = self.find(&Path::new("sounds").join(name), &EFFECT_ENDINGS);
            self.present.insert(name, file.is_ok());
        }
        self.present[name]
    }

    /// A tune whose intro is at fault plays without it.
    pub(crate) fn tune(&mut self, name: &str) -> Option<Looped> {
        let path = Path::new("music").join(name);
        let mut tune = self
            .unless_bad(&path, |library| Looped::new(read(library.find(&path, &TUNE_ENDINGS)?)?))?;
        let stem =
            if files::ends_in(&path, &TUNE_ENDINGS) { &path.with_extension("") } else { &path };
        let files = self.holder(&path, &TUNE_ENDINGS);
        if let Some(intro) = files::find(files, &stem.with_added_extension("intro"), &TUNE_ENDINGS)
        {
            self.unless_bad(&intro, |library| {
                tune.start_with(&read((library.holder(&path, &TUNE_ENDINGS), intro.clone()))?)
            });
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
        self.present.clear();
        self.bad_tunes.clear();
    }

    pub(crate) fn take_errors(&mut self) -> Vec<FileError> {
        std::mem::take(&mut self.errors)
    }

    /// The files that a name is taken from.
    fn holder(&self, name: &Path, endings: &[&str]) -> &dyn Files {
        let has_it =
            |files: &&dyn Files| find(*files, name, endings).is_ok_and(|it| files.exists(&it));
        self.overlay.as_deref().filter(has_it).unwrap_or(&*self.files)
    }

    fn find(&self, name: &Path, endings: &[&str]) -> Result<(&dyn Files, PathBuf), FileError> {
        let files = self.holder(name, endings);
        Ok((files, find(files, name, endings)?))
    }
}

fn read((files, path): (&dyn Files, PathBuf)) -> Result<Encoded, FileError> {
    let bytes = files.bytes(&path)?;
    Encoded::new(path, bytes.into())
}

/// The file of a name that may lack its ending.
fn find(files: &dyn Files, name: &Path, endings: &[&str]) -> Result<PathBuf, FileError> {
    let has_ending = files::ends_in(name, endings);
    if has_ending || name.extension().is_some() && files.exists(name) {
        return Ok(files.locate(name.into()));
    }
    files::find(files, name, endings).ok_or_else(|| files::not_found(name, endings))
}
