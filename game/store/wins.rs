//! The player's fastest run of each level, to race as a ghost and for the level's code to hold.

use std::convert::Infallible;

use bb_engine::input::Replay;
use bb_engine::store::{Document, Faults, Newer};
use serde::{Deserialize, Serialize};

use super::rows;
use crate::level::code::Contents;
use crate::level::{Level, campaign};
use crate::play::{Outcome, Recording};
use crate::rules;

const VERSION: u32 = 1;
/// Each edit makes another level, so only this many of the latest are remembered, besides the campaign's.
const MOST: usize = 100;

/// The fastest win with no rewind or assist of each of the campaign's levels, and of each other level
/// that was won lately.
///
/// A run is kept under a name: a campaign level's [own](campaign::name), or any other's hash. It may
/// be older than the level or the rules, so replay it before you trust it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wins(Vec<Win>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Win {
    /// The name that it is kept under.
    #[serde(skip)]
    level: String,
    /// The level's hash and the version of the rules, when it was last seen to win.
    under: String,
    ticks: u32,
    /// As a code that has no sketch.
    run: String,
}

impl Win {
    fn new(name: &str, level: &Level, run: Replay) -> Option<Self> {
        let (ticks, under) = (run.duration().0, format!("{}-{}", level.hash(), rules::VERSION));
        let run = Contents { sketch: String::new(), run: Some(run) }.encode().ok()?;
        Some(Self { level: name.into(), under, ticks, run })
    }

    fn replay(&self) -> Option<Replay> {
        Contents::decode(&self.run).ok()?.run
    }

    /// The same as it goes in a level as that is now, if it still wins.
    fn replayed(&self, level: &Level) -> Option<Self> {
        let mut recording = Recording::of(0, self.replay()?);
        let Ok(end) = recording.run(level, |_| Ok::<_, Infallible>(()));
        (end.ticks().0..self.ticks).for_each(|_| recording.replay.pop());
        Self::new(&self.level, level, recording.replay).filter(|_| end.outcome() == Outcome::Won)
    }
}

impl Wins {
    /// The name of the run of a level that is not the campaign's.
    pub fn name(level: &Level) -> String {
        level.hash().to_string()
    }

    /// Takes in a run that has won such a level from its start.
    pub fn add(&mut self, level: &Level, run: &Replay) {
        self.add_as(&Self::name(level), level, run);
    }

    /// The fastest for such a level.
    pub fn of(&self, level: &Level) -> Option<Replay> {
        self.named(&Self::name(level))
    }

    /// Takes in a run that has won `level` from its start. A quicker one that no longer wins gives way.
    pub fn add_as(&mut self, name: &str, level: &Level, run: &Replay) {
        let Some(win) = Win::new(name, level, run.clone()) else { return };
        let is_doubtful =
            |old: &mut Win| old.level == name && (old.under != win.under || old.replay().is_none());
        let old = self.0.extract_if(.., is_doubtful).last();
        self.0.extend(old.and_then(|old| old.replayed(level)));
        self.put(win);
        self.trim();
    }

    /// The run that is kept under a name.
    pub fn named(&self, name: &str) -> Option<Replay> {
        self.0.iter().find(|win| win.level == name)?.replay()
    }

    /// Whether there is one.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|win| win.level == name)
    }

    /// Drops one that has been found to win no longer.
    pub fn forget(&mut self, name: &str) {
        self.0.retain(|win| win.level != name);
    }

    fn put(&mut self, win: Win) {
        let earlier = self.0.extract_if(.., |old| old.level == win.level).last();
        let is_better = |old: &Win| old.under == win.under && old.ticks <= win.ticks;
        self.0.push(earlier.filter(is_better).unwrap_or(win));
    }

    fn trim(&mut self) {
        let is_other = |win: &Win| campaign::place(&win.level).is_none();
        let mut others = self.0.iter().filter(|win| is_other(win)).count();
        self.0.retain(|win| {
            let goes = others > MOST && is_other(win);
            others -= usize::from(goes);
            !goes
        });
    }
}

impl Document for Wins {
    const NAME: &str = "wins";
    const ENDING: &str = "toml";

    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer> {
        let mut wins = Vec::new();
        rows::read(text, VERSION, faults, |name, row| {
            row.try_into().map(|win| wins.push(Win { level: name.into(), ..win }))
        })?;
        Ok(Self(wins))
    }

    fn write(&self) -> Result<String, String> {
        rows::write(VERSION, self.0.iter().map(|win| rows::row(&win.level, win)))
    }

    fn merged(&self, before: &Self, mut theirs: Self) -> Self {
        // A run that has been forgotten must not come back from the file.
        if theirs == *before {
            return self.clone();
        }
        self.0.iter().cloned().for_each(|win| theirs.put(win));
        theirs.trim();
        theirs
    }
}
