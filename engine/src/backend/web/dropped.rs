//! Files that are dropped on the page, or picked for it.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{announced, announced_list, page};
use crate::files::{Dropped, Files, Tree};

/// Asks the player for files, which then arrive as if they had been dropped. A browser allows it only
/// just after a key, a click or a tap.
pub fn pick_files() {
    page::pick_files();
}

/// What `web/files.js` tells of one drop.
#[derive(serde::Deserialize)]
struct Batch {
    /// The files and folders that were dragged.
    tops: Vec<PathBuf>,
    /// Every file in those, with the reason if it was not read.
    files: Vec<(PathBuf, Option<String>)>,
}

struct Brought(Tree<Result<Vec<u8>, String>>);

/// The next drop that the page has finished reading.
pub(crate) fn take() -> Vec<Dropped> {
    let Some(Batch { tops, files }) = announced_list(page::next_drop()).pop() else {
        return Vec::new();
    };
    let mut tree = Tree::default();
    for (path, unread) in files {
        tree.insert(&path, unread.map_or_else(|| Ok(announced(page::next_dropped_file())), Err));
    }
    let files: Arc<dyn Files> = Arc::new(Brought(tree));
    tops.into_iter().map(|path| Dropped { path, files: files.clone() }).collect()
}

impl Files for Brought {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let file = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        file.clone().map(Cow::from).map_err(io::Error::other)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.files(folder, folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.folders(folder, folder)
    }
}
