//! Finds sounds by name, and remembers what it has read and what has failed.

use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::decode::{Clip, Encoded, Looped};
use crate::files::{FileError, Files};

pub struct Library {
    files: Box<dyn Files>,
    /// `None` for a file that failed, so that it is not tried again.
    clips: HashMap<String, Option<Arc<Clip>>>,
    /// Tunes are decoded as they play, so only their failures are kept.
    bad_tunes: HashSet<String>,
    errors: Vec<FileError>,
}

impl Library {
    pub fn new(files: Box<dyn Files>) -> Self {
        Self { files, clips: HashMap::new(), bad_tunes: HashSet::new(), errors: Vec::new() }
    }

    pub fn clip(&mut self, name: &str) -> Option<Arc<Clip>> {
        if let Some(known) = self.clips.get(name) {
            return known.clone();
        }
        let clip = self.read(&self.find("sounds", name, ["wav", "ogg"]), Clip::new).map(Arc::new);
        self.clips.insert(name.to_owned(), clip.clone());
        clip
    }

    pub fn has_clip(&self, name: &str) -> bool {
        self.files.open(&self.find("sounds", name, ["wav", "ogg"])).is_ok()
    }

    pub fn tune(&mut self, name: &str) -> Option<Looped> {
        if self.bad_tunes.contains(name) {
            return None;
        }
        let tune = self.read(&self.find("music", name, ["ogg", "wav"]), Looped::new);
        if tune.is_none() {
            self.bad_tunes.insert(name.to_owned());
        }
        tune
    }

    pub fn take_errors(&mut self) -> Vec<FileError> {
        std::mem::take(&mut self.errors)
    }

    fn read<T>(&mut self, path: &Path, decode: fn(Encoded) -> Result<T, String>) -> Option<T> {
        let decoded = self.files.bytes(path).and_then(|bytes| {
            let decoded = Encoded::new(bytes.into()).and_then(decode);
            decoded.map_err(|cause| FileError::whole(path, cause))
        });
        decoded.map_err(|error| self.errors.push(error)).ok()
    }

    /// The file of a name that may lack its ending. If there is none, it has the first of `endings`.
    fn find(&self, folder: &str, name: &str, endings: [&str; 2]) -> PathBuf {
        let own = Path::new(name).extension().unwrap_or_default();
        if endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)) {
            return Path::new(folder).join(name);
        }
        let paths = endings.map(|ending| Path::new(folder).join(format!("{name}.{ending}")));
        let is_missing = |path| self.files.open(path).is_err_and(|why| why.kind() == NotFound);
        paths.iter().find(|path| !is_missing(path)).unwrap_or(&paths[0]).clone()
    }
}
