//! What a store needs to know of a file's contents.

/// What was passed over in a file: each cause with its line.
pub type Faults = Vec<(u32, String)>;

/// A file is in this version of its format, which is later than the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Newer(pub u32);

/// A file with a format of its own. Any [`Save`](super::Save) is one, and is far less to write.
pub trait Document: Clone + PartialEq + 'static {
    /// The file's name without its ending, which is also what the player calls it.
    const NAME: &str;
    /// Its ending.
    const ENDING: &str;
    /// Whether it is about this machine. It then lies with the settings, and what another copy of
    /// the game writes to it does not reach one that is running.
    const IS_CONFIG: bool = false;

    /// All that is sound in a text, with the rest as it is in `self`, the default. Each thing that is
    /// passed over adds a fault, and the file is then set aside before it is written again.
    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer>;

    /// The text of the file, or why there can be none.
    fn write(&self) -> Result<String, String>;

    /// What to write, now that the file holds `theirs`. This was `before` when last saved or read.
    fn merged(&self, before: &Self, theirs: Self) -> Self;
}
