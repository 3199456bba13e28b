//! Files in the platform's folders.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files::{Destination, Files, Folder};

/// Another copy holds the lock for one write. One that has been suspended is waited for this long.
const LOCK_TRIES: u32 = 1500;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

/// The folders for settings and for data, if the user has a home.
pub(crate) fn folders(name: &str, variable: &str) -> Option<[PathBuf; 2]> {
    if let Some(home) = std::env::var_os(variable).filter(|home| !home.is_empty()) {
        return Some([home.clone().into(), home.into()]);
    }
    let usual = directories::ProjectDirs::from("", "", name)?;
    Some([usual.config_dir().into(), usual.data_dir().into()])
}

pub(crate) fn files() -> impl Files {
    Folder::default()
}

/// The sole right to change a document. It ends with this value, or with the process.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Unless it `waits`, it gives up at once if another copy has the lock.
    pub(crate) fn take(folder: &Path, name: &'static str, waits: bool) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(format!(".{name}.lock")))?;
        for _ in 0..if waits { LOCK_TRIES } else { 1 } {
            match file.try_lock() {
                Ok(()) => return Ok(Self { _file: file }),
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(why)) => return Err(why),
            }
        }
        Err(io::Error::other("another copy of the game has it locked"))
    }

    /// Leaves the old text or the new, whenever it is cut short.
    pub(crate) fn replace(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let to = Destination::of(file)?;
        // Under the lock, any draft is one that a copy left as it was killed.
        to.remove_drafts();
        to.write(bytes)
    }
}

/// The player's own files are kept as the documents are.
pub(crate) mod user {
    pub(crate) use std::fs::remove_file as remove;

    pub(crate) use super::files;
    pub(crate) use crate::files::write;

    /// A write to a disk fails at once or not at all.
    pub(crate) fn take_notices() -> Vec<String> {
        Vec::new()
    }

    pub(crate) fn is_pending(_: &std::path::Path) -> bool {
        false
    }
}
