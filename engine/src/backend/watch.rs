//! Hearing that files have been saved, for hot reload.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify_debouncer_full::notify::event::ModifyKind;
use notify_debouncer_full::notify::{
    self, Config, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode,
};
use notify_debouncer_full::{DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::report;

/// A save can be several writes and a rename, so it is told only after this long.
const SETTLE: Duration = Duration::from_millis(80);
/// The time between two looks for folders that have appeared, and at files on a network's disk.
const LOOK_EVERY: Duration = Duration::from_millis(100);
const POLL_EVERY: Duration = Duration::from_millis(500);

/// Watches files and folders, which need not exist yet.
///
/// An editor that saves by renaming replaces the file itself, so it is the file's folder that is
/// watched. One that is removed and made again is watched again. On a disk whose changes the system
/// does not hear of, such as NFS or WSL's Windows drives, the files are polled.
pub struct Watcher {
    system: Option<Debouncer<RecommendedWatcher, NoCache>>,
    polling: Option<Debouncer<PollWatcher, NoCache>>,
    sender: mpsc::Sender<DebounceEventResult>,
    events: Receiver<DebounceEventResult>,
    files: BTreeSet<PathBuf>,
    trees: BTreeSet<PathBuf>,
    /// The folders that are being watched, each with whether its subfolders are.
    watched: BTreeMap<PathBuf, bool>,
    looked: Instant,
}

impl Default for Watcher {
    fn default() -> Self {
        let mut watcher = Self::polling();
        // With no more of the system's watches to be had, polling still works.
        watcher.system = watcher.start(Config::default()).ok();
        watcher
    }
}

impl Watcher {
    /// One that polls on every disk.
    pub fn polling() -> Self {
        let ((sender, events), (files, trees, watched)) = (mpsc::channel(), Default::default());
        let looked = Instant::now();
        Self { system: None, polling: None, sender, events, files, trees, watched, looked }
    }

    fn start<W: notify::Watcher>(&self, config: Config) -> notify::Result<Debouncer<W, NoCache>> {
        let config = notify_debouncer_full::Config::default()
            .with_timeout(SETTLE)
            .with_notify_config(config);
        new_debouncer_opt(config, self.sender.clone(), NoCache)
    }

    /// Adds a file, and also what it is a link to.
    pub fn add_file(&mut self, file: &Path) {
        self.files.extend(in_place(file).into_iter().chain(file.canonicalize()));
        self.look_for_folders();
    }

    /// Adds all that is in a folder, at any depth.
    pub fn add_folder(&mut self, folder: &Path) {
        self.trees.extend(folder.canonicalize().ok().or_else(|| in_place(folder)));
        self.look_for_folders();
    }

    /// The paths that have been saved, made or removed since the last call. Call it in each frame.
    ///
    /// With `neighbours`, any other file in the folder of one that is watched counts too.
    pub fn changes(&mut self, neighbours: bool) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::new();
        let events = Vec::from_iter(self.events.try_iter().flatten().flatten());
        for event in events.iter().filter(|event| !event.kind.is_access()) {
            let takes_away =
                matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
            for path in &event.paths {
                let is_gone = takes_away && self.watched.remove(path).is_some();
                if is_gone {
                    // The system has dropped the watch itself, unless the folder was only moved.
                    _ = self.system.as_mut().map(|watcher| watcher.unwatch(path));
                    _ = self.polling.as_mut().map(|watcher| watcher.unwatch(path));
                }
                let is_wanted = neighbours
                    || self.files.contains(path)
                    || self.trees.iter().any(|it| path.starts_with(it));
                changed.extend((is_gone || is_wanted || event.need_rescan()).then(|| path.clone()));
            }
        }
        if self.looked.elapsed() >= LOOK_EVERY {
            changed.extend(self.look_for_folders());
        }
        changed
    }

    /// Watches each folder that is needed and has appeared, and returns those.
    fn look_for_folders(&mut self) -> Vec<PathBuf> {
        self.looked = Instant::now();
        let parents = self.files.iter().filter_map(|file| Some((file.parent()?.to_owned(), false)));
        let mut new =
            BTreeMap::from_iter(parents.chain(self.trees.iter().map(|it| (it.clone(), true))));
        new.retain(|folder, deep| self.watched.get(folder) < Some(deep) && folder.is_dir());
        for (folder, &deep) in &new {
            self.watched.insert(folder.clone(), deep);
            if let Err(why) = self.watch(folder, deep) {
                report(format_args!(
                    "{}: it will not be reloaded when it is saved: {why}",
                    folder.display()
                ));
            }
        }
        new.into_keys().collect()
    }

    fn watch(&mut self, folder: &Path, deep: bool) -> notify::Result<()> {
        let mode = if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let system = self.system.as_mut().filter(|_| !is_remote(folder));
        if system.is_some_and(|system| system.watch(folder, mode).is_ok()) {
            return Ok(());
        }
        // Such a disk may keep its times in whole seconds.
        let config = Config::default().with_poll_interval(POLL_EVERY).with_compare_contents(true);
        let polling = self.polling.take().map_or_else(|| self.start(config), Ok)?;
        self.polling.insert(polling).watch(folder, mode)
    }
}

/// A path with its folder free of links, as the system will report it.
fn in_place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let there =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(there)
}

/// Whether a folder is on NFS, SMB, FUSE, or a share of WSL's or VirtualBox's.
#[cfg(target_os = "linux")]
fn is_remote(folder: &Path) -> bool {
    const KINDS: [u32; 7] =
        [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42, 0x6573_5546, 0x0102_1997, 0x786f_4256];
    rustix::fs::statfs(folder).is_ok_and(|disk| KINDS.contains(&(disk.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
fn is_remote(_: &Path) -> bool {
    false
}
