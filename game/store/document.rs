//! One versioned file: read for all that is sound in it, and replaced whole under a lock.

use std::io;
use std::path::{Path, PathBuf};

use bb_engine::files::{Files, Memory};
use bb_engine::names;
use serde::Serialize;

use super::entries::{self, Entry, Faults};
use super::medium::{self, Lock};

/// A notice names at most this many faults.
const MOST_NAMED: usize = 100;
/// The most copies of damaged files that are looked through for a free name.
const MOST_COPIES: u32 = 10_000;

/// What a file holds.
pub trait Document: Clone + Default + PartialEq + Serialize {
    /// The file's name without its ending, which is also what the player calls it.
    const NAME: &str;
    /// The version of the format that is written.
    const VERSION: u32;

    /// All that is sound among a file's entries. Each that is not adds a fault.
    fn of_entries(entries: &[Entry], faults: &mut Faults) -> Self;

    /// What to write, now that the file holds `theirs`. This was `before` when last saved or read.
    fn merged(&self, before: &Self, theirs: Self) -> Self;
}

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
    fn of(bytes: Vec<u8>) -> Result<Self, Trouble> {
        let (mut faults, name) = (Faults::new(), Path::new(D::NAME));
        let text = Memory::default().with(name, &*bytes).text(name).unwrap_or_else(|fault| {
            faults.push((fault.line, fault.cause));
            String::from_utf8_lossy(&bytes).into()
        });
        if text.trim().is_empty() {
            faults.push((1, "the file is empty".into()));
        }
        let mut entries = entries::read(&text, &mut faults);
        let is_version = |it: &mut Entry| matches!(&*it.path, [key] if names::same(key, "version"));
        for entry in entries.extract_if(.., is_version) {
            match entry.number(&entry.value, 0..=u32::MAX) {
                Ok(version) if version > D::VERSION => return Err(Trouble::Newer(version)),
                Ok(_) => {}
                Err(cause) => faults.push((entry.line, cause)),
            }
        }
        let document = D::of_entries(&entries, &mut faults);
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

/// A document's file.
pub struct Kept<D> {
    folder: PathBuf,
    saved: D,
    /// Whether the last save failed. The player has been told, and is not told again while it lasts.
    failing: bool,
}

impl<D: Document> Kept<D> {
    pub fn open(folder: &Path, notices: &mut Vec<String>) -> Self {
        let mut kept = Self { folder: folder.into(), saved: D::default(), failing: false };
        // A file is only ever replaced whole, so it takes no lock to read one.
        match kept.read() {
            Ok(None) => {}
            Ok(Some(found)) => {
                kept.saved = found.document.clone();
                let is_sound = found.faults.is_empty();
                if !is_sound && kept.write(&found.document, notices).is_err() {
                    notices.push(found.notice("The file is left as it is."));
                }
            }
            Err(trouble) => notices.push(kept.notice(trouble)),
        }
        kept
    }

    /// The document as it was when last saved or read.
    pub fn saved(&self) -> &D {
        &self.saved
    }

    pub fn is_failing(&self) -> bool {
        self.failing
    }

    /// Returns what was written, if anything was.
    pub fn save(&mut self, document: &D, notices: &mut Vec<String>) -> Option<D> {
        if *document == self.saved {
            self.failing = false;
            return None;
        }
        match self.write(document, notices) {
            Ok(written) => {
                (self.saved, self.failing) = (document.clone(), false);
                Some(written)
            }
            Err(trouble) => {
                if !std::mem::replace(&mut self.failing, true) {
                    notices.push(self.notice(trouble));
                }
                None
            }
        }
    }

    fn file(&self) -> PathBuf {
        self.folder.join(format!("{}.toml", D::NAME))
    }

    fn read(&self) -> Result<Option<Found<D>>, Trouble> {
        match medium::files().open(&self.file()) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => Found::of(bytes?.into()).map(Some),
        }
    }

    fn write(&self, document: &D, notices: &mut Vec<String>) -> Result<D, Trouble> {
        // Play must not stall again and again for a lock that has been waited for once.
        let lock = Lock::take(&self.folder, D::NAME, !self.failing)?;
        let (merged, told) = match self.read()? {
            None => (document.clone(), None),
            Some(found) if found.faults.is_empty() => {
                (document.merged(&self.saved, found.document), None)
            }
            Some(found) => {
                let copy = self.set_aside(&found.bytes, &lock)?;
                let done = format!("The file as it was has been set aside as {}", copy.display());
                let told = found.notice(&done);
                // What the damage has taken from the file is still here, and is written again.
                let mended = found.document.merged(&D::default(), self.saved.clone());
                (document.merged(&self.saved, mended), Some(told))
            }
        };
        let body = toml::to_string(&merged).map_err(io::Error::other)?;
        lock.replace(&self.file(), format!("version = {}\n\n{body}", D::VERSION).as_bytes())?;
        notices.extend(told);
        Ok(merged)
    }

    /// Keeps a copy of a damaged file, unless an earlier try has.
    fn set_aside(&self, bytes: &[u8], lock: &Lock) -> io::Result<PathBuf> {
        for number in 1..=MOST_COPIES {
            let copy = self.folder.join(format!("{}.damaged-{number}.toml", D::NAME));
            match medium::files().open(&copy) {
                Ok(held) if *held == *bytes => return Ok(copy),
                Err(why) if why.kind() == io::ErrorKind::NotFound => {
                    return lock.replace(&copy, bytes).map(|()| copy);
                }
                _ => {}
            }
        }
        Err(io::Error::other("it is damaged, and there is no name left for a copy of it"))
    }

    fn notice(&self, trouble: Trouble) -> String {
        let cause = match trouble {
            Trouble::Newer(version) => {
                format!("it is from a newer game (format {version}), and is left untouched")
            }
            Trouble::Disk(why) => why.to_string(),
        };
        format!("Your {} cannot be saved in {}: {cause}", D::NAME, self.file().display())
    }
}
