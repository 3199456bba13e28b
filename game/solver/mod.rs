//! Finding a way to finish a level without dying, by playing clones of it.
//!
//! ```
//! use hbf::level::Level;
//! use hbf::solver::{Solver, Task};
//!
//! let level = Level::from_sketch("k..@..^..D\n##########", "a.txt".as_ref()).unwrap();
//! let mut solver = Solver::new(&level, Task::default()).unwrap();
//! while solver.advance() {}
//! assert!(solver.solution().is_some());
//! ```

mod barriers;
mod choices;
mod floods;
mod graph;
mod ground;
mod heuristic;
mod mode;
mod picture;
mod puzzle;
mod reach;
pub mod traps;

use std::sync::Arc;

use bb_engine::files::FileError;
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::search::{Progress, Search, Settings, Tidy};

use self::puzzle::{LevelPuzzle, Objective};
use crate::elements::checkpoint;
use crate::level::Level;
use crate::play::{Outcome, Play, Recording};
use crate::rules::buttons::RETRY;

/// The second search may look at this many states for each tick of the first route.
const SHORTENING_NODES: u64 = 30;

/// Whether the time is up.
type IsLate = Arc<dyn Fn() -> bool + Send + Sync>;

/// What to search for, and how.
#[derive(Clone, Copy, Debug, Default)]
pub struct Task {
    /// Whether every gem has to be taken.
    pub gems: bool,
    /// A checkpoint to reach first, retry at, and win from. They count from 1, left to right.
    pub checkpoint: Option<usize>,
    /// Whether to go on after the first win, to make the route shorter and calmer.
    pub polish: bool,
    /// How fast buttons may change, and the threads and memory to use.
    pub settings: Settings,
}

/// Buttons that were played from the level's start, and won with no death.
pub struct Solution {
    /// The buttons.
    pub recording: Recording,
    /// The run at its end.
    pub end: Play,
}

/// What a search that found nothing was stuck at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Miss {
    /// The kind and cell of each goal that was next.
    pub goals: Vec<(&'static str, Cell)>,
    /// The cell from which they seemed nearest.
    pub nearest: Cell,
    /// Whether this was after the retry at [`Task::checkpoint`].
    pub after_checkpoint: bool,
}

enum Pass {
    Finding(Box<Search<LevelPuzzle>>),
    Shortening(Box<Search<LevelPuzzle>>, Replay),
    Tidying(Box<Tidy<LevelPuzzle>>),
    Done(Replay),
}

/// A search of one level, which its caller runs a round at a time.
pub struct Solver {
    level: Level,
    task: Task,
    /// The buttons up to the retry at the checkpoint, once that has been reached.
    lead_in: Replay,
    /// What the present search is for, and where it starts.
    puzzle: LevelPuzzle,
    start: Play,
    pass: Pass,
    /// What the searches before the present one took.
    spent: Progress,
    is_late: IsLate,
}

impl Solver {
    /// A search that has not played a tick yet. It fails if the level lacks what the task is about.
    pub fn new(level: &Level, task: Task) -> Result<Self, FileError> {
        Self::until(level, task, || false)
    }

    /// As [`Self::new`], with an end. Once `is_late` holds it must go on holding, and the set-up or the
    /// round in hand is cut short.
    pub fn until(
        level: &Level,
        task: Task,
        is_late: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Self, FileError> {
        let (start, is_late) = (Play::new(level, 0), Arc::new(is_late));
        let fault = |cause: String| FileError::whole(&level.file, cause);
        if puzzle::exits(&start.world).next().is_none() {
            return Err(fault("there is no way to finish; add a door or a princess".into()));
        }
        let objective = match task.checkpoint {
            None => task.finish(),
            Some(number) => {
                let all = checkpoints(&start);
                Objective::Checkpoint(
                    *number.checked_sub(1).and_then(|at| all.get(at)).ok_or_else(|| {
                        fault(format!(
                            "there is no checkpoint {number}; the level has {}",
                            all.len()
                        ))
                    })?,
                )
            }
        };
        let puzzle = LevelPuzzle::new(&start.world, objective, is_late.clone());
        let pass =
            Pass::Finding(Box::new(Search::new(puzzle.clone(), start.clone(), task.settings)));
        let (lead_in, spent) = Default::default();
        Ok(Self { level: level.clone(), task, lead_in, puzzle, start, pass, spent, is_late })
    }

    /// Runs one round, and returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let goes_on = match &mut self.pass {
            Pass::Finding(search) => search.advance(),
            Pass::Shortening(search, first) => {
                search.advance()
                    && search.progress().nodes < SHORTENING_NODES * u64::from(first.duration().0)
            }
            Pass::Tidying(tidy) => tidy.advance(),
            Pass::Done(_) => return false,
        };
        (goes_on || self.move_on()) && !(self.is_late)()
    }

    /// Gives up on a shorter route, if that is what it is after, to leave time for tidying.
    pub fn hurry(&mut self) {
        if matches!(self.pass, Pass::Shortening(..)) {
            self.move_on();
        }
    }

    /// Starts the next pass if the present one has a route, and returns whether that is not the end.
    fn move_on(&mut self) -> bool {
        let Some(route) = self.route() else { return false };
        self.spent = self.progress();
        let (puzzle, start) = (self.puzzle.clone(), self.start.clone());
        self.pass = match &self.pass {
            _ if matches!(puzzle.objective, Objective::Checkpoint(_)) => self.retry_after(route),
            Pass::Finding(search) if self.task.polish => {
                Pass::Shortening(Box::new(search.again()), route)
            }
            Pass::Shortening(..) => Pass::Tidying(Box::new(Tidy::new(
                puzzle,
                start,
                &route,
                self.task.settings.shortest_hold,
            ))),
            _ => Pass::Done(route),
        };
        !matches!(self.pass, Pass::Done(_))
    }

    /// The states and ticks of all its searches so far, and the regions of the widest.
    pub fn progress(&self) -> Progress {
        let (Pass::Finding(search) | Pass::Shortening(search, _)) = &self.pass else {
            return self.spent;
        };
        let (now, spent) = (search.progress(), self.spent);
        Progress {
            nodes: spent.nodes + now.nodes,
            ticks: spent.ticks + now.ticks,
            regions: spent.regions.max(now.regions),
        }
    }

    /// Whether it has a route, and is at most improving it.
    pub fn has_won(&self) -> bool {
        !matches!(self.pass, Pass::Finding(_))
    }

    /// The best route so far, once it has been replayed from the start and has won again.
    pub fn solution(&self) -> Option<Solution> {
        let mut recording = Recording::new(0);
        self.lead_in
            .ticks()
            .chain(self.route()?.ticks())
            .for_each(|held| recording.replay.push(held));
        let Ok(end) = recording.run(&self.level, |_| Ok::<_, std::convert::Infallible>(()));
        (end.outcome() == Outcome::Won && end.deaths() == 0).then_some(Solution { recording, end })
    }

    /// What it has not reached, while it has no route.
    pub fn miss(&self) -> Option<Miss> {
        let Pass::Finding(search) = &self.pass else { return None };
        let world = search.nearest().world;
        let cell = |id: SpriteId| {
            let rect = world[id].rect();
            world.tiles.cell_at(rect.edge(world[id].down(), 1).centre())
        };
        Some(Miss {
            goals: self
                .puzzle
                .goals(&world)
                .into_iter()
                .map(|id| (world[id].kind(), cell(id)))
                .collect(),
            nearest: cell(world.state.hero),
            after_checkpoint: self.lead_in.duration().is_running(),
        })
    }

    /// The best route for the present puzzle.
    fn route(&self) -> Option<Replay> {
        match &self.pass {
            Pass::Finding(search) => search.route(),
            Pass::Shortening(search, first) => Some(
                search
                    .route()
                    .filter(|second| second.duration() < first.duration())
                    .unwrap_or_else(|| first.clone()),
            ),
            Pass::Tidying(tidy) => Some(tidy.route()),
            Pass::Done(route) => Some(route.clone()),
        }
    }

    /// Goes to the checkpoint, retries there as after a death, and starts the search for the finish.
    fn retry_after(&mut self, mut route: Replay) -> Pass {
        (0..self.task.settings.shortest_hold.0.max(1)).for_each(|_| route.push(RETRY));
        route.ticks().for_each(|held| self.start.step(held));
        self.puzzle = LevelPuzzle::new(&self.start.world, self.task.finish(), self.is_late.clone());
        self.lead_in = route;
        Pass::Finding(Box::new(Search::new(
            self.puzzle.clone(),
            self.start.clone(),
            self.task.settings,
        )))
    }
}

impl Task {
    fn finish(&self) -> Objective {
        if self.gems { Objective::FinishWithGems } else { Objective::Finish }
    }
}

/// From left to right, and from the top where two are in one column.
fn checkpoints(play: &Play) -> Vec<SpriteId> {
    let mut all: Vec<_> = play.world.find_all(checkpoint::KIND.name).collect();
    all.sort_by_key(|&id| play.world[id].rect().min().to_array());
    all
}
