//! The editor's unsaved levels.

use bb_engine::store::{Document, Faults, Newer};
use serde::{Deserialize, Serialize};

use super::rows;

const VERSION: u32 = 1;

/// A level as it was when it was last edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    /// The level's name.
    pub name: String,
    /// The file that it was opened from or last saved to.
    pub file: Option<String>,
    /// The hash of what that file held then.
    pub seen: Option<i64>,
    /// Why that file is not to be written over.
    pub obstacle: Option<String>,
    /// The cells that have been added at its left and top since then.
    pub shift: [i32; 2],
    /// Whether that file has been given this very level, which a browser had not yet stored.
    pub is_saved: bool,
    /// The level, as a code.
    pub code: String,
}

/// All drafts, the latest last. Two copies of the game that edit one draft each keep their own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drafts(Vec<Draft>);

impl Drafts {
    /// From the latest to the earliest.
    pub fn all(&self) -> impl Iterator<Item = &Draft> {
        self.0.iter().rev()
    }

    /// Removes one draft, and adds another as the latest.
    pub fn replace(&mut self, old: Option<&Draft>, new: Option<&Draft>) {
        self.0.retain(|draft| ![old, new].contains(&Some(draft)));
        self.0.extend(new.cloned());
    }
}

impl Document for Drafts {
    const NAME: &str = "drafts";
    const ENDING: &str = "toml";

    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer> {
        let mut drafts = Vec::new();
        rows::read(text, VERSION, faults, |_, row| row.try_into().map(|it| drafts.push(it)))?;
        Ok(Self(drafts))
    }

    fn write(&self) -> Result<String, String> {
        let row = |(number, draft): (u32, _)| rows::row(&format!("draft-{number}"), draft);
        rows::write(VERSION, (1..).zip(&self.0).map(row))
    }

    fn merged(&self, before: &Self, mut theirs: Self) -> Self {
        let (now, before) = (&self.0, &before.0);
        before.iter().filter(|it| !now.contains(it)).for_each(|it| theirs.replace(Some(it), None));
        now.iter().filter(|it| !before.contains(it)).for_each(|it| theirs.replace(None, Some(it)));
        theirs
    }
}
