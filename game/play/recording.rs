//! Replay files: the buttons of a run, and what is needed to tell whether it still matches.

use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files};
use bb_engine::hash::StateHash;
use bb_engine::input::{Header, Replay};
use bb_engine::names;

use super::Play;
use crate::level::Level;
use crate::rules::{self, buttons};

/// The first word of a replay.
const FORMAT: &str = "hbf-replay";
const HEADERS: [&str; 4] = ["seed", "rules", "level", "hash"];

/// A replay of this game.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The seed of the world's random numbers.
    pub seed: u64,
    /// The buttons of each tick.
    pub replay: Replay,
    file: PathBuf,
    /// What it was recorded under and what came of it, each with its line.
    rules: Option<(u32, u32)>,
    level: Option<(StateHash, u32)>,
    hash: Option<(StateHash, u32)>,
}

/// Whether a replay went as it did when it was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It did, or it does not say how it went.
    Matches,
    /// The rules or the level have changed since, so it need not.
    Outdated(FileError),
    /// It should have, and did not.
    Differs(FileError),
}

impl Recording {
    /// A recording of no ticks yet.
    pub fn new(seed: u64) -> Self {
        Self::of(seed, Replay::default())
    }

    /// A recording of these buttons.
    pub fn of(seed: u64, replay: Replay) -> Self {
        Self { seed, replay, ..Self::default() }
    }

    /// The file that it was read from.
    pub(crate) fn file(&self) -> &Path {
        &self.file
    }

    /// Reads a replay file.
    pub fn load(files: &dyn Files, file: &Path) -> Result<Self, FileError> {
        Self::parse(&files.text(file)?, file)
    }

    /// Whether a text is meant as a replay, even one that is damaged or of another version.
    pub fn is_meant(text: &str) -> bool {
        Replay::is_meant(text, FORMAT)
    }

    /// Reads the text of a replay. `file` names it in messages.
    pub fn parse(text: &str, file: &Path) -> Result<Self, FileError> {
        let mut replay = Replay::parse(text, file, FORMAT, &buttons::RECORDED)?;
        let headers = std::mem::take(&mut replay.headers);
        let mut recording = Self { replay, file: file.into(), ..Self::default() };
        for (at, header) in headers.iter().enumerate() {
            let (line, hash) = (header.line, "16 hexadecimal digits");
            match header.name.as_str() {
                name if headers[..at].iter().any(|earlier| earlier.name == name) => {
                    return Err(FileError::at(file, line, format!("`{name}` is given twice")));
                }
                "seed" => {
                    recording.seed = header.parse(file, "a whole number that is not negative")?
                }
                "rules" => recording.rules = Some((header.parse(file, "a whole number")?, line)),
                "level" => recording.level = Some((header.parse(file, hash)?, line)),
                "hash" => recording.hash = Some((header.parse(file, hash)?, line)),
                name => {
                    let known = HEADERS.into_iter().chain(buttons::ALL.map(|button| button.name()));
                    return Err(FileError::at(file, line, names::unknown("header", name, known)));
                }
            }
        }
        Ok(recording)
    }

    /// The text of a replay in which these buttons have brought `level` to `play`.
    pub fn to_text(&self, level: &Level, play: &Play) -> String {
        let values = [
            self.seed.to_string(),
            rules::VERSION.to_string(),
            level.hash().to_string(),
            play.state_hash().to_string(),
        ];
        let mut replay = self.replay.clone();
        replay.headers =
            HEADERS.into_iter().zip(values).map(|(name, value)| Header::new(name, value)).collect();
        replay.to_text(FORMAT, &buttons::RECORDED)
    }

    /// Plays it until it or the level ends, and calls `each_tick` after every tick.
    pub fn run<E>(
        &self,
        level: &Level,
        each_tick: impl FnMut(&Play) -> Result<(), E>,
    ) -> Result<Play, E> {
        self.run_from(Play::new(level, self.seed), each_tick)
    }

    /// As [`Self::run`], from a state that need not be the level's start.
    pub(crate) fn run_from<E>(
        &self,
        mut play: Play,
        mut each_tick: impl FnMut(&Play) -> Result<(), E>,
    ) -> Result<Play, E> {
        for held in self.replay.ticks() {
            if !play.goes_on_with(held) {
                break;
            }
            play.step(held);
            each_tick(&play)?;
        }
        Ok(play)
    }

    /// Why it may not go as it did, if the rules or the level have changed since it was recorded.
    pub(crate) fn why_outdated(&self, level: &Level) -> Option<FileError> {
        let (line, cause) = if let Some((version, line)) =
            self.rules.filter(|rules| rules.0 != rules::VERSION)
        {
            let now = rules::VERSION;
            (
                line,
                format!(
                    "this was recorded under version {version} of the rules and these are version {now}"
                ),
            )
        } else {
            let (_, line) = self.level.filter(|recorded| recorded.0 != level.hash())?;
            (line, "the level has changed since this was recorded, or is another level".into())
        };
        Some(FileError::at(&self.file, line, format!("{cause}, so it may go differently")))
    }

    /// Compares the hash at the end of playing it on `level` with what was recorded.
    pub fn verdict(&self, level: &Level, end: StateHash) -> Verdict {
        if let Some(why) = self.why_outdated(level) {
            Verdict::Outdated(why)
        } else if let Some((hash, line)) = self.hash.filter(|recorded| recorded.0 != end) {
            Verdict::Differs(FileError::at(
                &self.file,
                line,
                format!(
                    "the run ended with hash {end}, not {hash} as recorded, under the same rules and level"
                ),
            ))
        } else {
            Verdict::Matches
        }
    }
}
