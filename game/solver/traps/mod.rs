//! Finding the places where the hero lives on and can no longer win.
//!
//! ```
//! use hbf::level::Level;
//! use hbf::solver::traps::{Finder, Options, Sort};
//!
//! let sketch = "#@......D\n###..####\n###..####\n###..####\n###..####\n#########";
//! let level = Level::from_sketch(sketch, "a.txt".as_ref()).unwrap();
//! let mut finder = Finder::new(&level, Options::default()).unwrap();
//! while finder.advance() {}
//! assert_eq!(finder.traps()[0].sort, Sort::Retry);
//! ```

mod changes;
mod moves;
mod picture;
mod puzzle;
mod scope;
mod words;

use std::sync::Arc;

use bb_engine::files::FileError;
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::search::traps::{self, Settings, TrapFinder};
pub use bb_engine::search::traps::{Coverage, Sort};

pub use self::picture::{Shade, draw_legend};

use self::changes::{Changes, cell_of};
use self::puzzle::TrapLevel;
use super::{Guide, checkpoints, is_plain};
use crate::level::Level;
use crate::play::{Play, Recording};

/// How to look for traps.
#[derive(Clone, Debug)]
pub struct Options {
    /// Buttons from the start, which spare it the first search if they win with no retry or assist.
    pub route: Option<Replay>,
    /// Whether to leave out the further checks that a small level has time for.
    pub quick: bool,
    /// The one checkpoint whose returns are tried, if not all are. They count from 1, left to right.
    pub checkpoint: Option<usize>,
    /// The threads that share a round. With one, none is started. It never changes the result.
    pub threads: usize,
    /// The bytes that may go to clones of the level. It never changes the result.
    pub snapshot_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        let Settings { threads, snapshot_bytes, .. } = Settings::default();
        Self { route: None, quick: false, checkpoint: None, threads, snapshot_bytes }
    }
}

/// A place from which a hard search found no way to win.
#[derive(Clone)]
pub struct Trap {
    /// What a retry does there.
    pub sort: Sort,
    /// Where the hero is at the end of the recording.
    pub cell: Cell,
    /// The step that shut the way, as in "dropping from cell (3, 4) to cell (4, 9)".
    pub step: String,
    /// The checkpoint that a retry takes him to, if he has taken any.
    pub checkpoint: Option<usize>,
    /// The buttons from the start into it.
    pub recording: Recording,
    /// The run at their end.
    pub end: Play,
}

/// A search of one level for traps, which its caller runs a round at a time.
pub struct Finder {
    level: Level,
    changes: Arc<Changes>,
    finder: TrapFinder<TrapLevel>,
}

impl Finder {
    /// A search that has not played a tick yet. It fails if there is no way to finish the level.
    pub fn new(level: &Level, options: Options) -> Result<Self, FileError> {
        Ok(Self::guided(&Guide::new(level)?, options))
    }

    /// As [`Self::new`], with a set-up that other searches of the level share, and with its end.
    pub fn guided(guide: &Guide, options: Options) -> Self {
        let (level, start) = (guide.level(), guide.start().clone());
        let (changes, flags) = (Arc::new(Changes::new(guide)), checkpoints(&start));
        let puzzle = TrapLevel {
            finish: guide.puzzle(false),
            changes: changes.clone(),
            has_checkpoints: !flags.is_empty(),
            only: options.checkpoint.and_then(|number| flags.get(number.checked_sub(1)?).copied()),
        };
        let spare_ticks = if options.quick { 0 } else { Settings::default().spare_ticks };
        let settings = Settings {
            spare_ticks,
            threads: options.threads,
            snapshot_bytes: options.snapshot_bytes,
        };
        let (known, mut route) = (options.route.unwrap_or_default(), Replay::default());
        known.ticks().take_while(is_plain).for_each(|held| route.push(held));
        let finder = TrapFinder::with_route(puzzle, start, settings, &route);
        Self { level: level.clone(), changes, finder }
    }

    /// Runs one round, and returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.finder.advance()
    }

    /// How far it has come.
    pub fn coverage(&self) -> Coverage {
        self.finder.coverage()
    }

    /// Each trap that it has found so far, once. It plays each from the start.
    pub fn traps(&self) -> Vec<Trap> {
        self.finder.traps().into_iter().map(|trap| self.played(trap)).collect()
    }

    fn played(&self, trap: traps::Trap) -> Trap {
        let (mut end, mut buttons) = (Play::new(&self.level, 0), trap.replay.ticks());
        let [before, after, end] =
            [trap.step.start, trap.step.end, trap.replay.duration()].map(|at| {
                buttons
                    .by_ref()
                    .take((at.0 - end.ticks().0) as usize)
                    .for_each(|held| end.step(held));
                end.clone()
            });
        let flag = checkpoints(&end).iter().position(|&id| Some(id) == end.world.state.checkpoint);
        let recording = Recording::of(0, trap.replay);
        Trap {
            sort: trap.sort,
            cell: cell_of(&end.world, end.world.state.hero),
            step: words::step(&self.level, &self.changes, &before, &after),
            checkpoint: flag.map(|nth| nth + 1),
            recording,
            end,
        }
    }
}
