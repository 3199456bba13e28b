//! Where files come from, how they are written, and what is said when one is at fault.

mod destination;
mod kind;
mod look_alike;
#[cfg(all(test, unix))]
mod tests;
mod tree;
mod within;
#[cfg(feature = "zip")]
mod zip;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub use self::destination::{Destination, write};
pub use self::kind::kind_of;
pub(crate) use self::kind::{format_of, is_aseprite, is_text};
pub use self::look_alike::LookAlike;
pub(crate) use self::tree::Tree;
pub use self::within::Within;
#[cfg(feature = "zip")]
pub use self::zip::Zip;
use crate::limits;

/// A problem in a file. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{line}: {cause}", file.display())]
pub struct FileError {
    /// The file at fault.
    pub file: PathBuf,
    /// Counted from 1. A fault of the whole file is on line 1.
    pub line: u32,
    /// What is wrong and, where that is known, how to mend it.
    pub cause: String,
}

impl FileError {
    /// A fault on one line.
    pub fn at(file: impl Into<PathBuf>, line: u32, cause: impl fmt::Display) -> Self {
        Self { file: file.into(), line, cause: cause.to_string() }
    }

    /// A fault of the whole file.
    pub fn whole(file: impl Into<PathBuf>, cause: impl fmt::Display) -> Self {
        Self::at(file, 1, cause)
    }

    /// A file that could not be written, with the system's reason.
    pub fn unwritten(file: impl Into<PathBuf>, why: impl fmt::Display) -> Self {
        Self::whole(file, format!("cannot write it: {why}"))
    }
}

/// A tree of files: a [`Folder`] on disk, an embedded `include_dir::Dir`, a `Zip`, or a [`Memory`].
pub trait Files: Send + Sync {
    /// The bytes of a file, or the system's reason why not.
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>>;

    /// Whether there is such a file, even one that cannot be read.
    fn exists(&self, path: &Path) -> bool {
        !self.open(path).is_err_and(|why| why.kind() == io::ErrorKind::NotFound)
    }

    /// The path by which a file is known to its owner, where that is not the one that it is asked for by.
    fn locate(&self, path: PathBuf) -> PathBuf {
        path
    }

    /// The paths of the files directly in a folder, in order. A tree that cannot tell has none.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The same for the folders in it. A link to a folder is [listed](Self::list) as a file, so that no
    /// search goes round in a loop.
    fn folders(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The folder on disk that they are in, if there is one to watch for hot reload.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// The bytes of a file.
    fn bytes(&self, path: &Path) -> Result<Cow<'static, [u8]>, FileError> {
        self.open(path).map_err(|why| FileError::whole(path, format!("cannot read it: {why}")))
    }

    /// The text of a file, without its byte order mark and with every line ended by `\n`. It is
    /// UTF-8, or UTF-16 if the mark says so.
    fn text(&self, path: &Path) -> Result<String, FileError> {
        decode(path, &self.bytes(path)?)
    }
}

impl<T: Files + ?Sized> Files for Arc<T> {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        (**self).open(path)
    }

    fn exists(&self, path: &Path) -> bool {
        (**self).exists(path)
    }

    fn locate(&self, path: PathBuf) -> PathBuf {
        (**self).locate(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        (**self).list(folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        (**self).folders(folder)
    }

    fn folder(&self) -> Option<&Path> {
        (**self).folder()
    }
}

/// A file or a folder that the player has dropped on the window.
#[derive(Clone)]
pub struct Dropped {
    /// Where it is among `files`.
    pub path: PathBuf,
    /// The whole disk or, in a browser, all that was dropped together.
    pub files: Arc<dyn Files>,
}

impl Dropped {
    /// One that is on disk.
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), files: Arc::new(Folder::default()) }
    }
}

/// The first file that `stem` names with one of `endings` added, in small letters or in capitals.
pub(crate) fn find(files: &dyn Files, stem: &Path, endings: &[&str]) -> Option<PathBuf> {
    let spellings = endings.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]);
    let mut paths = spellings.map(|ending| files.locate(stem.with_added_extension(ending)));
    paths.find(|path| files.exists(path))
}

/// Whether a path has one of these endings, in any letter case.
pub(crate) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The fault when [`find`] finds nothing. It is laid at the first of `endings`.
pub(crate) fn not_found(stem: &Path, endings: &[&str]) -> FileError {
    let cause = format!(
        "cannot read it: there is no such file, nor one that ends in .{}",
        endings[1..].join(", .")
    );
    FileError::whole(stem.with_added_extension(endings[0]), cause)
}

/// As [`Files::text`], for bytes that have been read.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<String, FileError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    let may_be_binary = encoding == encoding_rs::UTF_8 && (malformed || text.contains('\0'));
    if may_be_binary && kind::binary_kind(bytes).is_some() {
        return Err(FileError::wrong_kind(path, bytes, "text"));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(at) => {
            let cause = "this is not UTF-8 text; save the file as UTF-8";
            Err(FileError::at(path, line_of(&text, at), cause))
        }
        None => Ok(text),
    }
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_of(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
}

/// Finds many lines in one text, where [`line_of`] would count from the top for each.
///
/// ```
/// let lines = bb_engine::files::Lines::of("a\nb\n");
/// assert_eq!([0, 1, 2].map(|offset| lines.at(offset)), [1, 1, 2]);
/// ```
#[derive(Clone, Debug)]
pub struct Lines {
    ends: Vec<u32>,
}

impl Lines {
    /// The lines of a text.
    pub fn of(text: &str) -> Self {
        Self { ends: text.match_indices('\n').map(|(at, _)| at as u32).collect() }
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn at(&self, offset: usize) -> u32 {
        1 + self.ends.partition_point(|&end| (end as usize) < offset) as u32
    }
}

/// Files on disk. Relative paths start at this folder, by default the current one.
#[derive(Clone, Debug, Default)]
pub struct Folder(pub PathBuf);

impl Folder {
    fn entries(&self, folder: &Path, are_folders: bool) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(Path::new(".").join(&self.0).join(folder));
        let entries = entries.into_iter().flatten().flatten();
        let wanted = entries.filter(|it| it.file_type().is_ok_and(|it| it.is_dir() == are_folders));
        listing(folder, wanted.map(|entry| entry.file_name()))
    }
}

impl Files for Folder {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.entries(folder, false)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.entries(folder, true)
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }

    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let too_large = || {
            io::Error::other(format!("it is over the limit of {} MiB", limits::FILE_BYTES >> 20))
        };
        let file = std::fs::File::open(self.0.join(path))?;
        if file.metadata()?.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        // A pipe has no length to check beforehand.
        let mut bytes = Vec::new();
        if file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::FILE_BYTES {
            return Err(too_large());
        }
        Ok(bytes.into())
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.join(path).try_exists().unwrap_or(true)
    }
}

fn embedded<'a>(
    root: &'a include_dir::Dir<'static>,
    folder: &Path,
) -> impl Iterator<Item = &'a include_dir::Dir<'static>> + use<'a> {
    let plain = without_dots(folder);
    if plain == root.path() { Some(root) } else { root.get_dir(plain) }.into_iter()
}

impl Files for include_dir::Dir<'static> {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let files = embedded(self, folder).flat_map(Self::files);
        listing(folder, files.filter_map(|file| file.path().file_name()))
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        let dirs = embedded(self, folder).flat_map(Self::dirs);
        listing(folder, dirs.filter_map(|dir| dir.path().file_name()))
    }

    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let path = without_dots(path);
        let mut dir = self;
        while let Some(inner) = dir.dirs().find(|inner| path.starts_with(inner.path())) {
            dir = inner;
        }
        let file = dir.files().find(|file| file.path() == path).ok_or(io::ErrorKind::NotFound)?;
        Ok(file.contents().into())
    }
}

/// Files held in memory, for tests and for what a program makes as it runs.
#[derive(Clone, Debug, Default)]
pub struct Memory(Tree<Vec<u8>>);

impl Memory {
    /// Adds or replaces a file.
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.as_ref(), bytes.into());
        self
    }
}

impl Files for Memory {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.files(folder, folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.folders(folder, folder)
    }

    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.clone().into())
    }
}

fn listing(folder: &Path, names: impl Iterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(names.map(|name| folder.join(name)));
    paths.sort();
    paths
}

/// Resolves `.` and `..` by spelling alone, for trees that have no links.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
