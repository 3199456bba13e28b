//! One versioned file: read with care, and replaced whole under a lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bb_engine::files::{FileError, Files, Folder, line_of};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Another copy holds the lock for one write. One that has been suspended is waited for this long.
const LOCK_TRIES: u32 = 1500;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

/// What a file holds.
pub trait Document: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The file's name without its ending, which is also what the player calls it.
    const NAME: &str;
    /// The version of the format that is written.
    const VERSION: u32;

    /// What to write, now that the file holds `theirs`. This was `before` when last saved or read.
    fn merged(&self, before: &Self, theirs: Self) -> Self;

    /// Checks what the types alone do not.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Deserialize)]
struct Head {
    version: u32,
}

enum Fault {
    Damaged(FileError),
    Newer(u32),
    Disk(io::Error),
}

impl From<io::Error> for Fault {
    fn from(why: io::Error) -> Self {
        Self::Disk(why)
    }
}

/// A document's file.
pub struct Kept<D> {
    folder: PathBuf,
    saved: D,
    /// The trouble that the player was told of, which is not told again while it lasts.
    told: Option<String>,
}

impl<D: Document> Kept<D> {
    pub fn open(folder: &Path, notices: &mut Vec<String>) -> Self {
        let mut kept = Self { folder: folder.into(), saved: D::default(), told: None };
        // A file is only ever replaced whole, so it takes no lock to read one.
        let read = match kept.read() {
            Err(Fault::Damaged(_)) => kept.lock().and_then(|_lock| kept.read_or_set_aside(notices)),
            other => other,
        };
        match read {
            Ok(document) => kept.saved = document.unwrap_or_default(),
            Err(fault) => kept.tell(fault, notices),
        }
        kept
    }

    /// The document as it was when last saved or read.
    pub fn saved(&self) -> &D {
        &self.saved
    }

    /// Returns what was written, if anything was.
    pub fn save(&mut self, document: &D, notices: &mut Vec<String>) -> Option<D> {
        if *document == self.saved {
            return None;
        }
        let written =
            self.write(document, notices).map_err(|fault| self.tell(fault, notices)).ok()?;
        (self.saved, self.told) = (document.clone(), None);
        Some(written)
    }

    fn file(&self) -> PathBuf {
        self.folder.join(format!("{}.toml", D::NAME))
    }

    fn read(&self) -> Result<Option<D>, Fault> {
        let file = self.file();
        // A file that cannot be opened may be sound, and must not be taken for a damaged one.
        match Folder::default().open(&file) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => drop(other?),
        }
        let text = Folder::default().text(&file).map_err(Fault::Damaged)?;
        let damaged = |why: toml::de::Error| {
            let line = line_of(&text, why.span().map_or(0, |span| span.start));
            Fault::Damaged(FileError::at(&file, line, why.message()))
        };
        let Head { version } = toml::from_str(&text).map_err(damaged)?;
        if version > D::VERSION {
            return Err(Fault::Newer(version));
        }
        let document: D = toml::from_str(&text).map_err(damaged)?;
        document.check().map_err(|cause| Fault::Damaged(FileError::whole(&file, cause)))?;
        Ok(Some(document))
    }

    fn read_or_set_aside(&self, notices: &mut Vec<String>) -> Result<Option<D>, Fault> {
        let fault = match self.read() {
            Err(Fault::Damaged(fault)) => fault,
            other => return other,
        };
        let names = (1..).map(|number: u64| format!("{}.damaged-{number}.toml", D::NAME));
        let aside = names.map(|name| self.folder.join(name)).find(|file| !file.exists());
        let aside = aside.expect("the numbers do not run out");
        fs::rename(self.file(), &aside)?;
        notices.push(format!(
            "Your {} file is damaged (line {}: {}). It has been set aside as {}",
            D::NAME,
            fault.line,
            fault.cause,
            aside.display()
        ));
        Ok(None)
    }

    /// The lock ends with the file's handle, or with the process.
    fn lock(&self) -> Result<File, Fault> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join(format!(".{}.lock", D::NAME)))?;
        for _ in 0..LOCK_TRIES {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(why)) => return Err(why.into()),
            }
        }
        Err(io::Error::other("another copy of the game has it locked").into())
    }

    fn write(&self, document: &D, notices: &mut Vec<String>) -> Result<D, Fault> {
        let _lock = self.lock()?;
        let merged = match self.read_or_set_aside(notices)? {
            Some(theirs) => document.merged(&self.saved, theirs),
            None => document.clone(),
        };
        let body = toml::to_string(&merged).map_err(io::Error::other)?;
        // The lock lets the draft have one name, so a copy that is killed leaves no more than one.
        let name = format!(".{}.new", D::NAME);
        let _ = fs::remove_file(self.folder.join(&name));
        let mut draft =
            tempfile::Builder::new().prefix(&name).rand_bytes(0).tempfile_in(&self.folder)?;
        let text = format!("version = {}\n\n{body}", D::VERSION);
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(self.file()).map_err(io::Error::from)?;
        Ok(merged)
    }

    fn tell(&mut self, fault: Fault, notices: &mut Vec<String>) {
        let cause = match fault {
            Fault::Newer(version) => {
                format!("it is from a newer game (format {version}), and is left untouched")
            }
            Fault::Damaged(fault) => fault.cause,
            Fault::Disk(why) => why.to_string(),
        };
        let notice =
            format!("Your {} cannot be saved in {}: {cause}", D::NAME, self.file().display());
        if self.told.replace(notice.clone()).as_ref() != Some(&notice) {
            notices.push(notice);
        }
    }
}
