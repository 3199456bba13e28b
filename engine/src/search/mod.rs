//! Finding the buttons that win a game, by playing clones of it.
//!
//! A game implements [`Puzzle`], and a [`Search`] does the rest. It knows no clock: the caller runs
//! it a round at a time, for as long as it likes. The same rounds give the same result on any number
//! of threads and in any amount of memory.
//!
//! ```
//! use bb_engine::prelude::*;
//! use bb_engine::search::{Puzzle, Search, Settings, Standing, Survey};
//!
//! const GO: Button = Button::new(0, "go");
//!
//! /// A road whose middle can be crossed only in the second half of every 100 ticks.
//! #[derive(Clone)]
//! struct Crossing;
//!
//! impl Puzzle for Crossing {
//!     /// The place and the time.
//!     type State = (u32, u32);
//!
//!     fn step(&self, (x, time): &mut (u32, u32), held: Buttons) -> Standing {
//!         (*x, *time) = (*x + u32::from(held.has(GO)), *time + 1);
//!         match *x {
//!             20..40 if *time % 100 < 50 => Standing::Lost,
//!             60 => Standing::Won,
//!             _ => Standing::Open,
//!         }
//!     }
//!
//!     fn choices(&self, _: &(u32, u32)) -> Vec<Buttons> {
//!         vec![GO.into(), Buttons::NONE]
//!     }
//!
//!     fn survey(&self, &(x, _): &(u32, u32)) -> Survey {
//!         Survey { region: (x / 8).into(), pose: x.into(), distance: 60 - x, ..Survey::default() }
//!     }
//!
//!     fn position(&self, &(x, _): &(u32, u32)) -> IVec2 {
//!         ivec2(x as i32, 0)
//!     }
//!
//!     fn bytes(&self, _: &(u32, u32)) -> usize {
//!         8
//!     }
//! }
//!
//! let mut search = Search::new(Crossing, (0, 0), Settings::default());
//! while search.advance() {}
//! let route = search.route().unwrap();
//! assert_eq!(route.ticks().filter(|held| held.has(GO)).count(), 60);
//! ```

mod archive;
mod beam;
mod frontier;
mod groups;
mod intake;
mod probe;
mod puzzle;
mod queue;
mod shorten;
mod sight;
mod threads;
mod tidy;
pub mod traps;
mod tree;

pub use self::puzzle::{Move, Puzzle, Standing, Survey};
pub use self::shorten::Shorten;
pub use self::tidy::Tidy;

use self::archive::{Archive, Novelty};
use self::frontier::{Frontier, Manner};
use self::probe::Report;
use self::puzzle::Hold;
use self::sight::Sight;
use self::tree::{NodeId, ROOT, Tree};
use crate::geom::IVec2;
use crate::input::{Buttons, Replay};
use crate::time::Ticks;

/// The ticks from one kept state to the next, unless holds must be longer.
const STRIDE: u32 = 6;
/// The search gives up after this many tries in a row that found no new state.
const PATIENCE: u32 = 4000;
/// At most what a node, a region and an arrangement take, with their share of every table at the moment
/// when it grows.
const NODE_BYTES: usize = 200;
const REGION_BYTES: usize = 800;
const ARRANGEMENT_BYTES: usize = 700;
/// What the tables may grow to, in bytes.
const TABLE_BYTES: usize = 300 << 20;
/// What the states that a round works on may take, in bytes, and how many a thread needs.
const ROUND_BYTES: usize = 50 << 20;
const STATES_A_THREAD: usize = 3;

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Buttons are never changed sooner than this after the last change.
    pub shortest_hold: Ticks,
    /// The most tries in a round. Narrow rounds are short, and wide ones can keep more threads busy.
    /// While the search is coming nearer the goal, a round is one try.
    pub width: u32,
    /// The threads that share a round. With one, none is started. It never changes the result.
    pub threads: usize,
    /// The bytes that may go to clones of states. With fewer, more ticks are played twice. It never
    /// changes the result. All else in a search takes at most 400 MiB more, unless one state is huge.
    pub snapshot_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { shortest_hold: Ticks(2), width: 4, threads: 1, snapshot_bytes: 64 << 20 }
    }
}

impl Settings {
    /// The shortest hold that is allowed, of at least so many ticks.
    fn hold_of(&self, ticks: u32, beat: Ticks) -> u32 {
        ticks.max(self.shortest_hold.0).next_multiple_of(beat.0.max(1))
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The states that it has looked at. This is the same on every machine, so it can be a budget.
    pub nodes: u64,
    /// The ticks that it has played.
    pub ticks: u64,
    /// The regions that it has reached.
    pub regions: usize,
}

/// A best-first search for a way to win a [`Puzzle`]. See [the module](self) for an example.
pub struct Search<P: Puzzle<I>, I: Move = Buttons> {
    puzzle: P,
    settings: Settings,
    tree: Tree<P::State, I>,
    frontier: Frontier,
    archive: Archive,
    /// The tries of the round in hand, and what came of those that have been played.
    round: Vec<(NodeId, Manner)>,
    reports: Vec<Report<P::State, I>>,
    /// How many states a round may hold at once, apart from the snapshots.
    spare_states: usize,
    progress: Progress,
    /// All its tries, and those since the last that found a new state.
    tries: u64,
    barren_tries: u32,
    /// The state that seemed nearest the goal, with its distance.
    nearest: (u32, NodeId),
    won: Option<NodeId>,
}

impl<P: Puzzle<I>, I: Move> Search<P, I> {
    /// A search from `start` that has not played a tick yet.
    pub fn new(puzzle: P, start: P::State, settings: Settings) -> Self {
        let sight = Sight::of(&puzzle, &start);
        let (mut frontier, mut archive) = (Frontier::new(), Archive::default());
        frontier.add(&sight, ROOT, 0, Some(Novelty::Pose));
        archive.note(&sight);
        Self {
            spare_states: ROUND_BYTES / puzzle.bytes(&start).max(1),
            puzzle,
            settings,
            tree: Tree::new(start),
            frontier,
            archive,
            round: Vec::new(),
            reports: Vec::new(),
            progress: Progress::default(),
            tries: 0,
            barren_tries: 0,
            nearest: (u32::MAX, ROOT),
            won: None,
        }
    }

    /// Runs one round or, on one thread, one try of it. Returns whether there is reason to go on.
    /// There is none once it has won, has long found nothing new, or has filled its tables.
    pub fn advance(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        if self.round.is_empty() {
            let width = self.frontier.width().min(self.settings.width.max(1));
            self.round.extend((0..width).map(|_| self.frontier.next()));
        }
        let threads = self.settings.threads.min(self.spare_states / STATES_A_THREAD);
        let unplayed = &self.round[self.reports.len()..];
        let tries = if threads > 1 { unplayed } else { &unplayed[..1] };
        let reports = threads::share(threads, tries, |&(from, how)| self.probe(from, how));
        self.reports.extend(reports);
        if self.reports.len() == self.round.len() {
            self.round.clear();
            std::mem::take(&mut self.reports).into_iter().for_each(|report| self.take_in(report));
        }
        !self.is_over()
    }

    /// Whether it has long found nothing new. That is a strong hint that there is no route, and no proof.
    pub fn is_exhausted(&self) -> bool {
        self.barren_tries >= PATIENCE
    }

    /// The buttons that win, once it has found some.
    pub fn route(&self) -> Option<Replay> {
        self.won.map(|id| replay_of(&self.tree.path(id)))
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        Progress { regions: self.frontier.regions.len(), ..self.progress }
    }

    /// A place in each region that it has reached.
    pub fn reached(&self) -> impl Iterator<Item = IVec2> {
        self.frontier.regions.iter().map(|region| region.at)
    }

    /// The state that seemed nearest the goal.
    pub fn nearest(&self) -> P::State {
        self.tree.restore(&self.puzzle, self.nearest.1).0
    }

    /// After a win, starts on the search for a faster route.
    #[must_use]
    pub fn again(&self) -> Shorten<P, I> {
        let (start, route) = (self.tree.start().clone(), self.route().unwrap_or_default());
        Shorten::new(self.puzzle.clone(), start, &route, self.settings)
    }

    fn is_over(&self) -> bool {
        let bytes = self.tree.len() as usize
            * (NODE_BYTES + 3 * (size_of::<I>() - size_of::<Buttons>()))
            + self.frontier.regions.len() * REGION_BYTES
            + self.frontier.arrangements() * ARRANGEMENT_BYTES;
        self.won.is_some() || self.is_exhausted() || bytes > TABLE_BYTES
    }
}

fn replay_of<I: Move>(holds: &[Hold<I>]) -> Replay {
    let mut replay = Replay::default();
    for hold in holds {
        replay.hold(hold.held.into(), hold.ticks);
    }
    replay
}
