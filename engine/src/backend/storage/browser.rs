//! Items of the browser's local storage.

use std::io;
use std::path::{Path, PathBuf};

use crate::backend::web::LocalStorage;
pub(crate) use crate::backend::web::user_files as user;
use crate::files::Files;

/// What the keys of settings and of data start with.
pub fn folders(name: &str, _variable: &str) -> Option<[PathBuf; 2]> {
    Some([name; 2].map(PathBuf::from))
}

pub fn files() -> impl Files {
    LocalStorage
}

/// Local storage has no lock. A save reads, merges and writes with no pause between.
pub struct Lock;

impl Lock {
    pub fn take(_folder: &Path, _name: &'static str, _waits: bool) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn replace(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        LocalStorage.write(file, &String::from_utf8_lossy(bytes))
    }
}
