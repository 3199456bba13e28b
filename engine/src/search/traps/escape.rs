//! A search for a way out of a place: to a win, or to any place that is known to be safe.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::{HashMap, HashSet};

use super::atlas::Atlas;
use super::puzzle::TrapPuzzle;
use super::walk::Arrival;
use crate::geom::{IVec2, Rect};
use crate::input::Replay;
use crate::search::{Move, Puzzle, Search, Settings, Standing, Survey};

/// It looks at where he is once in so many ticks.
const GLANCE: u32 = 6;
/// A search counts no state that is lost, so each try is taken to have this many.
const LOST_A_TRY: u64 = 3;
/// The most tries in a round.
const WIDTH: u32 = 8;

/// What a search is for, which also says how long it goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// A first win that is easily found.
    First,
    /// A way out that is easily found. It keeps out of places that are doubted already.
    Quick,
    /// Any way out. It lasts for at least this many ticks after its last discovery.
    Hard(u64),
    /// A checkpoint, by one who has saved this often.
    Save(u32),
}

impl Aim {
    /// The ticks without a discovery after which it gives up. The more there is to a place, the
    /// more there is to try in it.
    fn patience(self, discoveries: usize) -> u64 {
        let (least, each, most) = match self {
            Self::Quick => (2_500, 100, 20_000),
            Self::First => (80_000, 0, 80_000),
            Self::Hard(least) => (least.max(80_000), 2_000, least.max(600_000)),
            Self::Save(_) => (10_000, 300, 100_000),
        };
        (least + each * discoveries as u64).min(most)
    }

    /// The ticks without coming nearer the goal after which it gives up, whatever it discovers. Where
    /// things can be moved, discoveries never end.
    fn faith(self) -> u64 {
        match self {
            Self::First => 150_000,
            Self::Quick => 25_000,
            Self::Hard(_) | Self::Save(_) => u64::MAX,
        }
    }
}

/// What a search has come across. Its threads come in any order, so nothing here depends on one.
#[derive(Default)]
struct Notes {
    /// How it stands at each place.
    standings: HashMap<u64, Standing>,
    area: Option<Rect>,
    /// Each site and each thing.
    discoveries: HashSet<u64>,
}

#[derive(Clone)]
struct WayOut<P> {
    puzzle: P,
    aim: Aim,
    atlas: Arc<Atlas>,
    notes: Arc<Mutex<Notes>>,
}

fn read(notes: &Mutex<Notes>) -> MutexGuard<'_, Notes> {
    notes.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<P> WayOut<P> {
    fn look<I: Move>(&self, state: &P::State) -> Standing
    where
        P: TrapPuzzle<I>,
    {
        let Arrival { keys, situation, at, .. } = Arrival::of(&self.puzzle, state, false);
        let (notes, atlas) = (&mut *read(&self.notes), &self.atlas);
        let room = Rect::around(at, IVec2::splat(8 * P::TILE));
        notes.area = Some(notes.area.map_or(room, |area| area.union(room)));
        if let Some(&standing) = notes.standings.get(&keys.place) {
            return standing;
        }
        notes.discoveries.insert(keys.site);
        notes.discoveries.extend(situation.things.iter().map(|thing| thing.key));

        let is_safe = || match atlas.find(keys.place) {
            Some(id) => atlas[id].is_safe(),
            None => atlas.model_for(keys, &situation.sorted()).is_some(),
        };
        let standing = match self.aim {
            Aim::Save(_) => Standing::Open,
            _ if is_safe() => Standing::Won,
            Aim::Quick if atlas.doubter_of(keys.place).is_some() => Standing::Lost,
            _ => Standing::Open,
        };
        notes.standings.insert(keys.place, standing);
        standing
    }
}

impl<P: TrapPuzzle<I>, I: Move> Puzzle<I> for WayOut<P> {
    /// With the ticks since the search's start.
    type State = (P::State, u32);

    fn step(&self, (state, ticks): &mut Self::State, held: I) -> Standing {
        *ticks += 1;
        let standing = match self.aim {
            Aim::Save(_) => self.puzzle.step(state, held),
            _ => self.puzzle.step_without_saving(state, held),
        };
        match (standing, self.aim) {
            (Standing::Open, Aim::Save(saves)) if self.puzzle.saves(state) > saves => Standing::Won,
            (Standing::Open, _) if ticks.is_multiple_of(GLANCE) && self.puzzle.is_steady(state) => {
                self.look(state)
            }
            _ => standing,
        }
    }

    fn choices(&self, state: &Self::State) -> Vec<I> {
        self.puzzle.choices(&state.0)
    }

    fn survey(&self, state: &Self::State) -> Survey {
        self.puzzle.survey(&state.0)
    }

    fn changes(&self, state: &Self::State) -> Vec<u64> {
        self.puzzle.changes(&state.0)
    }

    fn position(&self, state: &Self::State) -> IVec2 {
        self.puzzle.position(&state.0)
    }

    fn bytes(&self, state: &Self::State) -> usize {
        self.puzzle.bytes(&state.0)
    }

    fn is_late(&self) -> bool {
        self.puzzle.is_late()
    }
}

pub(super) struct Escape<P: TrapPuzzle<I>, I: Move> {
    pub aim: Aim,
    search: Search<WayOut<P>, I>,
    notes: Arc<Mutex<Notes>>,
    /// The discoveries so far, the ticks at the last, and the most ticks from one to the next.
    discoveries: usize,
    discovered_at: u64,
    longest_stall: u64,
    /// The least distance so far, and the ticks when it came to that.
    nearest: (u32, u64),
}

/// How a search ended.
pub(super) enum Outcome {
    /// With the most ticks that it played from one discovery to the next.
    Found(Replay, u64),
    /// With the key of each place that it met, and a box round them.
    Failed(Vec<u64>, Rect),
}

impl<P: TrapPuzzle<I>, I: Move> Escape<P, I> {
    pub(super) fn new(
        puzzle: P,
        start: P::State,
        aim: Aim,
        atlas: Arc<Atlas>,
        settings: super::Settings,
    ) -> Self {
        let notes = Arc::<Mutex<Notes>>::default();
        let way_out = WayOut { puzzle, aim, atlas, notes: notes.clone() };
        let (threads, snapshot_bytes) = (settings.threads, settings.snapshot_bytes / 4);
        let settings = Settings { width: WIDTH, threads, snapshot_bytes, ..Settings::default() };
        let search = Search::new(way_out, (start, 0), settings);
        let nearest = (u32::MAX, 0);
        Self { aim, search, notes, discoveries: 0, discovered_at: 0, longest_stall: 0, nearest }
    }

    /// About the ticks that it has played, less those played twice for want of memory.
    pub(super) fn ticks(&self) -> u64 {
        (self.search.progress().nodes + self.search.tries * LOST_A_TRY) * u64::from(GLANCE)
    }

    /// Plays on a little, and returns whether there is reason to play more.
    pub(super) fn advance(&mut self) -> bool {
        let (goes_on, ticks) = (self.search.advance(), self.ticks());
        // Only one thread stops within a round, so nothing may be decided there.
        if !self.search.round.is_empty() {
            return goes_on;
        }
        self.longest_stall = self.longest_stall.max(ticks - self.discovered_at);
        let discoveries = read(&self.notes).discoveries.len();
        if std::mem::replace(&mut self.discoveries, discoveries) < discoveries {
            self.discovered_at = ticks;
        }
        self.nearest = self.nearest.min((self.search.nearest.0, ticks));
        goes_on
            && ticks - self.discovered_at < self.aim.patience(discoveries)
            && ticks - self.nearest.1 < self.aim.faith()
    }

    pub(super) fn outcome(self) -> Outcome {
        let notes = std::mem::take(&mut *read(&self.notes));
        let mut met = Vec::from_iter(notes.standings.into_keys());
        met.sort_unstable();
        match self.search.route() {
            Some(route) => Outcome::Found(route, self.longest_stall),
            None => Outcome::Failed(met, notes.area.unwrap_or_default()),
        }
    }
}
