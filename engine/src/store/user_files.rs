//! Whole files that the player makes or brings.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use crate::backend::storage::user;
use crate::files::{FileError, Files};

/// Files of any kind that outlast a run, such as the player's own levels. They are on the disk or, in
/// a browser, in its IndexedDB. Keep them under [`Folders::data`](super::Folders::data).
///
/// ```
/// use bb_engine::files::Files;
/// use bb_engine::store::{Folders, UserFiles};
///
/// let home = tempfile::tempdir()?;
/// let levels = Folders::within(home.path()).data.join("levels");
/// UserFiles.write(&levels.join("a.txt"), b"@.D")?;
/// assert_eq!(UserFiles.list(&levels), [levels.join("a.txt")]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct UserFiles;

impl UserFiles {
    /// Makes or replaces a file, whole or not at all, with the folders that it is in.
    ///
    /// A browser stores it a moment later. If it cannot, the file lasts until the page is closed, and
    /// the [store](super::Store::take_notices) has a notice.
    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        user::write(path, bytes)
    }

    /// Whether what was last written to a file would be lost with the page: a browser has yet to
    /// store it, or has refused to. On a disk it never is.
    pub fn is_pending(self, path: &Path) -> bool {
        user::is_pending(path)
    }

    /// Removes a file.
    pub fn remove(self, path: &Path) -> Result<(), FileError> {
        user::remove(path).map_err(|why| FileError::whole(path, format!("cannot remove it: {why}")))
    }
}

impl Files for UserFiles {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        user::files().open(path)
    }

    fn exists(&self, path: &Path) -> bool {
        user::files().exists(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        user::files().list(folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        user::files().folders(folder)
    }

    fn folder(&self) -> Option<&Path> {
        (!cfg!(target_family = "wasm")).then_some(Path::new(""))
    }
}
