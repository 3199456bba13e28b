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
pub mod difficulty;
mod fights;
mod flood;
mod gates;
mod graph;
mod ground;
mod guide;
mod haul;
mod heuristic;
mod mode;
mod picture;
mod puzzle;
mod reach;
mod surroundings;
mod tour;
pub mod traps;

use std::convert::Infallible;
use std::sync::Arc;

use bb_engine::files::FileError;
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::search::{Progress, Puzzle, Search, Settings, Shorten, Standing, Tidy};

pub use self::guide::Guide;

use self::puzzle::{LevelPuzzle, Objective};
use crate::elements::{checkpoint, gem};
use crate::level::Level;
use crate::play::{Outcome, Play, Recording};
use crate::rules::buttons::{ASSISTS, RETRY};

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
    /// The most states to spend on a first win. It is the same on every machine.
    pub budget: Option<u64>,
    /// Unless it is zero, every hold is a whole multiple of this, and the hero keeps a pixel clear of
    /// enemies and hazards for each three ticks of it. The greatest that wins measures a level's ease.
    pub clumsiness: Ticks,
}

/// How a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has no route yet, or is still improving one.
    Searching,
    /// It has a route, and has done with it.
    Won,
    /// It has long found nothing new. That is no proof that there is no route.
    Exhausted,
    /// It has run out of states, time or memory.
    OutOfBudget,
}

/// Buttons that were played again, and won with no death after the search took over.
pub struct Solution {
    /// The buttons, from the level's start or from the state given to [`Solver::from_play`].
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
    Shortening(Box<Shorten<LevelPuzzle>>),
    Tidying(Box<Tidy<LevelPuzzle>>),
    Done(Replay),
}

/// A search of one level, which its caller runs a round at a time.
pub struct Solver {
    guide: Guide,
    task: Task,
    /// The state that a solution is played from, and the buttons from there to the present search.
    origin: Play,
    lead_in: Recording,
    /// What the present search is for, and where it starts.
    puzzle: LevelPuzzle,
    start: Play,
    pass: Pass,
    status: Status,
    /// What the searches before the present one took.
    spent: Progress,
}

impl Solver {
    /// A search that has not played a tick yet. It fails if the level lacks what the task is about.
    pub fn new(level: &Level, task: Task) -> Result<Self, FileError> {
        Self::guided(&Guide::new(level)?, task)
    }

    /// As [`Self::new`], with a set-up that other searches of the level share.
    pub fn guided(guide: &Guide, task: Task) -> Result<Self, FileError> {
        Self::from_play(guide, guide.start().clone(), task)
    }

    /// A search from any state of the guide's level. Its solution is the buttons from there on.
    pub fn from_play(guide: &Guide, play: Play, task: Task) -> Result<Self, FileError> {
        Self::led_in(guide, play.clone(), Recording::new(0), play, task)
    }

    /// Plays a replay, and searches on from where it ends. If the hero is dying then, he first comes
    /// back. Its solution is the whole run. It fails if the replay leaves no way to do the task.
    pub fn after(guide: &Guide, replay: &Recording, task: Task) -> Result<Self, FileError> {
        let (origin, mut lead_in) =
            (Play::new(guide.level(), replay.seed), Recording::new(replay.seed));
        let mut play = origin.clone();
        let mut ticks = replay.replay.ticks();
        while let Some(held) =
            ticks.next().or(play.world.state.fate.is_death().then_some(Buttons::NONE))
            && play.goes_on_with(held)
        {
            play.step(held);
            lead_in.replay.push(held);
        }
        let fault = |cause| Err(FileError::whole(replay.file(), cause));
        match play.outcome() {
            Outcome::Lost => fault("this replay ends with no lives left, so nothing can follow it"),
            Outcome::Won if task.gems && play.world.count_kind(gem::KIND.name) > 0 => {
                fault("this replay finishes the level without every gem, so nothing can follow it")
            }
            _ => Self::led_in(guide, origin, lead_in, play, task),
        }
    }

    /// Starts from a replay that does the task, and makes it shorter and calmer. It fails if that has a
    /// death, a retry or an assist in it, or does not win.
    pub fn shortening(guide: &Guide, replay: &Recording, task: Task) -> Result<Self, FileError> {
        let (start, lead_in) = (Play::new(guide.level(), replay.seed), Recording::new(replay.seed));
        let task = Task { checkpoint: None, ..task };
        let mut solver = Self::led_in(guide, start.clone(), lead_in, start.clone(), task)?;
        let (mut play, mut route) = (start.clone(), Replay::default());
        let mut standings = replay.replay.ticks().take_while(is_plain).map(|held| {
            route.push(held);
            solver.puzzle.step(&mut play, held)
        });
        if standings.find(|&it| it != Standing::Open) != Some(Standing::Won) {
            let gems = if task.gems { " with every gem, and" } else { "" };
            let cause = format!("this replay must win{gems} with no death, retry or assist");
            return Err(FileError::whole(replay.file(), cause));
        }
        let shorten = Shorten::new(solver.puzzle.clone(), start, &route, task.settings);
        solver.pass = Pass::Shortening(Box::new(shorten));
        Ok(solver)
    }

    fn led_in(
        guide: &Guide,
        origin: Play,
        lead_in: Recording,
        start: Play,
        task: Task,
    ) -> Result<Self, FileError> {
        let mut puzzle = match task.checkpoint {
            None => guide.puzzle(task.gems),
            Some(number) => {
                let all = checkpoints(&start);
                let flag = number.checked_sub(1).and_then(|at| all.get(at)).ok_or_else(|| {
                    let cause =
                        format!("there is no checkpoint {number}; the level has {}", all.len());
                    FileError::whole(&guide.level().file, cause)
                })?;
                guide.puzzle_of(Objective::Checkpoint(*flag))
            }
        };
        puzzle.clumsiness = task.clumsiness;
        let (pass, status) = if start.outcome() == Outcome::Won {
            (Pass::Done(Replay::default()), Status::Won)
        } else {
            let search = Search::new(puzzle.clone(), start.clone(), task.settings);
            (Pass::Finding(Box::new(search)), Status::Searching)
        };
        let (guide, spent) = (guide.clone(), Progress::default());
        Ok(Self { guide, task, origin, lead_in, puzzle, start, pass, status, spent })
    }

    /// Runs one round, and returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let goes_on = match &mut self.pass {
            _ if self.status != Status::Searching => return false,
            Pass::Finding(search) => search.advance(),
            Pass::Shortening(shorten) => shorten.advance(),
            Pass::Tidying(tidy) => tidy.advance(),
            Pass::Done(_) => false,
        };
        let goes_on = (goes_on || self.move_on()) && !self.guide.is_late();
        let is_spent = self.task.budget.is_some_and(|most| self.progress().nodes >= most);
        self.status = match &self.pass {
            Pass::Finding(search) if search.is_exhausted() => Status::Exhausted,
            Pass::Finding(_) if is_spent || !goes_on => Status::OutOfBudget,
            _ if goes_on => Status::Searching,
            _ => Status::Won,
        };
        self.status == Status::Searching
    }

    /// Runs a slice, such as a frame's worth: rounds until it has looked at so many more states, or
    /// one round of tidying.
    pub fn run(&mut self, states: u64) -> Status {
        let until = self.progress().nodes.saturating_add(states);
        while self.advance()
            && self.progress().nodes < until
            && !matches!(self.pass, Pass::Tidying(_))
        {}
        self.status
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Status {
        while self.advance() {}
        self.status
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        self.status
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
            Pass::Finding(search) if self.task.polish => Pass::Shortening(Box::new(search.again())),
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
        let (now, spent) = match &self.pass {
            Pass::Finding(search) => (search.progress(), self.spent),
            Pass::Shortening(shorten) => (shorten.progress(), self.spent),
            Pass::Tidying(_) | Pass::Done(_) => return self.spent,
        };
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
        let mut recording = self.lead_in.clone();
        self.route()?.ticks().for_each(|held| recording.replay.push(held));
        let Ok(end) = recording.run_from(self.origin.clone(), |_| Ok::<_, Infallible>(()));
        let wins = end.outcome() == Outcome::Won && end.deaths() == self.start.deaths();
        wins.then_some(Solution { recording, end })
    }

    /// A pixel in each region that the hero has reached, while it has no route.
    pub fn reached(&self) -> impl Iterator<Item = IVec2> {
        let search = if let Pass::Finding(search) = &self.pass { Some(search) } else { None };
        search.into_iter().flat_map(|search| search.reached())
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
            after_checkpoint: self.task.checkpoint.is_some()
                && !matches!(self.puzzle.objective, Objective::Checkpoint(_)),
        })
    }

    /// The best route so far from where the present search began, which has not been played again.
    pub fn route(&self) -> Option<Replay> {
        match &self.pass {
            Pass::Finding(search) => search.route(),
            Pass::Shortening(shorten) => shorten.route(),
            Pass::Tidying(tidy) => Some(tidy.route()),
            Pass::Done(route) => Some(route.clone()),
        }
    }

    /// Goes to the checkpoint, retries there as after a death, and starts the search for the finish.
    fn retry_after(&mut self, mut route: Replay) -> Pass {
        (0..self.task.settings.shortest_hold.0.max(1)).for_each(|_| route.push(RETRY));
        route.ticks().for_each(|held| self.start.step(held));
        self.puzzle = self.guide.puzzle(self.task.gems);
        self.puzzle.clumsiness = self.task.clumsiness;
        route.ticks().for_each(|held| self.lead_in.replay.push(held));
        Pass::Finding(Box::new(Search::new(
            self.puzzle.clone(),
            self.start.clone(),
            self.task.settings,
        )))
    }
}

/// Whether a search could have held these buttons.
fn is_plain(held: &Buttons) -> bool {
    !held.has(RETRY) && !ASSISTS.iter().any(|&it| held.has(it))
}

/// From left to right, and from the top where two are in one column.
fn checkpoints(play: &Play) -> Vec<SpriteId> {
    let mut all: Vec<_> = play.world.find_all(checkpoint::KIND.name).collect();
    all.sort_by_key(|&id| play.world[id].rect().min().to_array());
    all
}
