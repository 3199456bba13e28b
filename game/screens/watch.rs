//! Noticing that an author has saved one of a level's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::assets;
use crate::level::Level;

/// A save can be several writes and a rename, so it is read only after this many seconds of quiet.
const SETTLE: f64 = 0.08;
/// The kinds of file that a level can be made of.
const PARTS: [&str; 5] = ["tsx", "tx", "png", "json", "tmx"];

/// Watches the folders that hold a level's files. An editor that saves by renaming replaces the
/// file itself, so a watch on that would be lost.
pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    sheets: Option<PathBuf>,
    /// The seconds since the last change that has not been reported.
    quiet_for: Option<f64>,
}

impl Watch {
    pub fn new(level: &Level) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (folders, files) = Default::default();
        let watcher = notify::recommended_watcher(sender)?;
        let mut watch = Self { watcher, events, folders, files, sheets: None, quiet_for: None };
        watch.follow(level)?;
        Ok(watch)
    }

    /// Adds the files of a level that has just been read.
    pub fn follow(&mut self, level: &Level) -> notify::Result<()> {
        let parts = level.source.iter().flat_map(|source| &source.map.sources);
        parts.chain([&level.file]).for_each(|file| self.add(file));
        self.sheets =
            assets::sheets_beside(&level.file).and_then(|folder| folder.canonicalize().ok());
        let folders =
            self.files.iter().filter_map(|file| file.parent()).chain(self.sheets.as_deref());
        for folder in folders {
            if self.folders.insert(folder.into()) {
                self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    /// Adds a file, which need not exist, and also what it is a link to.
    pub fn add(&mut self, file: &Path) {
        let in_place = std::path::absolute(file)
            .ok()
            .and_then(|file| Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?)));
        self.files.extend(in_place.into_iter().chain(file.canonicalize()));
    }

    /// Lets `seconds` pass, and returns whether a save has just finished. While the level is `broken`
    /// it is not known which files it needs, so any that could be a part of it counts.
    pub fn saved(&mut self, seconds: f64, broken: bool) -> bool {
        self.quiet_for = self.quiet_for.map(|quiet| quiet + seconds);
        let matters = |path: &PathBuf| {
            let could_be_part = path
                .extension()
                .is_some_and(|ending| PARTS.iter().any(|part| ending.eq_ignore_ascii_case(part)));
            self.files.contains(path)
                || could_be_part && (broken || path.parent() == self.sheets.as_deref())
        };
        let changes = self.events.try_iter().flatten().filter(|event| !event.kind.is_access());
        if changes.filter(|event| event.paths.iter().any(matters)).count() > 0 {
            self.quiet_for = Some(0.0);
        }
        self.quiet_for.take_if(|quiet| *quiet >= SETTLE).is_some()
    }
}
