//! Whole files in the browser's IndexedDB, which `web/files.js` has read before the game starts.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use super::{announced, announced_list, page};
use crate::files::{FileError, Files, Tree, without_dots};

struct Database;

fn key(path: &Path) -> String {
    without_dots(path).to_string_lossy().into()
}

pub(crate) fn files() -> impl Files {
    Database
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let key = key(path);
    page::write_file(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len());
    Ok(())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let key = key(path);
    page::remove_file(key.as_ptr(), key.len()).then_some(()).ok_or(io::ErrorKind::NotFound.into())
}

pub(crate) fn is_pending(path: &Path) -> bool {
    let key = key(path);
    page::is_file_pending(key.as_ptr(), key.len())
}

/// One for each change that the browser has refused since the last call.
pub(crate) fn take_notices() -> Vec<String> {
    let notice = |file: String| {
        format!(
            "{file} lasts only until this page is closed: the browser's storage is full or turned off."
        )
    };
    announced_list(page::unstored_files()).into_iter().map(notice).collect()
}

fn tree() -> Tree<()> {
    let mut tree = Tree::default();
    announced_list(page::file_names()).iter().for_each(|it: &PathBuf| tree.insert(it, ()));
    tree
}

impl Files for Database {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let key = key(path);
        let len = usize::try_from(page::read_file(key.as_ptr(), key.len()));
        Ok(announced(len.map_err(|_| io::ErrorKind::NotFound)?).into())
    }

    fn exists(&self, path: &Path) -> bool {
        let key = key(path);
        page::read_file(key.as_ptr(), key.len()) >= 0
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        tree().files(folder, folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        tree().folders(folder, folder)
    }
}
