//! An error for `main` to return.

use std::error::Error;
use std::fmt;

/// Any error. When `main` returns one, the program prints its message rather than its fields.
///
/// ```
/// use bb_engine::{app::Failure, files::FileError};
///
/// let failure = Failure::from(FileError::at("cave.tmx", 7, "there is no door"));
/// assert_eq!(format!("{failure:?}"), "cave.tmx:7: there is no door");
/// ```
pub struct Failure(Box<dyn Error + Send + Sync>);

impl Failure {
    /// The error, if it is an `E`.
    pub fn downcast<E: Error + 'static>(self) -> Result<E, Self> {
        self.0.downcast().map(|error| *error).map_err(Self)
    }
}

impl<E: Into<Box<dyn Error + Send + Sync>>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
