//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use xxhash_rust::xxh64::xxh64;

use super::{FileError, without_dots};

/// A chain of more links than this is taken for a loop.
const MOST_LINKS: usize = 40;

/// Writes a file as [`Destination::write`] does.
pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_bytes(path.as_ref(), bytes.as_ref())
}

fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = Destination::of(path).and_then(|to| to.write(bytes));
    written.map_err(|why| FileError::unwritten(path, why))
}

/// Where a path leads when it is written to, through all its links. Nothing need be there yet.
///
/// ```
/// use bb_engine::files::Destination;
///
/// let folder = tempfile::tempdir()?;
/// let scores = Destination::of(folder.path().join("saves/scores.txt"))?;
/// scores.write("12".as_bytes())?;
/// assert!(scores.is(&folder.path().join("saves/../saves/scores.txt")));
/// assert!(scores.write_new("0".as_bytes()).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Destination {
    /// Absolute, and free of links.
    folder: PathBuf,
    path: PathBuf,
}

impl Destination {
    /// Follows the path. It makes nothing.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut path = path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let names_folder = path.to_string_lossy().ends_with(path::is_separator);
            let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_folder)
            else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            // A folder that is yet to be made is no link, so a `..` after it goes by spelling.
            let folder = folder.components().fold(PathBuf::new(), |so_far, part| {
                let next = so_far.join(part);
                next.canonicalize().unwrap_or_else(|_| without_dots(&next))
            });
            let found = Self { path: folder.join(name), folder };
            match fs::read_link(&found.path) {
                Ok(target) if !found.is_descriptor() => path = found.folder.join(target),
                _ => return Ok(found),
            }
        }
        Err(io::Error::other("its links go round in a loop"))
    }

    /// The path that it was found to lead to.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe, a device or a name such as `/dev/stdout`. Those are added to, never replaced.
    pub fn is_stream(&self) -> bool {
        self.is_descriptor() || self.path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
    }

    /// Whether it names a file that the process was handed open.
    fn is_descriptor(&self) -> bool {
        self.folder == Path::new("/dev/fd")
            || self.folder.starts_with("/proc") && self.folder.ends_with("fd")
    }

    /// Whether `other` is this file, or would be, by any spelling or kind of link. No pipe or device is.
    pub fn is(&self, other: &Path) -> bool {
        let Ok(other) = Self::of(other) else { return false };
        // Only plain files are opened, since to open a pipe is to wait for its other end.
        let are_plain = self.path.is_file() && other.path.is_file();
        !self.is_stream() && self.path == other.path
            || are_plain && same_file::is_same_file(&self.path, &other.path).unwrap_or(false)
    }

    /// Fails where a write is sure to, so that no work is done in vain. It leaves nothing behind.
    pub fn check(&self) -> io::Result<()> {
        if self.is_stream() { Ok(()) } else { self.old().and_then(|_| self.scratch()).map(drop) }
    }

    /// A file with no name on the same disk, in which to gather what is too large for memory.
    pub fn scratch(&self) -> io::Result<File> {
        match self.folder.ancestors().find(|folder| folder.exists()) {
            Some(folder) if !self.is_stream() => tempfile::tempfile_in(folder),
            _ => tempfile::tempfile(),
        }
    }

    /// Leaves the old file or the new one, whole, however the write fails or is cut short.
    ///
    /// Missing folders are made. A link stays a link, and a file keeps its permissions. One that is
    /// read-only is refused.
    pub fn write(&self, mut content: impl Read) -> io::Result<()> {
        if self.is_stream() {
            let mut stream = self.stream()?;
            io::copy(&mut content, &mut stream)?;
            return stream.flush();
        }
        Ok(self.draft(content)?.persist(&self.path).map(drop)?)
    }

    /// As [`Self::write`], but it fails if anything is there.
    pub fn write_new(&self, content: impl Read) -> io::Result<()> {
        Ok(self.draft(content)?.persist_noclobber(&self.path).map(drop)?)
    }

    /// Removes what writers of this file left beside it when they were killed. None may be at work.
    pub fn remove_drafts(&self) {
        let prefix = self.draft_prefix();
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                _ = fs::remove_file(entry.path());
            }
        }
    }

    fn stream(&self) -> io::Result<Box<dyn Write>> {
        // To open these again would lose their place in a file, and a socket cannot be opened at all.
        Ok(match self.path.file_name().and_then(|name| name.to_str()) {
            Some("1") if self.is_descriptor() => Box::new(io::stdout()),
            Some("2") if self.is_descriptor() => Box::new(io::stderr()),
            _ => Box::new(File::options().append(true).open(&self.path)?),
        })
    }

    /// The file that is there, if one is. A rename would not ask whether it may be written.
    fn old(&self) -> io::Result<Option<fs::Metadata>> {
        match self.path.metadata() {
            Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(old) if !self.is_stream() => {
                File::options().append(true).open(&self.path).map(|_| Some(old))
            }
            other => other.map(Some),
        }
    }

    /// The new file, safely on the disk under another name.
    fn draft(&self, mut content: impl Read) -> io::Result<tempfile::NamedTempFile> {
        let old = self.old()?;
        fs::create_dir_all(&self.folder)?;
        // A temporary file's own permissions would keep a new file from other users.
        let mut draft = tempfile::Builder::new()
            .prefix(&self.draft_prefix())
            .make_in(&self.folder, |path| File::create_new(path))?;
        let file = draft.as_file_mut();
        // Only some users may give a file away, and only some disks have permissions.
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&file, None, Some(old.gid()));
                _ = fchown(&file, Some(old.uid()), None);
            }
            _ = file.set_permissions(old.permissions());
        }
        io::copy(&mut content, file)?;
        file.sync_all()?;
        Ok(draft)
    }

    /// The name itself may be too long to add to.
    fn draft_prefix(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        format!(".draft-{:016x}-", xxh64(name.as_encoded_bytes(), 0))
    }
}
