//! Where a level's author keeps sheets, themes, sounds and music.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{Files, Memory};
use bb_engine::names;

/// The folders of an author's own.
pub(crate) const OWN_FOLDERS: [&str; 4] = ["sheets", "themes", "sounds", "music"];
/// How many folders up from a level its pack's `pack.toml` may be.
const DEEPEST: usize = 4;

/// A level's place in a tree of files.
///
/// Its author's folders are beside it, and beside its pack's `pack.toml`. In a checkout, the sheets
/// and themes of `maps/` are those of `assets/`.
#[derive(Clone)]
pub struct Home {
    /// The tree: a disk, a zip, or what is built in.
    pub files: Arc<dyn Files>,
    /// The level's file there, which need not exist yet.
    pub level: PathBuf,
}

impl Home {
    /// That of the level in this file.
    pub fn new(files: Arc<dyn Files>, level: &Path) -> Self {
        Self { files, level: level.into() }
    }

    /// That of a level which has no files round it.
    pub fn alone(level: &Path) -> Self {
        Self::new(Arc::new(Memory::default()), level)
    }

    /// The folder that the level is in.
    pub(crate) fn folder(&self) -> &Path {
        self.level.parent().unwrap_or(Path::new(""))
    }

    /// The level's folder and, if that is another, its pack's.
    pub(crate) fn roots(&self) -> Vec<PathBuf> {
        let up = |folder: &PathBuf| match folder.file_name() {
            Some(_) => folder.parent().map(Into::into),
            None => Some(folder.join("..")),
        };
        let mut above = std::iter::successors(Some(self.folder().into()), up).take(DEEPEST + 1);
        let manifests = spellings("pack.toml");
        let pack = above.find(|at| manifests.iter().any(|name| self.files.exists(&at.join(name))));
        [self.folder().into()].into_iter().chain(pack.filter(|it| it != self.folder())).collect()
    }

    /// The folder of a checkout that stands in where an author has none of this name.
    fn in_checkout(&self, folder: &str) -> Option<PathBuf> {
        OWN_FOLDERS[..2].contains(&folder).then(|| self.folder().join("../assets").join(folder))
    }

    /// The author's files in one of their folders. The level's own hide its pack's of the same name.
    pub(crate) fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let mut found = Vec::<PathBuf>::new();
        for root in self.roots() {
            let mut lists = spellings(folder).into_iter().map(|it| self.files.list(&root.join(it)));
            let mut list = lists.find(|list| !list.is_empty()).unwrap_or_default();
            list.retain(|file| !found.iter().any(|near| names::same(stem(near), stem(file))));
            found.extend(list);
        }
        match self.in_checkout(folder).filter(|_| found.is_empty()) {
            Some(folder) => self.files.list(&folder),
            None => found,
        }
    }

    /// All the files in the author's folders.
    pub fn own_files(&self) -> Vec<PathBuf> {
        OWN_FOLDERS.into_iter().flat_map(|folder| self.files_in(folder)).collect()
    }

    /// Every folder that could be one of the author's, whether it is there or not.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let (roots, spelt) = (self.roots(), OWN_FOLDERS.map(spellings));
        let own = roots.iter().flat_map(|root| spelt.iter().flatten().map(|it| root.join(it)));
        own.chain(OWN_FOLDERS.into_iter().filter_map(|folder| self.in_checkout(folder))).collect()
    }

    /// Where one of its files is on disk, if it is.
    pub(crate) fn on_disk(&self, file: &Path) -> Option<PathBuf> {
        Some(self.files.folder()?.join(file))
    }
}

fn spellings(folder: &str) -> [String; 3] {
    [folder.into(), folder[..1].to_uppercase() + &folder[1..], folder.to_uppercase()]
}

/// A file's name without its ending.
pub(crate) fn stem(file: &Path) -> &str {
    file.file_stem().unwrap_or_default().to_str().unwrap_or_default()
}

/// Whether a file has this name and ending, whatever its letter case and spacing.
pub(crate) fn is_named(file: &Path, name: &str) -> bool {
    file.file_name().and_then(|own| own.to_str()).is_some_and(|own| names::same(own, name))
}
