//! The runs with which the player has won levels that are not the campaign's, for their codes to hold.

use bb_engine::input::Replay;
use bb_engine::store::Save;
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::level::code::Contents;
use crate::rules;

/// Each edit makes another level, so only this many of the latest are remembered.
const MOST: usize = 100;

/// The fastest win with no rewind or assist of each level that was won lately.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wins(Vec<Win>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Win {
    /// The level's hash, and the version of the rules.
    level: String,
    ticks: u32,
    /// As a code that has no sketch.
    run: String,
}

impl Wins {
    /// Takes in a run that has won `level` from its start.
    pub fn add(&mut self, level: &Level, run: &Replay) {
        let code = Contents { sketch: String::new(), run: Some(run.clone()) }.encode();
        let win = |code| Win { level: key(level), ticks: run.duration().0, run: code };
        code.into_iter().for_each(|code| self.put(win(code)));
    }

    /// The fastest for a level as it is now.
    pub fn of(&self, level: &Level) -> Option<Replay> {
        let key = key(level);
        Contents::decode(&self.0.iter().find(|win| win.level == key)?.run).ok()?.run
    }

    fn put(&mut self, win: Win) {
        let earlier = self.0.extract_if(.., |old| old.level == win.level).last();
        self.0.push(earlier.filter(|old| old.ticks <= win.ticks).unwrap_or(win));
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }
}

fn key(level: &Level) -> String {
    format!("{}-{}", level.hash(), rules::VERSION)
}

impl Save for Wins {
    const NAME: &str = "wins";

    fn merge(&self, mut theirs: Self) -> Self {
        self.0.iter().cloned().for_each(|win| theirs.put(win));
        theirs
    }
}
