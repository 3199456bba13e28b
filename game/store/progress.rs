//! The levels that have been won, and how well.

use std::collections::{BTreeMap, BTreeSet};

use bb_engine::names;
use bb_engine::prelude::Ticks;
use bb_engine::store::entries::{self, Entry, key};
use bb_engine::store::{Document, Faults, Newer};
use serde::{Deserialize, Serialize};

use crate::level::pack::Medals;
use crate::level::{Level, Medal, campaign};

const VERSION: u32 = 2;
/// The campaign as it was in format 1, where a win opened every level up to the one after it.
const FIRST_CAMPAIGN: [&str; 12] = [
    "01-meadow",
    "02-spring-fever",
    "03-tomb",
    "04-no-name",
    "05-the-deep",
    "06-darkness",
    "07-the-dig",
    "08-foundry",
    "09-upside",
    "10-colors",
    "11-event-horizon",
    "12-castle",
];

/// A winning time, and the help that it had. Of equal times, the one with less help is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time {
    /// In sixtieths of a second of the game's own time.
    pub ticks: u32,
    /// Whether an assist was on at any moment.
    pub assist: bool,
    /// Whether time was run backward.
    pub rewind: bool,
}

impl Time {
    /// Whether it had an assist or a rewind.
    pub fn had_help(self) -> bool {
        self.assist || self.rewind
    }
}

/// Times one after another have had all the help that any of them had.
impl std::iter::Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::default(), |sum, time| Self {
            ticks: sum.ticks.saturating_add(time.ticks),
            assist: sum.assist || time.assist,
            rewind: sum.rewind || time.rewind,
        })
    }
}

/// The best of all the wins of one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    /// The gems that any win brought home, numbered from 1 from the level's top left.
    pub gems: BTreeSet<u32>,
    /// The fewest deaths.
    pub deaths: u32,
    /// The fewest ticks with no assist or rewind, which a quicker run with help does not replace.
    pub unaided_ticks: Option<u32>,
    /// The quickest win.
    pub best: Time,
}

impl Record {
    /// The deaths or ticks that a damaged file has lost. Any win does better.
    pub const UNKNOWN: u32 = u32::MAX;

    /// The record of one win.
    pub fn new(time: Time, deaths: u32, gems: BTreeSet<u32>) -> Self {
        let unaided_ticks = (!time.had_help()).then_some(time.ticks);
        Self { gems, deaths, unaided_ticks, best: time }
    }

    /// The best of a level's medals that it earns, which takes a time with no help.
    pub fn medal(&self, medals: Medals) -> Option<Medal> {
        medals.earned_by(Ticks(self.unaided_ticks?))
    }
}

/// A record for each level that has been won. It only ever improves, in whatever order wins come.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Progress {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    returning: bool,
    /// The campaign's levels that were open in a file of format 1. Others have since been put
    /// between them, and they stay open all the same.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    opened: BTreeSet<String>,
    levels: BTreeMap<String, Record>,
}

impl Progress {
    /// The record of a level that has been won.
    pub fn of(&self, level: &str) -> Option<&Record> {
        self.levels.get(level)
    }

    /// Whether it comes from a file of format 1, and no level of the campaign has been won since.
    pub fn is_returning(&self) -> bool {
        self.returning
    }

    pub(super) fn was_opened(&self, level: &str) -> bool {
        self.opened.contains(level)
    }

    /// Keeps open what its records had opened in format 1.
    fn upgrade(&mut self) {
        self.returning = true;
        let furthest = FIRST_CAMPAIGN.iter().rposition(|level| self.of(level).is_some());
        let open = FIRST_CAMPAIGN.into_iter().take(furthest.map_or(0, |place| place + 2));
        self.opened.extend(open.filter(|&level| !self.levels.contains_key(level)).map(Into::into));
    }

    /// Takes in a win, and keeps the best of it and of the level's record.
    pub fn add(&mut self, level: &str, new: &Record) {
        self.returning &= campaign::place(level).is_none();
        self.improve(level, new);
    }

    fn improve(&mut self, level: &str, new: &Record) {
        let record = self.levels.entry(level.into()).or_insert_with(|| new.clone());
        record.gems.extend(&new.gems);
        record.deaths = record.deaths.min(new.deaths);
        record.unaided_ticks = record.unaided_ticks.into_iter().chain(new.unaided_ticks).min();
        record.best = record.best.min(new.best);
    }

    /// The name of the record of a level that is not the campaign's. It may be edited, and is then
    /// another level.
    pub fn key(level: &Level) -> String {
        format!("{} {}", level.file.file_name().unwrap_or_default().display(), level.hash())
    }

    /// Takes the [keys](Self::key) of all the levels of a pack. One that has no record is given what it
    /// had under another file name, which none of the others has.
    pub fn follow_renames(&mut self, keys: &[String]) {
        let hash = |key: &str| key.rsplit_once(' ').map(|(_, hash)| hash.to_string());
        let own = BTreeSet::from_iter(keys);
        let others = self.levels.iter().filter(|(key, _)| !own.contains(key));
        let others =
            BTreeMap::from_iter(others.flat_map(|(key, it)| Some((hash(key)?, it.clone()))));
        for key in keys {
            if let Some(record) = hash(key).and_then(|hash| others.get(&hash)) {
                self.levels.entry(key.clone()).or_insert_with(|| record.clone());
            }
        }
    }
}

impl Document for Progress {
    const NAME: &str = "progress";
    const ENDING: &str = "toml";

    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer> {
        let (entries, mut drafts) = (entries::read(text, VERSION, faults)?, BTreeMap::new());
        let (mut opened, mut returning) = (BTreeSet::new(), None);
        for entry in &entries {
            let is = |name| matches!(&*entry.path, [key] if names::same(key, name));
            if is("returning") {
                let taken = entry.flag().and_then(|flag| entry.fill(&mut returning, flag));
                faults.extend(taken.err().map(|cause| (entry.line, cause)));
            } else if is("opened") {
                for item in entry.items() {
                    match item.as_str() {
                        Some(level) => _ = opened.insert(level.into()),
                        None => faults.push((entry.line, "`opened` lists names in quotes".into())),
                    }
                }
            } else if let Err(cause) = Draft::take(&mut drafts, entry, faults) {
                faults.push((entry.line, cause));
            }
        }
        let record = |(level, draft): (&str, Draft)| (level.into(), draft.finish(level, faults));
        let levels = drafts.into_iter().map(record).collect();
        let mut progress = Self { returning: returning == Some(true), opened, levels };
        // A reader that knows no format at all is told which one the text has.
        if matches!(entries::read(text, 0, &mut Faults::new()), Err(Newer(1))) {
            progress.upgrade();
        }
        Ok(progress)
    }

    fn write(&self) -> Result<String, String> {
        let body = toml::to_string(self).map_err(|why| why.to_string())?;
        Ok(format!("version = {VERSION}\n\n{body}"))
    }

    fn merged(&self, before: &Self, mut theirs: Self) -> Self {
        if self.returning != before.returning {
            theirs.returning = self.returning;
        }
        self.levels.iter().for_each(|(level, record)| theirs.improve(level, record));
        theirs.opened.extend(self.opened.iter().cloned());
        theirs
    }
}

/// As much of a record as a file has given so far.
#[derive(Default)]
struct Draft {
    /// The line of its first entry, and the keys that have been given, well or badly.
    line: u32,
    given: BTreeSet<&'static str>,
    gems: Option<BTreeSet<u32>>,
    deaths: Option<u32>,
    unaided_ticks: Option<u32>,
    ticks: Option<u32>,
    assist: Option<bool>,
    rewind: Option<bool>,
}

impl Draft {
    fn take<'a>(
        drafts: &mut BTreeMap<&'a str, Self>,
        entry: &'a Entry,
        faults: &mut Faults,
    ) -> Result<(), String> {
        let (level, field) = match &*entry.path {
            [levels, level, field] if names::same(levels, "levels") => {
                (level, key("key", field, ["gems", "deaths", "unaided_ticks"])?)
            }
            [levels, level, best, field]
                if names::same(levels, "levels") && names::same(best, "best") =>
            {
                (level, key("key", field, ["ticks", "assist", "rewind"])?)
            }
            _ => return Err(format!("{} is no part of a level's record", entry.name())),
        };
        let draft = drafts.entry(level).or_insert(Self { line: entry.line, ..Self::default() });
        draft.given.insert(field);
        let count = || entry.number(&entry.value, 0..=u32::MAX);
        match field {
            "gems" => {
                let gems = entry.items().iter().map(|gem| entry.number(gem, 0..=u32::MAX));
                let mut note = |cause| faults.push((entry.line, cause));
                entry.fill(&mut draft.gems, gems.flat_map(|gem| gem.map_err(&mut note)).collect())
            }
            "deaths" => entry.fill(&mut draft.deaths, count()?),
            "unaided_ticks" => entry.fill(&mut draft.unaided_ticks, count()?),
            "ticks" => entry.fill(&mut draft.ticks, count()?),
            "assist" => entry.fill(&mut draft.assist, entry.flag()?),
            _ => entry.fill(&mut draft.rewind, entry.flag()?),
        }
    }

    /// The level stays won whatever is missing, and nothing is made up in the player's favour.
    fn finish(self, level: &str, faults: &mut Faults) -> Record {
        let needed = ["gems", "deaths", "ticks", "assist", "rewind"];
        let missing = Vec::from_iter(needed.into_iter().filter(|key| !self.given.contains(key)));
        if !missing.is_empty() {
            let (level, missing) = (names::quoted(level), missing.join("`, `"));
            faults.push((self.line, format!("the record of {level} has no `{missing}`")));
        }
        let Self { unaided_ticks, .. } = self;
        let best = match self.ticks {
            Some(ticks) => {
                let helped = unaided_ticks != Some(ticks);
                let [assist, rewind] = [self.assist, self.rewind].map(|it| it.unwrap_or(helped));
                Time { ticks, assist, rewind }
            }
            None => Time {
                ticks: unaided_ticks.unwrap_or(Record::UNKNOWN),
                assist: false,
                rewind: false,
            },
        };
        let (gems, deaths) =
            (self.gems.unwrap_or_default(), self.deaths.unwrap_or(Record::UNKNOWN));
        Record { gems, deaths, unaided_ticks, best }
    }
}
