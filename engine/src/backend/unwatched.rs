//! Hot reload where there is none: in a browser, or without the feature.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Hears of no change.
#[derive(Default)]
pub struct Watcher(());

impl Watcher {
    /// Does nothing.
    pub fn add_file(&mut self, _: &Path) {}

    /// Does nothing.
    pub fn add_folder(&mut self, _: &Path) {}

    /// Nothing.
    pub fn changes(&mut self, _: bool) -> BTreeSet<PathBuf> {
        BTreeSet::new()
    }
}
