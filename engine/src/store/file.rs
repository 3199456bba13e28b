//! One versioned file: read for all that is sound in it, and replaced whole under a lock.

use std::io;
use std::path::{Path, PathBuf};

use super::{Document, Faults, Newer};
use crate::backend::storage::{self, Lock};
use crate::files::{Files, Memory};

/// A notice names at most this many faults.
const MOST_NAMED: usize = 100;
/// The most copies of damaged files that are looked through for a free name.
const MOST_COPIES: u32 = 10_000;

enum Trouble {
    Newer(u32),
    Disk(io::Error),
}

impl From<io::Error> for Trouble {
    fn from(why: io::Error) -> Self {
        Self::Disk(why)
    }
}

/// A file as it was read.
struct Found<D> {
    bytes: Vec<u8>,
    document: D,
    faults: Faults,
}

impl<D: Document> Found<D> {
    fn of(bytes: Vec<u8>, usual: &D) -> Result<Self, Trouble> {
        let (mut faults, name) = (Faults::new(), Path::new(D::NAME));
        let text = Memory::default().with(name, &*bytes).text(name).unwrap_or_else(|fault| {
            faults.push((fault.line, fault.cause));
            String::from_utf8_lossy(&bytes).into()
        });
        if text.trim().is_empty() {
            faults.push((1, "the file is empty".into()));
        }
        let document = usual.read(&text, &mut faults).map_err(|Newer(it)| Trouble::Newer(it))?;
        faults.sort_by_key(|fault| fault.0);
        Ok(Self { bytes, document, faults })
    }

    /// What to tell the player of its faults, a line each, and then what has been `done` about them.
    fn notice(&self, done: &str) -> String {
        let named = self.faults.iter().take(MOST_NAMED);
        let lines: String = named.map(|(line, cause)| format!("line {line}: {cause}\n")).collect();
        let more = match self.faults.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!("and {more} more\n"),
        };
        let name = D::NAME;
        format!("Your {name} file is damaged. All is kept but this:\n{lines}{more}{done}")
    }
}

/// A document, and its file.
pub(crate) struct Kept<D> {
    pub document: D,
    pub notices: Vec<String>,
    folder: Option<PathBuf>,
    usual: D,
    /// The document as it was when last saved or read.
    saved: D,
    /// Whether it may differ from that.
    lent: bool,
    /// Whether the last save failed. The player has been told, and is not told again while it lasts.
    failing: bool,
    /// Whether the file could not be read at the start, so that play has gone on without it.
    is_unseen: bool,
}

impl<D: Document> Kept<D> {
    /// Reads what is there, and writes only to mend a damaged file.
    pub(crate) fn open(folder: Option<PathBuf>, usual: D) -> Self {
        let (document, saved, notices) = (usual.clone(), usual.clone(), Vec::new());
        let mut kept = Self {
            document,
            notices,
            folder,
            usual,
            saved,
            lent: false,
            failing: false,
            is_unseen: false,
        };
        let Some(folder) = kept.folder.clone() else { return kept };
        // A file is only ever replaced whole, so it takes no lock to read one.
        match kept.read(&folder) {
            Ok(None) => {}
            Ok(Some(found)) => {
                (kept.document, kept.saved) = (found.document.clone(), found.document.clone());
                if !found.faults.is_empty() && kept.write(&folder).is_err() {
                    kept.notices.push(found.notice("The file is left as it is."));
                }
            }
            Err(trouble) => {
                kept.notices.push(Self::notice(&folder, trouble));
                kept.is_unseen = true;
            }
        }
        kept
    }

    pub(crate) fn lend(&mut self) -> &mut D {
        self.lent = true;
        &mut self.document
    }

    /// After a failure it does nothing, unless it `retries`.
    pub(crate) fn save(&mut self, retries: bool) {
        let is_due = if self.failing { retries } else { self.lent };
        let Some(folder) = self.folder.as_ref().filter(|_| is_due).cloned() else { return };
        self.lent = false;
        if self.document == self.saved {
            self.failing = false;
            return;
        }
        match self.write(&folder) {
            Ok(merged) => {
                // Another copy's settings stay on disk, but must not change this one's window or keys.
                if !D::IS_CONFIG {
                    self.document = merged;
                }
                (self.saved, self.failing) = (self.document.clone(), false);
            }
            Err(_) if self.failing => {}
            Err(trouble) => {
                self.failing = true;
                self.notices.push(Self::notice(&folder, trouble));
            }
        }
    }

    fn file(folder: &Path) -> PathBuf {
        folder.join(format!("{}.{}", D::NAME, D::ENDING))
    }

    fn read(&self, folder: &Path) -> Result<Option<Found<D>>, Trouble> {
        match storage::files().open(&Self::file(folder)) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => Found::of(bytes?.into(), &self.usual).map(Some),
        }
    }

    fn write(&mut self, folder: &Path) -> Result<D, Trouble> {
        // Play must not stall again and again for a lock that has been waited for once.
        let lock = Lock::take(folder, D::NAME, !self.failing)?;
        let (merged, told) = match self.read(folder)? {
            None => (self.document.clone(), None),
            Some(found) if found.faults.is_empty() => {
                let merged = self.document.merged(&self.saved, found.document.clone());
                let is_lost = self.is_unseen && merged == self.document && merged != found.document;
                let copy =
                    is_lost.then(|| Self::set_aside(folder, &found.bytes, &lock)).transpose()?;
                let told = |copy: PathBuf| {
                    format!("Your earlier {} has been set aside as {}", D::NAME, copy.display())
                };
                (merged, copy.map(told))
            }
            Some(found) => {
                let copy = Self::set_aside(folder, &found.bytes, &lock)?;
                let done = format!("The file as it was has been set aside as {}", copy.display());
                // What the damage has taken from the file is still here, and is written again.
                let mended = found.document.merged(&self.usual, self.saved.clone());
                (self.document.merged(&self.saved, mended), Some(found.notice(&done)))
            }
        };
        lock.replace(&Self::file(folder), merged.write().map_err(io::Error::other)?.as_bytes())?;
        self.notices.extend(told);
        self.is_unseen = false;
        Ok(merged)
    }

    /// Keeps a copy of a damaged file, unless an earlier try has.
    fn set_aside(folder: &Path, bytes: &[u8], lock: &Lock) -> io::Result<PathBuf> {
        for number in 1..=MOST_COPIES {
            let copy = folder.join(format!("{}.damaged-{number}.{}", D::NAME, D::ENDING));
            match storage::files().open(&copy) {
                Ok(held) if *held == *bytes => return Ok(copy),
                Err(why) if why.kind() == io::ErrorKind::NotFound => {
                    return lock.replace(&copy, bytes).map(|()| copy);
                }
                _ => {}
            }
        }
        Err(io::Error::other("it is damaged, and there is no name left for a copy of it"))
    }

    fn notice(folder: &Path, trouble: Trouble) -> String {
        let cause = match trouble {
            Trouble::Newer(version) => {
                format!("it is from a newer game (format {version}), and is left untouched")
            }
            Trouble::Disk(why) => why.to_string(),
        };
        format!("Your {} cannot be saved in {}: {cause}", D::NAME, Self::file(folder).display())
    }
}
