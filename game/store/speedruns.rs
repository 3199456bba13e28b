//! Timed runs of the whole campaign: the latest, the best, and the best split of each level.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bb_engine::store::{Document, Faults, Newer};
use serde::{Deserialize, Serialize};

use super::{Time, rows};
use crate::level::campaign;

const VERSION: u32 = 1;
/// The names of the two runs in the file. Each other record is the best split of the level that it names.
const LATEST: &str = "latest";
const BEST: &str = "best";

/// The names of the main levels, in order.
static ROUTE: LazyLock<Vec<String>> = LazyLock::new(|| {
    let pack = campaign::pack();
    pack.main_levels().map(|place| campaign::name(&pack.levels[place].file)).collect()
});

/// One level's share of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    /// The level's [name](campaign::name).
    pub level: String,
    /// Every tick that was played in it, in all its tries.
    pub time: Time,
    /// How often the hero died.
    pub deaths: u32,
    /// How often he was sent back to a flag alive.
    pub retries: u32,
    /// How often the level was started again.
    pub restarts: u32,
    /// Its ticks in the run that was the best when this one began.
    pub to_beat: Option<u32>,
    /// Whether it beat the level's best split.
    pub is_best: bool,
}

/// A run from the campaign's first level to its last main one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Speedrun {
    /// Runs are counted from 1.
    pub number: u32,
    /// How many of its levels have been won.
    pub won: usize,
    /// One for each main level, in order.
    pub splits: Vec<Split>,
}

impl Speedrun {
    /// The split that it has come to, unless it is finished.
    pub fn now(&self) -> Option<&Split> {
        self.splits.get(self.won)
    }

    /// The same, to count in.
    pub fn now_mut(&mut self) -> Option<&mut Split> {
        self.splits.get_mut(self.won)
    }

    /// Its time so far, with any help that any split has had.
    pub fn time(&self) -> Time {
        self.time_through(self.splits.len())
    }

    /// The same to the end of one split.
    pub fn time_through(&self, split: usize) -> Time {
        self.through(split).map(|split| split.time).sum()
    }

    /// The best run's ticks to the end of one split.
    pub fn to_beat(&self, split: usize) -> Option<u32> {
        self.through(split).try_fold(0_u32, |sum, split| Some(sum.saturating_add(split.to_beat?)))
    }

    /// The ticks by which it is behind the best run there. Ahead is below zero.
    pub fn behind(&self, split: usize) -> Option<i64> {
        Some(i64::from(self.time_through(split).ticks) - i64::from(self.to_beat(split)?))
    }

    fn through(&self, split: usize) -> impl Iterator<Item = &Split> {
        self.splits.iter().take(split + 1)
    }

    /// Whether its levels are the campaign's as that is now.
    fn is_on_route(&self) -> bool {
        self.splits.iter().map(|split| &split.level).eq(&*ROUTE)
    }

    /// Of two runs, or two states of one, the later is the greater.
    fn progress(&self) -> (u32, usize, u32) {
        (self.number, self.won, self.time().ticks)
    }
}

/// Any time with no help beats every time with some.
fn rank(time: Time) -> (bool, u32) {
    (time.had_help(), time.ticks)
}

/// All that is kept of timed runs. Those of a campaign with other levels are passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Speedruns {
    latest: Speedrun,
    best: Speedrun,
    best_splits: BTreeMap<String, Time>,
}

impl Speedruns {
    /// The run that was started last, finished or not.
    pub fn latest(&self) -> Option<&Speedrun> {
        Some(&self.latest).filter(|run| run.is_on_route())
    }

    /// That run, if it is finished.
    pub fn last(&self) -> Option<&Speedrun> {
        self.latest().filter(|run| run.now().is_none())
    }

    /// That run, if it is not.
    pub fn under_way(&self) -> Option<&Speedrun> {
        self.latest().filter(|run| run.now().is_some())
    }

    /// The best that has been finished.
    pub fn best(&self) -> Option<&Speedrun> {
        Some(&self.best).filter(|run| run.is_on_route())
    }

    /// A level's best split in any run, even one that was given up.
    pub fn best_split(&self, level: &str) -> Option<Time> {
        self.best_splits.get(level).copied()
    }

    /// Those of all the main levels added up, once each has one.
    pub fn sum_of_best(&self) -> Option<Time> {
        ROUTE.iter().map(|level| self.best_split(level)).sum()
    }

    /// The run that [`Self::start`] would begin.
    pub fn next(&self) -> Speedrun {
        let best = self.best();
        let split = |(at, level): (usize, String)| {
            let to_beat = best.map(|best| best.splits[at].time.ticks);
            Split { level, to_beat, ..Split::default() }
        };
        let splits = ROUTE.iter().cloned().enumerate().map(split).collect();
        let number = self.latest.number.max(self.best.number).saturating_add(1);
        Speedrun { number, won: 0, splits }
    }

    /// Begins a run, in place of any that is under way.
    pub fn start(&mut self) {
        self.latest = self.next();
    }

    /// A level is about to be played, from its start or from where it was left. If it is the one that
    /// the run has come to, this gives the run to count in. The first level begins one if none is under way.
    pub fn enter(&mut self, level: &str, is_from_start: bool) -> Option<Speedrun> {
        if is_from_start && self.under_way().is_none() && ROUTE[0] == level {
            self.start();
        }
        let mut run = self.under_way()?.clone();
        let split = run.now_mut().filter(|split| split.level == level)?;
        split.restarts =
            split.restarts.saturating_add((is_from_start && split.time.ticks > 0).into());
        Some(run)
    }

    /// Takes back a run that has been counted in, unless a later one has begun.
    pub fn keep(&mut self, run: &Speedrun) {
        if run.progress() >= self.latest.progress() {
            self.latest = run.clone();
        }
    }

    /// Ends the split that a run is at, and keeps the run.
    pub fn split(&mut self, run: &mut Speedrun) {
        let Some(split) = run.now_mut() else { return };
        split.is_best =
            self.best_split(&split.level).is_some_and(|old| rank(split.time) < rank(old));
        self.offer_split(&split.level, split.time);
        run.won += 1;
        self.keep(run);
        self.offer_best(run);
    }

    fn offer_split(&mut self, level: &str, time: Time) {
        let best = self.best_splits.entry(level.into()).or_insert(time);
        *best = std::cmp::min_by_key(*best, time, |&time| rank(time));
    }

    fn offer_best(&mut self, run: &Speedrun) {
        let is_better = self.best().is_none_or(|best| rank(run.time()) < rank(best.time()));
        if is_better && run.now().is_none() && run.is_on_route() {
            self.best = run.clone();
        }
    }
}

impl Document for Speedruns {
    const NAME: &str = "speedruns";
    const ENDING: &str = "toml";

    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer> {
        let mut runs = Self::default();
        rows::read(text, VERSION, faults, |name, row| match name {
            LATEST => row.try_into().map(|run| runs.latest = run),
            BEST => row.try_into().map(|run| runs.best = run),
            level => row.try_into().map(|time| runs.offer_split(level, time)),
        })?;
        // Where a best split has been lost, the best run's is the time to beat.
        for split in &runs.best.splits {
            runs.best_splits.entry(split.level.clone()).or_insert(split.time);
        }
        Ok(runs)
    }

    fn write(&self) -> Result<String, String> {
        let runs = [rows::row(LATEST, &self.latest), rows::row(BEST, &self.best)];
        let splits = self.best_splits.iter().map(|(level, time)| rows::row(level, time));
        rows::write(VERSION, splits.chain(runs))
    }

    fn merged(&self, _before: &Self, mut theirs: Self) -> Self {
        theirs.keep(&self.latest);
        theirs.offer_best(&self.best);
        self.best_splits.iter().for_each(|(level, &time)| theirs.offer_split(level, time));
        theirs
    }
}
