//! Noticing that an author has saved one of a level's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use bb_engine::sheets::PICTURE_ENDINGS;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::assets;
use crate::level::Level;

/// A save can be several writes and a rename, so it is read only after this many seconds of quiet.
const SETTLE: f64 = 0.08;
/// The seconds between two looks for folders that have appeared.
const LOOK_EVERY: f64 = 0.1;
/// The kinds of file that a level can be made of, besides pictures.
const PARTS: [&str; 9] = ["tsx", "tx", "toml", "json", "tmx", "tsj", "tj", "tmj", "ldtkl"];

/// Watches the folders that hold a level's files. An editor that saves by renaming replaces the
/// file itself, so a watch on that would be lost.
pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    level: PathBuf,
    /// The folders that are being watched. One that is missing is looked for until it is there.
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    sheets: Option<PathBuf>,
    /// The seconds since the last change that has not been reported.
    quiet_for: Option<f64>,
    /// The seconds since it last looked for new folders.
    looked: f64,
}

impl Watch {
    pub fn new(level: &Level) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (folders, files) = Default::default();
        let watcher = notify::recommended_watcher(sender)?;
        let mut watch = Self {
            watcher,
            events,
            level: level.file.clone(),
            folders,
            files,
            sheets: None,
            quiet_for: None,
            looked: 0.0,
        };
        watch.follow(level)?;
        Ok(watch)
    }

    /// Adds the files of a level that has just been read.
    pub fn follow(&mut self, level: &Level) -> notify::Result<()> {
        let parts = level.source.iter().flat_map(|source| &source.map.sources);
        parts.chain([&level.file]).for_each(|file| self.add(file));
        self.look_for_folders().map(drop)
    }

    /// Watches each folder that is needed and has appeared, and returns whether there was one.
    fn look_for_folders(&mut self) -> notify::Result<bool> {
        self.looked = 0.0;
        self.sheets =
            assets::sheets_beside(&self.level).and_then(|folder| folder.canonicalize().ok());
        let needed =
            self.files.iter().filter_map(|file| file.parent()).chain(self.sheets.as_deref());
        let before = self.folders.len();
        for folder in needed {
            if !self.folders.contains(folder) && folder.is_dir() {
                self.folders.insert(folder.into());
                self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(self.folders.len() > before)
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
        self.looked += seconds;
        let mut changed = false;
        for event in self.events.try_iter().flatten().filter(|event| !event.kind.is_access()) {
            let takes_away =
                matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
            for path in &event.paths {
                if takes_away && self.folders.remove(path) {
                    // The system has dropped the watch itself, unless the folder was only moved.
                    _ = self.watcher.unwatch(path);
                    changed = true;
                }
                let could_be_part = path.extension().is_some_and(|ending| {
                    PARTS
                        .iter()
                        .chain(&PICTURE_ENDINGS)
                        .any(|part| ending.eq_ignore_ascii_case(part))
                });
                changed |= self.files.contains(path)
                    || could_be_part && (broken || path.parent() == self.sheets.as_deref());
            }
        }
        // A folder that cannot be watched is new all the same.
        changed |= self.looked >= LOOK_EVERY && self.look_for_folders().unwrap_or(true);
        if changed {
            self.quiet_for = Some(0.0);
        }
        self.quiet_for.take_if(|quiet| *quiet >= SETTLE).is_some()
    }
}
