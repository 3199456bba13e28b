//! The faults of a level, gathered so that its author hears of all at once.

use bb_engine::files::FileError;

/// Faults in the order in which they were found, each once.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    list: Vec<FileError>,
    spoil_play: bool,
}

impl Faults {
    /// No more than this many are listed. A file with more is seldom a level at all.
    pub const MOST: usize = 200;

    /// Adds one.
    pub fn add(&mut self, fault: FileError) {
        self.spoil_play = true;
        self.add_harmless(fault);
    }

    /// Adds one that leaves the level playing as its author meant, such as a misspelt theme.
    pub fn add_harmless(&mut self, fault: FileError) {
        if !self.is_full() && !self.list.contains(&fault) {
            self.list.push(fault);
        }
    }

    /// Adds the error, if it is one.
    pub fn note<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Whether any more would be left out, so that there is no use in looking for them.
    pub fn is_full(&self) -> bool {
        self.list.len() > Self::MOST
    }

    /// Whether any may have changed how the level plays.
    pub fn spoil_play(&self) -> bool {
        self.spoil_play
    }
}

/// Yields one more than [`Faults::MOST`] if some were left out.
impl IntoIterator for Faults {
    type Item = FileError;
    type IntoIter = std::vec::IntoIter<FileError>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}
