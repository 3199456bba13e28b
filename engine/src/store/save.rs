//! A game's own type as a versioned file.

use ron::error::SpannedError;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Document, Faults, Newer};

/// A type that a [`Store`](super::Store) keeps in `NAME.ron`.
///
/// With `#[serde(default)]` on it, fields can be added freely. For any other change, raise
/// `VERSION` and say how to [`upgrade`](Self::upgrade).
///
/// ```
/// use bb_engine::store::{OldSave, Save};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
/// struct Purse {
///     coins: Vec<u32>,
/// }
///
/// impl Save for Purse {
///     const NAME: &str = "purse";
///     const VERSION: u32 = 2;
///
///     fn upgrade(old: OldSave) -> Result<Self, String> {
///         #[derive(Deserialize)]
///         struct First {
///             coins: u32,
///         }
///         Ok(Self { coins: vec![old.read::<First>()?.coins] })
///     }
/// }
/// ```
pub trait Save: Clone + Default + PartialEq + Serialize + DeserializeOwned + 'static {
    /// The file's name without its ending, which is also what the player calls it.
    const NAME: &str;
    /// The version of the type. A file of a later one is never read or written over.
    const VERSION: u32 = 1;

    /// Makes one from a file of an earlier version. If it cannot, the file is set aside.
    fn upgrade(old: OldSave<'_>) -> Result<Self, String> {
        old.read()
    }

    /// What to write when another copy of the game has written `theirs` meanwhile. Without this, the
    /// later save wins.
    fn merge(&self, _theirs: Self) -> Self {
        self.clone()
    }
}

/// A save in an earlier version of its type.
#[derive(Clone, Copy, Debug)]
pub struct OldSave<'a> {
    /// That version.
    pub version: u32,
    text: &'a str,
}

impl OldSave<'_> {
    /// Reads it as the type that it was written from.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, String> {
        parse(self.text).map(|file| file.data).map_err(|fault| fault.to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    data: T,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<File<T>, SpannedError> {
    ron::from_str(text)
}

impl<S: Save> Document for S {
    const NAME: &str = <S as Save>::NAME;
    const ENDING: &str = "ron";

    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer> {
        let located = |fault: SpannedError| (fault.span.start.line as u32, fault.code.to_string());
        let read = match parse::<IgnoredAny>(text).map(|file| file.version) {
            Ok(version) if version > S::VERSION => return Err(Newer(version)),
            Ok(version) if version < S::VERSION => (S::upgrade(OldSave { version, text }))
                .map_err(|why| (1, format!("all of it, which is in version {version}: {why}"))),
            _ => (parse(text).map(|file| file.data).map_err(located))
                .map_err(|(line, why)| (line, format!("all of it, for this: {why}"))),
        };
        Ok(read.unwrap_or_else(|fault| {
            faults.push(fault);
            self.clone()
        }))
    }

    fn write(&self) -> Result<String, String> {
        let file = File { version: S::VERSION, data: self };
        let style = ron::ser::PrettyConfig::new().compact_arrays(true).escape_strings(false);
        let text = ron::ser::to_string_pretty(&file, style).map_err(|why| why.to_string())?;
        // Reading makes every line end alike, so a text that has another must be escaped.
        let escaped = || ron::to_string(&file).map_err(|why| why.to_string());
        let text = if text.contains('\r') { escaped()? } else { text };
        parse::<S>(&text).map_err(|why| format!("it would not read back: {why}"))?;
        Ok(text + "\n")
    }

    fn merged(&self, before: &Self, theirs: Self) -> Self {
        if theirs == *before || theirs == *self { self.clone() } else { self.merge(theirs) }
    }
}
