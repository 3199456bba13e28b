//! Text files in the browser's local storage.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::{announced, page};
use crate::files::Files;

/// The site's local storage, where a file's path is its key. All pages of one site share it.
#[derive(Clone, Copy, Debug, Default)]
pub struct LocalStorage;

impl LocalStorage {
    /// Makes or replaces a file, whole or not at all.
    pub fn write(self, path: &Path, text: &str) -> io::Result<()> {
        let key = path.to_string_lossy();
        let written = page::write_item(key.as_ptr(), key.len(), text.as_ptr(), text.len());
        written.then_some(()).ok_or_else(refused)
    }

    /// Removes a file, if there is one.
    pub fn remove(self, path: &Path) -> io::Result<()> {
        let key = path.to_string_lossy();
        page::remove_item(key.as_ptr(), key.len()).then_some(()).ok_or_else(refused)
    }
}

impl Files for LocalStorage {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let key = path.to_string_lossy();
        match page::read_item(key.as_ptr(), key.len()) {
            len @ 0.. => Ok(announced(len as usize).into()),
            -1 => Err(io::ErrorKind::NotFound.into()),
            _ => Err(refused()),
        }
    }
}

fn refused() -> io::Error {
    io::Error::other("the browser's storage is full or turned off")
}
