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
mod chapters;
mod frontier;
mod intake;
mod probe;
mod puzzle;
mod tidy;
pub mod traps;
mod tree;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use self::puzzle::{Move, Puzzle, Standing, Survey};
pub use self::tidy::Tidy;

use self::archive::Archive;
use self::frontier::{Frontier, Manner, Novelty};
use self::probe::Report;
use self::puzzle::Hold;
use self::tree::{NodeId, ROOT, Tree};
use crate::geom::IVec2;
use crate::input::{Buttons, Replay};
use crate::time::Ticks;

/// The ticks from one kept state to the next, unless holds must be longer.
const STRIDE: u32 = 6;
/// The search gives up after this many tries in a row that found no new state.
const PATIENCE: u32 = 4000;
/// At most what a node, a region and a link take, with their share of every table at the moment
/// when it grows.
const NODE_BYTES: usize = 200;
const REGION_BYTES: usize = 800;
const LINK_BYTES: usize = 60;
/// What the tables may grow to, in bytes.
const TABLE_BYTES: usize = 300 << 20;
/// What the states that a round works on may take, in bytes, and how many a thread needs.
const ROUND_BYTES: usize = 50 << 20;
const STATES_A_THREAD: usize = 3;
/// In a second search, how much of the cost so far counts beside the ticks to go, in percent.
const THRIFT: u64 = 40;

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Buttons are never changed sooner than this after the last change.
    pub shortest_hold: Ticks,
    /// The tries in a round. Narrow rounds are short, and wide ones can keep more threads busy.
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
    /// In a second search, the ticks to the goal from each region as the first one found them.
    chart: Option<hashbrown::HashMap<u64, u32>>,
    /// How many states a round may hold at once, apart from the snapshots.
    spare_states: usize,
    progress: Progress,
    barren_tries: u32,
    /// The state that seemed nearest the goal, with its distance.
    nearest: (u32, NodeId),
    won: Option<NodeId>,
}

impl<P: Puzzle<I>, I: Move> Search<P, I> {
    /// A search from `start` that has not played a tick yet.
    pub fn new(puzzle: P, start: P::State, settings: Settings) -> Self {
        Self::charted(puzzle, start, settings, None)
    }

    fn charted(
        puzzle: P,
        start: P::State,
        settings: Settings,
        chart: Option<hashbrown::HashMap<u64, u32>>,
    ) -> Self {
        let mut search = Self {
            spare_states: ROUND_BYTES / puzzle.bytes(&start).max(1),
            puzzle,
            settings,
            tree: Tree::new(start),
            frontier: Frontier::new(if chart.is_some() { THRIFT } else { 0 }),
            archive: Archive::default(),
            chart,
            progress: Progress::default(),
            barren_tries: 0,
            nearest: (u32::MAX, ROOT),
            won: None,
        };
        search.archive.thrifty = search.chart.is_some();
        let survey = search.survey(search.tree.start());
        let region =
            search.frontier.region_of(&survey, search.puzzle.position(search.tree.start()));
        search.frontier.add(region, ROOT, 0, Some(Novelty::Pose));
        search.archive.note(&survey, 0);
        search
    }

    /// Runs one round, and returns whether there is reason to run another. There is none once it
    /// has won, has long found nothing new, or has filled its tables.
    pub fn advance(&mut self) -> bool {
        if !self.is_over() {
            let tries: Vec<_> =
                (0..self.settings.width.max(1)).map(|_| self.frontier.next()).collect();
            self.probe_all(&tries).into_iter().for_each(|report| self.take_in(report));
        }
        !self.is_over()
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

    /// After a win, starts afresh in search of a shorter and calmer route. In place of the puzzle's
    /// guess at the distance, it goes by the ways from region to region that this search found.
    #[must_use]
    pub fn again(&self) -> Self {
        let key = |(region, ticks): (u32, u32)| (self.frontier.regions[region as usize].key, ticks);
        let chart = self.archive.ticks_to_goal().map(key).collect();
        Self::charted(self.puzzle.clone(), self.tree.start().clone(), self.settings, Some(chart))
    }

    fn is_over(&self) -> bool {
        let bytes = self.tree.len() as usize
            * (NODE_BYTES + 3 * (size_of::<I>() - size_of::<Buttons>()))
            + self.frontier.regions.len() * REGION_BYTES
            + self.archive.links() * LINK_BYTES;
        self.won.is_some() || self.barren_tries >= PATIENCE || bytes > TABLE_BYTES
    }

    fn stride(&self) -> u32 {
        STRIDE.max(self.settings.shortest_hold.0)
    }

    fn survey(&self, state: &P::State) -> Survey {
        let mut survey = self.puzzle.survey(state);
        if let Some(chart) = &self.chart {
            survey.distance = chart.get(&survey.region).copied().unwrap_or(u32::MAX);
        }
        survey
    }

    /// The reports come in the order of the tries, whichever thread made them.
    fn probe_all(&self, tries: &[(NodeId, Manner)]) -> Vec<Report<P::State, I>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let turns = turns.map_while(|turn| Some((turn, *tries.get(turn)?)));
            turns.map(|(turn, (from, manner))| (turn, self.probe(from, manner))).collect::<Vec<_>>()
        };
        let mut reports =
            match self.settings.threads.min(tries.len()).min(self.spare_states / STATES_A_THREAD) {
                0 | 1 => work(),
                threads => std::thread::scope(|scope| {
                    // A thread that the system refuses leaves its share to the others.
                    let start = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
                    let others: Vec<_> = (1..threads).filter_map(start).collect();
                    let mut reports = work();
                    for other in others {
                        reports.extend(
                            other.join().unwrap_or_else(|why| std::panic::resume_unwind(why)),
                        );
                    }
                    reports
                }),
            };
        reports.sort_by_key(|report| report.0);
        reports.into_iter().map(|report| report.1).collect()
    }
}

fn replay_of<I: Move>(holds: &[Hold<I>]) -> Replay {
    let mut replay = Replay::default();
    for hold in holds {
        replay.hold(hold.held.into(), hold.ticks);
    }
    replay
}
