//! The faults of a level, gathered so that its author hears of all at once.

use bb_engine::files::FileError;

/// Faults in the order in which they were found, each once.
#[derive(Clone, Debug, Default)]
pub struct Faults(Vec<FileError>);

impl Faults {
    /// No more than this many are listed. A file with more is seldom a level at all.
    pub const MOST: usize = 200;

    /// Adds one.
    pub fn add(&mut self, fault: FileError) {
        if self.0.len() <= Self::MOST && !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }

    /// Adds the error, if it is one.
    pub fn note<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Yields one more than [`Faults::MOST`] if some were left out.
impl IntoIterator for Faults {
    type Item = FileError;
    type IntoIter = std::vec::IntoIter<FileError>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
