//! The level that a sentence spells.
//!
//! Its words say what is wished for, and its letters are the seed for the rest. Drafts are drawn
//! until one passes its trial. All budgets are in states and ticks, so a sentence gives the same
//! level on any machine, with any number of threads, and however the work is sliced.
//!
//! ```
//! use hbf::generator::{Generator, Step};
//!
//! let mut generator = Generator::new("A tiny sea").unwrap();
//! let level = loop {
//!     // A screen would draw a frame every few steps.
//!     match generator.advance() {
//!         Step::Working => {}
//!         Step::Done(level) => break level,
//!         Step::Failed => panic!("no draft could be won"),
//!     }
//! };
//! assert_eq!(level.about.theme, "water");
//! ```

mod barriers;
mod canvas;
mod course;
mod crossings;
mod hops;
mod ideas;
mod lexicon;
mod machines;
mod monsters;
mod pen;
mod reading;
mod shafts;
mod shapes;
mod style;
mod trial;
mod waters;
mod wish;

use bb_engine::prelude::*;
use bb_engine::{Kiss, hash};

use self::trial::{Trial, Verdict};
use self::wish::Wish;
use crate::level::Level;
use crate::registry;

/// After this many trials it gives up.
const DRAFTS: u32 = 12;
/// After this many drafts of the wrong difficulty it takes the next that is sound.
const MISSES: u32 = 4;
/// A draft that lacks a kind that was named is drawn again, up to this many times.
const SKETCHES: u32 = 4;
/// The most characters of the sentence that go into the level's name.
const NAME_LENGTH: usize = 40;

/// What a slice of work came to.
pub enum Step {
    /// There is more to do.
    Working,
    /// Here is the level, which has been won with every gem, and searched for traps.
    Done(Box<Level>),
    /// No draft passed.
    Failed,
}

/// Makes a level, a slice at a time.
pub struct Generator {
    sentence: Sentence,
    name: String,
    wish: Wish,
    threads: usize,
    drafts: u32,
    /// The drafts that were too easy or too hard, and what that has added to the heat of the next.
    misses: u32,
    warmth: i32,
    trial: Option<Trial>,
}

impl Generator {
    /// Starts on a sentence of any text, unless that is blank. It uses no thread but the caller's.
    pub fn new(text: &str) -> Option<Self> {
        let sentence = Sentence::new(text)?;
        let (wish, name) = (Wish::new(text, sentence.seed()), name(text));
        Some(Self {
            sentence,
            name,
            wish,
            threads: 1,
            drafts: 0,
            misses: 0,
            warmth: 0,
            trial: None,
        })
    }

    /// Shares each slice between threads. The level is the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The number of the draft in hand, from 1.
    pub(crate) fn drafts(&self) -> u32 {
        self.drafts + 1
    }

    /// The difficulty that was asked for, if it has given up on a draft that measures as that.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn missed_difficulty(&self) -> Option<impl std::fmt::Display> {
        self.wish.difficulty.filter(|_| self.misses == MISSES)
    }

    /// The kinds that the sentence names and a level lacks.
    pub(crate) fn missing(&self, level: &Level) -> Vec<&'static str> {
        let kinds = self.wish.named.iter().map(|named| named.0);
        let lacks = |kind: &&str| level.things.iter().all(|thing| thing.kind.name != *kind);
        kinds.filter(|kind| registry::named(kind).is_some()).filter(lacks).collect()
    }

    /// The draft in hand, at once and unchecked. The first is usually the level that is spelled.
    pub fn draft(&self) -> Level {
        let sketches = (0..SKETCHES).map(|turn| {
            let random = Kiss::new(hash::of(&(self.sentence.seed(), self.drafts, turn)).0);
            let sketch = shapes::sketch(&self.wish, self.sentence.clone(), self.warmth, random);
            Level::from_sketch(&sketch, "sentence.txt".as_ref()).expect("a draft is a sketch")
        });
        let mut sketches = sketches.zip(1..);
        let found =
            sketches.find(|(level, turn)| *turn == SKETCHES || self.missing(level).is_empty());
        let (mut level, _) = found.expect("the last is taken");
        level.about.name.clone_from(&self.name);
        (level.about.theme, level.about.dark) = (self.wish.style.theme.into(), self.wish.dark);
        level
    }

    /// Does a slice of the work: it draws a draft, or runs one short round of a check on it.
    pub fn advance(&mut self) -> Step {
        let Some(trial) = &mut self.trial else {
            if self.drafts == DRAFTS {
                return Step::Failed;
            }
            let difficulty = self.wish.difficulty.filter(|_| self.misses < MISSES);
            self.trial = Some(Trial::new(self.draft(), &self.wish, difficulty, self.threads));
            return Step::Working;
        };
        let Some(verdict) = trial.advance() else { return Step::Working };
        let (misses, warmth) = match verdict {
            Verdict::Sound => return Step::Done(Box::new(trial.level.clone())),
            // Where two drafts in turn fail, the next is gentler.
            Verdict::Faulty => (0, -(self.drafts as i32 % 2)),
            Verdict::TooEasy => (1, 1),
            Verdict::TooHard => (1, -1),
        };
        (self.misses, self.warmth) = (self.misses + misses, self.warmth + warmth);
        (self.drafts, self.trial) = (self.drafts + 1, None);
        Step::Working
    }
}

/// The start of the sentence, on one line and with nothing in it that a file cannot hold.
fn name(text: &str) -> String {
    let prints = |c: &char| !c.is_control() && !matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    let words = text.split_whitespace().flat_map(|word| word.chars().filter(prints).chain([' ']));
    // With the space that follows it, so that a word which is cut off can be told and left out.
    let name: String = words.take(NAME_LENGTH + 1).collect();
    let name = name.trim_start().rsplit_once(' ').map_or(&*name, |(whole, _)| whole);
    let name: String = name.chars().take(NAME_LENGTH).collect();
    if name.trim().is_empty() { "A sentence".into() } else { name.trim().into() }
}
