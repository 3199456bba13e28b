//! Where something was written, so that a game can point at it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::files::FileError;

/// A line in a map, tileset, template or project. It prints as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file.
    pub file: Arc<Path>,
    /// Counted from 1.
    pub line: u32,
}

impl Origin {
    /// A fault on this line.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::at(&*self.file, self.line, cause)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}
