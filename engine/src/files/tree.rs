//! Folders, for stores that know only the whole paths of their files.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::{listing, without_dots};

/// Something for each file, by its path with no `.` or `..` in it.
#[derive(Clone, Debug)]
pub(crate) struct Tree<T>(BTreeMap<PathBuf, T>);

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Tree<T> {
    pub(crate) fn insert(&mut self, path: &Path, file: T) {
        self.0.insert(without_dots(path), file);
    }

    pub(crate) fn get(&self, path: &Path) -> Option<&T> {
        self.0.get(&without_dots(path))
    }

    /// The files directly in `folder`, each as a path that starts with `spelt`.
    pub(crate) fn files(&self, folder: &Path, spelt: &Path) -> Vec<PathBuf> {
        listing(spelt, self.under(folder).filter(|rest| rest.iter().count() == 1))
    }

    /// The same for the folders in it.
    pub(crate) fn folders(&self, folder: &Path, spelt: &Path) -> Vec<PathBuf> {
        let mut names =
            Vec::from_iter(self.under(folder).flat_map(|it| it.parent()?.iter().next()));
        names.dedup();
        listing(spelt, names.into_iter())
    }

    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> + use<'_, T> {
        let folder = without_dots(folder);
        let later = self.0.range((Bound::Excluded(folder.clone()), Bound::Unbounded));
        later.map_while(move |(path, _)| path.strip_prefix(&folder).ok())
    }
}
