//! Interned names: a kind, sheet or animation as four bytes that compare at once.

use std::cell::Cell;
use std::fmt;
use std::ops::Deref;
use std::sync::{LazyLock, PoisonError, RwLock};

use hashbrown::HashMap;
use serde::{Serialize, Serializer};

/// The texts by number, each with its hash. Any thread reads them with no lock.
static TEXTS: boxcar::Vec<(&'static str, u64)> = boxcar::Vec::new();
static NUMBERS: LazyLock<RwLock<HashMap<&'static str, Name>>> = LazyLock::new(RwLock::default);

const RECENT_BITS: u32 = 8;

thread_local! {
    /// By the address of the text that was asked for, so that a literal is not hashed at each use.
    static RECENT: [Cell<Option<(&'static str, Name)>>; 1 << RECENT_BITS] =
        const { [const { Cell::new(None) }; 1 << RECENT_BITS] };
}

/// A name that is cheap to copy and compare. It reads as a `str`, and may come from a file.
///
/// Each different text is kept until the program ends, so do not make one for every sprite.
///
/// ```
/// use bb_engine::Name;
///
/// let class = String::from("trap") + "_door";
/// assert_eq!(Name::new(&class), Name::new("trap_door"));
/// assert!(Name::new(class) == "trap_door" && Name::new("run_left").starts_with("run"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    /// The name with this text.
    #[inline]
    pub fn new(text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        Self::known(text).unwrap_or_else(|| Self::intern(text))
    }

    /// Its text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        TEXTS[self.0 as usize].0
    }

    /// The hash of its text.
    #[inline]
    pub(crate) fn digest(self) -> u64 {
        TEXTS[self.0 as usize].1
    }

    /// Its place in a table of facts about names. Names are numbered from 0 with no gaps.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The name with this text, if one has been made.
    pub(crate) fn known(text: &str) -> Option<Self> {
        let address = text.as_ptr().addr() as u64;
        let at = address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - RECENT_BITS);
        RECENT.with(|recent| {
            let recent = &recent[at as usize];
            if let Some((_, name)) = recent.get().filter(|(last, _)| *last == text) {
                return Some(name);
            }
            let name = *NUMBERS.read().unwrap_or_else(PoisonError::into_inner).get(text)?;
            recent.set(Some((name.as_str(), name)));
            Some(name)
        })
    }

    #[cold]
    fn intern(text: &str) -> Self {
        let mut numbers = NUMBERS.write().unwrap_or_else(PoisonError::into_inner);
        numbers.get(text).copied().unwrap_or_else(|| {
            let text: &'static str = String::from(text).leak();
            let name = Self(TEXTS.push((text, crate::hash::of(&text).0)) as u32);
            numbers.insert(text, name);
            name
        })
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    #[inline]
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq<&str> for Name {
    #[inline]
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// As its text. Its number depends on what else the program has named.
impl Serialize for Name {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Name {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::new)
    }
}
