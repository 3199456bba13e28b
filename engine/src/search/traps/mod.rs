//! Finding traps, or softlocks: states in which the player lives on and can no longer win.
//!
//! A game implements [`TrapPuzzle`], and a [`TrapFinder`] does the rest. Like a [`Search`](super::Search)
//! it knows no clock, runs a short round at a time, and gives the same result on every machine and
//! on any number of threads.
//!
//! It plays moves from each place that the player can get to, and keeps the graph of where they
//! lead. A place is safe if the graph leads from it to a win. From each of the others it searches for a
//! way to a safe one, briefly at first, and hard before it calls one a trap. A trap is no proof that
//! there is no way out, and to find none is no proof that there are none.
//!
//! ```
//! use bb_engine::prelude::*;
//! use bb_engine::search::traps::{Settings, Sort, TrapFinder, TrapPuzzle};
//! use bb_engine::search::{Puzzle, Standing, Survey};
//!
//! const LEFT: Button = Button::new(0, "left");
//! const RIGHT: Button = Button::new(1, "right");
//!
//! /// A road with its end on the right, and on the left a step that cannot be climbed.
//! #[derive(Clone)]
//! struct Road;
//!
//! impl Puzzle for Road {
//!     type State = i32;
//!
//!     fn step(&self, x: &mut i32, held: Buttons) -> Standing {
//!         let furthest = if *x < 0 { -1 } else { 80 };
//!         *x = (*x + i32::from(held.has(RIGHT)) - i32::from(held.has(LEFT))).clamp(-40, furthest);
//!         if *x == 80 { Standing::Won } else { Standing::Open }
//!     }
//!
//!     fn choices(&self, _: &i32) -> Vec<Buttons> {
//!         vec![RIGHT.into(), LEFT.into()]
//!     }
//!
//!     fn survey(&self, x: &i32) -> Survey {
//!         Survey { region: self.spot(x), distance: x.abs_diff(80), ..Survey::default() }
//!     }
//!
//!     fn position(&self, &x: &i32) -> IVec2 {
//!         ivec2(x, 0)
//!     }
//!
//!     fn bytes(&self, _: &i32) -> usize {
//!         4
//!     }
//! }
//!
//! impl TrapPuzzle for Road {
//!     const TILE: i32 = 8;
//!
//!     fn spot(&self, x: &i32) -> u64 {
//!         x.div_euclid(8) as u64
//!     }
//! }
//!
//! let mut finder = TrapFinder::new(Road, 20, Settings::default());
//! while finder.advance() {}
//! let [trap] = &finder.traps()[..] else { panic!("there is one trap") };
//! let mut x = 20;
//! trap.replay.ticks().take(trap.step.end.0 as usize).for_each(|held| _ = Road.step(&mut x, held));
//! assert_eq!((trap.sort, x), (Sort::Retry, -1));
//! ```

mod atlas;
mod escape;
mod explore;
mod groups;
mod inquiry;
mod novelty;
mod puzzle;
mod report;
mod walk;

use std::collections::VecDeque;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

pub use self::puzzle::{Flag, Placed, Situation, TrapPuzzle};
pub use self::report::{Coverage, Shade, Sort, Trap};

use self::atlas::{Atlas, PlaceId, START, Verdict};
use self::escape::{Aim, Escape};
use self::inquiry::{Finding, Trials};
use self::novelty::Seen;
use self::report::Found;
use self::walk::Walk;
use super::Move;
use super::tree::{NodeId, Tree};
use crate::geom::IVec2;
use crate::input::{Buttons, Replay};
use crate::random::Kiss;

/// It explores for this many ticks, and then judges what it can, so that a run which is cut short
/// has something to show.
const WAVE: u64 = 150_000;
/// The most random plays for each place, with spare ticks.
const WANDERS: usize = 6;
/// It gives up when its tables have grown to this many bytes.
const TABLE_BYTES: usize = 200 << 20;

/// How to look for traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The ticks for each of three further checks that only a small level can have in full: every set
    /// of flags, more random play, and samples of the places that were passed over.
    pub spare_ticks: u64,
    /// The threads that share a round. With one, none is started. It never changes the result.
    pub threads: usize,
    /// The bytes that may go to clones of states. It never changes the result.
    pub snapshot_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { spare_ticks: 80_000, threads: 1, snapshot_bytes: 64 << 20 }
    }
}

/// What takes more than a round.
enum Job<P: TrapPuzzle<I>, I: Move> {
    Search { place: PlaceId, escape: Box<Escape<P, I>>, shown: Option<NodeId> },
    Trials { place: PlaceId, state: P::State, trials: Trials<I> },
}

/// What is done when all that was found so far has been judged. Each lasts until so many ticks.
#[derive(Clone, Copy)]
enum Pass {
    /// Looking briefly for a first win. Exploring often finds one that the guess leads away from.
    Opening,
    /// Exploring each place with a new pair.
    Pairs,
    /// Exploring each place with a new set of flags.
    Sets(u64),
    /// Playing at random, so many more times.
    Wanders(u64, usize),
    /// Judging places that were passed over.
    Samples(u64),
}

/// A search for the traps of a [`TrapPuzzle`]. See [the module](self) for an example.
pub struct TrapFinder<P: TrapPuzzle<I>, I: Move = Buttons> {
    puzzle: P,
    settings: Settings,
    /// The inputs that lead to each place. A node's region is its place.
    tree: Tree<P::State, I>,
    atlas: Arc<Atlas>,
    seen: Seen,
    /// Each tile that he has passed, with the place that he then came to.
    trodden: HashSet<(IVec2, PlaceId)>,
    /// The places to explore, and those that may be if there is time.
    queue: VecDeque<PlaceId>,
    sets: VecDeque<PlaceId>,
    /// The walks from those that were played before their turn.
    ahead: HashMap<NodeId, Vec<Walk<I>>>,
    /// The places to judge. The last is the first.
    suspects: Vec<PlaceId>,
    findings: HashMap<PlaceId, Finding>,
    found: Vec<Found>,
    /// Where the checkpoint that was taken last puts him.
    last_return: Option<PlaceId>,
    pass: Pass,
    job: Option<Job<P, I>>,
    random: Kiss,
    ticks: u64,
    wave_end: u64,
    /// The most ticks that a search went without a discovery, and still succeeded.
    longest_stall: u64,
    /// Whether a hard search has been made from the start, since exploring found no win either.
    is_start_searched: bool,
    is_done: bool,
}

fn at_rest<I: Move>(held: I) -> I {
    I::of(held.into().at_rest())
}

impl<P: TrapPuzzle<I>, I: Move> TrapFinder<P, I> {
    /// A finder that has not played a tick yet.
    pub fn new(puzzle: P, start: P::State, settings: Settings) -> Self {
        let mut finder = Self {
            puzzle,
            settings,
            tree: Tree::new(start),
            atlas: Arc::default(),
            seen: Seen::default(),
            trodden: HashSet::new(),
            queue: VecDeque::new(),
            sets: VecDeque::new(),
            ahead: HashMap::new(),
            suspects: Vec::new(),
            findings: HashMap::new(),
            found: Vec::new(),
            last_return: None,
            pass: Pass::Opening,
            job: None,
            random: Kiss::new(0),
            ticks: 0,
            wave_end: 0,
            longest_stall: 0,
            is_start_searched: false,
            is_done: false,
        };
        finder.note_start();
        finder
    }

    /// As [`Self::new`], with a route from the start that has no retry in it. If that wins, it spares
    /// the first search.
    pub fn with_route(puzzle: P, start: P::State, settings: Settings, route: &Replay) -> Self {
        let mut finder = Self::new(puzzle, start, settings);
        finder.follow(START, route);
        finder
    }

    /// Runs one round, of about a thousand ticks for each thread, and returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        if self.is_done || self.atlas.bytes > TABLE_BYTES || self.puzzle.is_late() {
            return false;
        }
        match self.job.take() {
            Some(Job::Search { place, mut escape, shown }) => {
                let (before, goes_on) = (escape.ticks(), escape.advance());
                self.ticks += escape.ticks() - before;
                // One that was cut short has shown nothing.
                if goes_on || self.puzzle.is_late() {
                    self.job = Some(Job::Search { place, escape, shown });
                } else {
                    self.conclude(place, *escape, shown);
                }
            }
            Some(Job::Trials { place, state, trials }) => self.try_to_live(place, state, trials),
            None => self.is_done = !(self.explore_on() || self.judge_on() || self.pass_on()),
        }
        !self.is_done
    }

    /// Explores a place if it is time to, and returns whether it did.
    fn explore_on(&mut self) -> bool {
        if self.ticks >= self.wave_end {
            return false;
        }
        if self.queue.is_empty() && matches!(self.pass, Pass::Sets(end) if self.ticks < end) {
            self.sets.pop_front().into_iter().for_each(|id| self.enqueue(id));
        }
        self.queue.pop_front().map(|id| self.explore(id)).is_some()
    }

    /// Starts to judge a suspect or to look into a group, and returns whether there was one.
    fn judge_on(&mut self) -> bool {
        self.wave_end = 0;
        let has_won = self.atlas[START].is_safe();
        if !has_won && !self.queue.is_empty() {
            return false;
        } else if !has_won && !std::mem::replace(&mut self.is_start_searched, true) {
            self.search_from(START, self.hard(), None);
            return true;
        }
        self.suspects.retain(|&id| self.atlas[id].verdict == Verdict::Unknown);
        if self.suspects.is_empty() {
            self.suspects = self.atlas().suspects();
        }
        if let Some(place) = self.suspects.pop() {
            self.suspect(place);
            return true;
        } else if !has_won {
            return false;
        }
        let groups = groups::groups(&self.atlas, P::TILE);
        self.found = groups.iter().filter_map(|group| self.found_in(group)).collect();
        groups.iter().any(|group| self.look_into(group))
    }

    /// Goes on with the pass or starts the next, and returns whether there was any.
    fn pass_on(&mut self) -> bool {
        let (now, spare) = (self.ticks, self.settings.spare_ticks);
        self.wave_end = now + WAVE;
        match self.pass {
            Pass::Opening => {
                self.pass = Pass::Pairs;
                if !self.atlas[START].is_safe() {
                    self.search_from(START, Aim::First, None);
                }
            }
            _ if !self.queue.is_empty() => {}
            Pass::Pairs => {
                self.wave_end = now + now / 2 + spare;
                self.pass = Pass::Sets(self.wave_end);
            }
            Pass::Sets(end) if now < end && !self.sets.is_empty() => self.wave_end = end,
            Pass::Sets(_) => self.pass = Pass::Wanders(now + spare, WANDERS * self.atlas.wanted),
            Pass::Wanders(end, left @ 1..) if now < end => {
                let batch = left.min(2 * WANDERS);
                self.pass = Pass::Wanders(end, left - batch);
                let places = self.sample(batch, |place| place.is_wanted);
                self.wander(places);
            }
            Pass::Wanders(..) => self.pass = Pass::Samples(now + spare),
            Pass::Samples(_) if !self.atlas[START].is_safe() => {
                self.found = vec![self.lost_from_the_start()];
                return false;
            }
            Pass::Samples(end) if now < end && self.atlas.unknown > 0 => {
                for id in self.sample(1, |place| place.verdict == Verdict::Unknown) {
                    self.atlas().want(id);
                }
            }
            Pass::Samples(_) => return false,
        }
        true
    }

    /// So many places by chance, of those that pass a test. There must be one.
    fn sample(&mut self, count: usize, test: impl Fn(&atlas::Place) -> bool) -> Vec<PlaceId> {
        let all = Vec::from_iter(self.atlas.ids().filter(|&id| test(&self.atlas[id])));
        (0..count).map(|_| all[self.random.range(0..all.len() as i32) as usize]).collect()
    }
}
