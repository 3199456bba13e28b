//! One versioned file: read with care, and replaced whole under a lock.

use std::io;
use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files, line_of};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::medium::{self, Lock};

/// What a file holds.
pub trait Document: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The file's name without its ending, which is also what the player calls it.
    const NAME: &str;
    /// The version of the format that is written.
    const VERSION: u32;

    /// What to write, now that the file holds `theirs`. This was `before` when last saved or read.
    fn merged(&self, before: &Self, theirs: Self) -> Self;

    /// Checks what the types alone do not, and gives the key at fault with the cause.
    fn check(&self) -> Result<(), (&'static str, String)> {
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
            Err(Fault::Damaged(_)) => {
                kept.lock().and_then(|lock| kept.read_or_set_aside(&lock, notices))
            }
            other => other,
        };
        match read {
            Ok(document) => kept.saved = document.unwrap_or_default(),
            Err(fault) => kept.tell(fault, notices),
        }
        // It is told again when it first costs the player something.
        Self { told: None, ..kept }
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
        match medium::files().open(&file) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => drop(other?),
        }
        let text = medium::files().text(&file).map_err(Fault::Damaged)?;
        let damaged = |why: toml::de::Error| {
            let line = line_of(&text, why.span().map_or(0, |span| span.start));
            Fault::Damaged(FileError::at(&file, line, why.message()))
        };
        let Head { version } = toml::from_str(&text).map_err(damaged)?;
        if version > D::VERSION {
            return Err(Fault::Newer(version));
        }
        let document: D = toml::from_str(&text).map_err(damaged)?;
        document.check().map_err(|(key, cause)| {
            let table = toml::de::DeTable::parse(&text).ok();
            let place = table.and_then(|table| Some(table.get_ref().get(key)?.span().start));
            Fault::Damaged(FileError::at(&file, line_of(&text, place.unwrap_or(0)), cause))
        })?;
        Ok(Some(document))
    }

    fn read_or_set_aside(
        &self,
        lock: &Lock,
        notices: &mut Vec<String>,
    ) -> Result<Option<D>, Fault> {
        let fault = match self.read() {
            Err(Fault::Damaged(fault)) => fault,
            other => return other,
        };
        let names = (1..).map(|number: u64| format!("{}.damaged-{number}.toml", D::NAME));
        let aside = names.map(|name| self.folder.join(name)).find(|file| lock.is_free(file));
        let aside = aside.expect("the numbers do not run out");
        lock.rename(&self.file(), &aside)?;
        notices.push(format!(
            "Your {} file is damaged (line {}: {}). It has been set aside as {}",
            D::NAME,
            fault.line,
            fault.cause,
            aside.display()
        ));
        Ok(None)
    }

    fn lock(&self) -> Result<Lock, Fault> {
        Ok(Lock::take(&self.folder, D::NAME)?)
    }

    fn write(&self, document: &D, notices: &mut Vec<String>) -> Result<D, Fault> {
        let lock = self.lock()?;
        let merged = match self.read_or_set_aside(&lock, notices)? {
            Some(theirs) => document.merged(&self.saved, theirs),
            None => document.clone(),
        };
        let body = toml::to_string(&merged).map_err(io::Error::other)?;
        lock.replace(&self.file(), &format!("version = {}\n\n{body}", D::VERSION))?;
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
