//! A part of a tree of files that has no way out.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Files, without_dots};

/// Only those files that are under one folder, by the same paths. It is for content from strangers,
/// such as a mod: no `..`, absolute path or link leads out of it.
///
/// ```
/// use bb_engine::files::{Files, Memory, Within};
///
/// let all = Memory::default().with("mod/a.txt", "a").with("secret.txt", "b");
/// let files = Within::new(all, "mod");
/// assert_eq!(files.text("mod/maps/../a.txt".as_ref()).unwrap(), "a");
/// assert!(files.text("mod/../secret.txt".as_ref()).is_err());
/// ```
#[derive(Clone)]
pub struct Within {
    files: Arc<dyn Files>,
    root: PathBuf,
}

impl Within {
    /// What `files` has under `root`.
    pub fn new(files: impl Files + 'static, root: impl Into<PathBuf>) -> Self {
        Self { files: Arc::new(files), root: root.into() }
    }

    /// The path with no `..` after the root, if it is spelt as one inside.
    fn plain(&self, path: &Path) -> Option<PathBuf> {
        below(&self.root, path).map(|rest| self.root.join(rest))
    }

    /// That, if no link on the way leads out.
    fn inside(&self, path: &Path) -> io::Result<PathBuf> {
        let outside = |how| {
            let root = if self.root == Path::new("") { Path::new(".") } else { &self.root };
            let cause = format!("it {how} outside {}; copy it in", root.display());
            io::Error::new(io::ErrorKind::PermissionDenied, cause)
        };
        let path = self.plain(path).ok_or_else(|| outside("is"))?;
        if let Some(folder) = self.files.folder() {
            let real = |path| Path::new(".").join(folder).join(path).canonicalize();
            let target = real(&path)?;
            if !target.starts_with(real(&self.root)?) {
                return Err(outside("is a link that leads"));
            }
            // To open a pipe is to wait for its other end.
            if !target.is_file() && !target.is_dir() {
                return Err(io::Error::other("it is not a plain file"));
            }
        }
        Ok(path)
    }

    fn names(&self, folder: &Path, of: fn(&dyn Files, &Path) -> Vec<PathBuf>) -> Vec<PathBuf> {
        let found = self.inside(folder).map(|inside| of(&*self.files, &inside));
        super::listing(folder, found.iter().flatten().filter_map(|path| path.file_name()))
    }
}

/// The way down from `root` to `path`, by spelling alone, if there is one.
pub(super) fn below(root: &Path, path: &Path) -> Option<PathBuf> {
    let rest = match path.strip_prefix(root) {
        Ok(rest) => without_dots(rest),
        Err(_) => without_dots(path).strip_prefix(without_dots(root)).ok()?.into(),
    };
    rest.components().all(|part| matches!(part, Component::Normal(_))).then_some(rest)
}

impl Files for Within {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.files.open(&self.inside(path)?)
    }

    fn exists(&self, path: &Path) -> bool {
        self.plain(path).is_some_and(|path| self.files.exists(&path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.names(folder, |files, folder| files.list(folder))
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.names(folder, |files, folder| files.folders(folder))
    }

    fn folder(&self) -> Option<&Path> {
        self.files.folder()
    }
}
