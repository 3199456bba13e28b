//! Zip archives.

use std::borrow::Cow;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::within::below;
use super::{FileError, Files, Tree};
use crate::{limits, names};

/// The files in a zip archive, as if it were a folder. Each is unpacked when it is asked for, and
/// nothing is written to disk.
///
/// ```
/// use bb_engine::files::{Files, Memory, Zip};
///
/// let bytes = Zip::write([("maps/a.txt", "@.D")])?;
/// let zip = Zip::load(&Memory::default().with("mod.zip", bytes), "mod.zip")?;
/// assert_eq!(zip.text("mod.zip/maps/a.txt".as_ref())?, "@.D");
/// assert_eq!(zip.at("").text("maps/a.txt".as_ref())?, "@.D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Zip {
    root: PathBuf,
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each file's number in the archive.
    numbers: Arc<Tree<usize>>,
}

impl Zip {
    /// Reads an archive's list of files, which are then found under its own path.
    ///
    /// Backslashes part folders too, and `__MACOSX` is left out. It is refused if it names a path
    /// outside itself, holds a link, or is over the [limits].
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::read(path.as_ref(), &files.bytes(path.as_ref())?)
    }

    fn read(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let mut archive =
            ZipArchive::new(Cursor::new(Arc::from(bytes))).map_err(|why| match bytes {
                [b'P', b'K', ..] => FileError::whole(path, damaged(&why)),
                _ => FileError::wrong_kind(path, bytes, "a zip"),
            })?;
        let numbers = numbers(&mut archive).map_err(|cause| FileError::whole(path, cause))?;
        Ok(Self { root: path.into(), archive, numbers: Arc::new(numbers) })
    }

    /// Has its files found under another folder, such as `""`.
    pub fn at(self, root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..self }
    }

    /// An archive of files, each with its path in it. The same files give the same bytes.
    pub fn write(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
        for (path, bytes) in files {
            let parts = Vec::from_iter(path.as_ref().iter().map(|part| part.to_string_lossy()));
            zip.start_file(parts.join("/"), options)?;
            zip.write_all(bytes.as_ref())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn inner(&self, path: &Path) -> Option<PathBuf> {
        below(&self.root, path).map(|rest| composed(&rest.to_string_lossy()))
    }
}

/// macOS stores an accent apart from its letter, and people type them as one.
fn composed(name: &str) -> PathBuf {
    String::from_iter(name.nfc()).into()
}

fn damaged(why: &ZipError) -> String {
    format!("this zip is damaged or cut short ({why}); fetch it again")
}

fn numbers(archive: &mut ZipArchive<Cursor<Arc<[u8]>>>) -> Result<Tree<usize>, String> {
    if archive.len() > limits::ARCHIVE_FILES {
        return Err(format!("this zip is over the limit of {} files", limits::ARCHIVE_FILES));
    }
    let (mut numbers, mut unpacked) = (Tree::default(), 0_u64);
    for number in 0..archive.len() {
        let entry = archive.by_index_raw(number).map_err(|why| damaged(&why))?;
        // macOS and Linux write UTF-8, and do not always say so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let refused = |what: &str| Err(format!("{} in this zip {what}", names::quoted(&name)));
        let has_drive = matches!(name.as_bytes(), [_, b':', b'/', ..]);
        if has_drive || name.starts_with('/') || name.split('/').any(|part| part == "..") {
            return refused("is a path outside it, so the zip is refused");
        }
        unpacked = unpacked.saturating_add(entry.size());
        if unpacked > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(format!("this zip unpacks to over the limit of {limit} MiB"));
        } else if name.ends_with('/') || name.split('/').any(|part| part == "__MACOSX") {
            continue;
        } else if name.split('/').count() > limits::NESTING {
            return refused(&format!("is over the limit of {} folders deep", limits::NESTING));
        } else if entry.is_symlink() {
            return refused("is a link, which could lead outside it; zip the file itself");
        } else if entry.encrypted() {
            return refused("has a password; make the zip again without one");
        } else if ![CompressionMethod::Stored, CompressionMethod::Deflated]
            .contains(&entry.compression())
        {
            return refused("is not compressed with Deflate; make the zip again with that method");
        }
        // As when it is unpacked, the later of two files with one name stands.
        numbers.insert(&composed(&name), number);
    }
    Ok(numbers)
}

impl Files for Zip {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let number = self.inner(path).and_then(|inner| self.numbers.get(&inner));
        let mut archive = self.archive.clone();
        let file = archive.by_index(*number.ok_or(io::ErrorKind::NotFound)?)?;
        let (size, mut bytes) = (file.size(), Vec::new());
        // The limit was held to the sizes that the archive states.
        match file.take(size + 1).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == size => Ok(bytes.into()),
            _ => Err(io::Error::other("the zip is damaged; fetch it again")),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        self.inner(path).is_some_and(|inner| self.numbers.get(&inner).is_some())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.inner(folder).map(|inner| self.numbers.files(&inner, folder)).unwrap_or_default()
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.inner(folder).map(|inner| self.numbers.folders(&inner, folder)).unwrap_or_default()
    }
}
