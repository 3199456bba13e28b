//! The level that a sentence spells.
//!
//! Drafts are drawn until the solver wins one. Its budget is a number of states, so a sentence
//! gives the same level on any machine, with any number of threads, and however the work is sliced.
//!
//! ```
//! use hbf::generator::{Generator, Step};
//!
//! let mut generator = Generator::new("Sea").unwrap();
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

mod canvas;
mod draft;
mod monsters;
mod passages;
mod plan;
mod shafts;
mod style;

use bb_engine::prelude::*;
use bb_engine::search::Settings;
use bb_engine::{Kiss, hash};

use self::style::Style;
use crate::level::Level;
use crate::play::Play;
use crate::solver::{Solver, Task};

/// The states that the solver may look at in one draft.
const BUDGET: u64 = 40_000;
/// After this many drafts it gives up.
const DRAFTS: u32 = 12;
/// A draft has to be won by changing buttons no faster than a person can.
const SHORTEST_HOLD: Ticks = Ticks::seconds(0.2);
/// A hero who does nothing must be safe for this long.
const CALM: Ticks = Ticks::seconds(4.0);
/// The most characters of the sentence that go into the level's name.
const NAME_LENGTH: usize = 40;

/// What a slice of work came to.
pub enum Step {
    /// There is more to do.
    Working,
    /// Here is the level, which has been won.
    Done(Box<Level>),
    /// No draft could be won.
    Failed,
}

/// Makes a level, a slice at a time.
pub struct Generator {
    sentence: Sentence,
    characters: usize,
    name: String,
    style: &'static Style,
    threads: usize,
    drafts: u32,
    trial: Option<(Level, Solver)>,
}

impl Generator {
    /// Starts on a sentence of any text, unless that is blank. It uses no thread but the caller's.
    pub fn new(text: &str) -> Option<Self> {
        let sentence = Sentence::new(text)?;
        Some(Self {
            style: Style::of(text, sentence.seed()),
            sentence,
            characters: text
                .split_whitespace()
                .map(|word| word.to_uppercase().chars().count())
                .sum(),
            name: name(text),
            threads: 1,
            drafts: 0,
            trial: None,
        })
    }

    /// Shares each slice between threads. The level is the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The number of drafts that it has drawn.
    pub(crate) fn drafts(&self) -> u32 {
        self.drafts
    }

    /// Does a slice of the work: it draws a draft, or runs one short round of the solver on it.
    pub fn advance(&mut self) -> Step {
        let Some((level, solver)) = &mut self.trial else {
            if self.drafts == DRAFTS {
                return Step::Failed;
            }
            self.drafts += 1;
            self.trial = self.draw();
            return Step::Working;
        };
        if solver.advance() && solver.progress().nodes < BUDGET {
            return Step::Working;
        }
        if solver.solution().is_some() {
            return Step::Done(Box::new(level.clone()));
        }
        self.trial = None;
        Step::Working
    }

    /// The next draft and a solver for it, unless it is faulty or its start is not safe.
    fn draw(&self) -> Option<(Level, Solver)> {
        let random = Kiss::new(hash::of(&(self.sentence.seed(), self.drafts)).0);
        let sketch = draft::sketch(self.sentence.clone(), self.characters, self.style, random);
        let mut level =
            Level::from_sketch(&sketch, "sentence.txt".as_ref()).expect("a draft is a sketch");
        (level.about.name, level.about.theme) = (self.name.clone(), self.style.theme.into());
        let mut idle = Play::new(&level, 0);
        (0..CALM.0).for_each(|_| idle.step(Buttons::NONE));
        if idle.deaths() > 0 || !level.warnings().is_empty() {
            return None;
        }
        let settings =
            Settings { shortest_hold: SHORTEST_HOLD, threads: self.threads, ..Settings::default() };
        let solver = Solver::new(&level, Task { settings, ..Task::default() }).ok()?;
        Some((level, solver))
    }
}

/// The start of the sentence, on one line and with nothing in it that a file cannot hold.
fn name(text: &str) -> String {
    let prints = |c: &char| !c.is_control() && !matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    let words = text.split_whitespace().flat_map(|word| word.chars().filter(prints).chain([' ']));
    let name: String = words.take(NAME_LENGTH).collect();
    if name.trim().is_empty() { "A sentence".into() } else { name.trim().into() }
}
