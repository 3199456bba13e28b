//! Checking one state of the level, solving it and looking for its traps, a short step at a time.

use std::convert::Infallible;

use bb_engine::backend::Cancelled;
use bb_engine::input::Replay;
use bb_engine::prelude::*;

use crate::authoring;
use crate::editor::Document;
use crate::editor::cells::cell_at;
use crate::editor::things::title;
use crate::level::{Faults, Level};
use crate::play::{Outcome, Play, Recording};
use crate::solver::traps::{self, Finder, Sort};
use crate::solver::{Guide, Solver, Task};

/// The states that the solver may look at, and the ticks that the trap finder may play.
const MOST_STATES: u64 = 200_000;
const MOST_TICKS: u64 = 4_000_000;
/// After so many states with no win it says so, and goes on.
const DOUBT: u64 = 20_000;
/// Things are numbered as lines from here on, since the first line stands for the level as a whole.
const FIRST_LINE: u32 = 2;

/// Something that is wrong with the level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Where it is, unless it is one of the whole level.
    pub cell: Option<Cell>,
    /// What it is, and how to mend it.
    pub words: String,
}

/// A run that wins.
pub(in crate::editor) struct Win {
    pub(super) replay: Replay,
    pub(super) start: Play,
    /// The hero's middle in each tick.
    pub points: Vec<IVec2>,
}

pub(super) enum Finding {
    Problems(Vec<Problem>),
    Unasked,
    Win(Box<Win>),
    /// With a pixel in each place that the hero came to.
    NoWay(Problem, Vec<IVec2>),
    /// With whether the finder has stopped short of the whole level.
    Traps(Vec<Problem>, bool),
}

/// A message of `check`, as a sentence.
pub(in crate::editor) fn worded(cause: &str) -> String {
    format!("{}.", title(&cause.replace('`', "")).trim_end_matches('.')).replace("?.", "?")
}

enum Stage {
    Check,
    Retry(Box<Level>),
    /// With the best win so far, and whether that has been looked at since the solver's first.
    Solve(Guide, Box<Solver>, Option<Replay>, bool),
    /// With how many traps have been told of.
    Traps(Box<Finder>, usize),
    Done,
}

/// Each item is a step, with what it found.
pub(super) struct Job {
    document: Document,
    solves: bool,
    earlier: Option<Replay>,
    cancelled: Cancelled,
    stage: Stage,
}

impl Iterator for Job {
    type Item = Option<Finding>;

    fn next(&mut self) -> Option<Self::Item> {
        let (stage, finding) = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Check => self.check(),
            Stage::Retry(level) => self.retry(&level),
            Stage::Solve(guide, solver, best, is_told) => solve(guide, solver, best, is_told),
            Stage::Traps(finder, told) => find_traps(finder, told),
            Stage::Done => return None,
        };
        self.stage = stage;
        Some(finding)
    }
}

impl Job {
    /// `earlier` is the buttons that won the level before it was changed.
    pub(super) fn new(
        document: Document,
        solves: bool,
        earlier: Option<Replay>,
        cancelled: Cancelled,
    ) -> Self {
        Self { document, solves, earlier, cancelled, stage: Stage::Check }
    }

    fn check(&self) -> (Stage, Option<Finding>) {
        let (mut things, mut faults) = (self.document.things.clone(), Faults::default());
        things.iter_mut().zip(FIRST_LINE..).for_each(|(thing, line)| thing.line = line);
        let mut level = self.document.level_of(things, &mut faults);
        level.source = None;
        authoring::check_level(&level, &mut faults);
        let problems = faults.into_iter().map(|fault| {
            let thing = fault
                .line
                .checked_sub(FIRST_LINE)
                .and_then(|at| self.document.things.get(at as usize));
            Problem {
                cell: thing.map(|thing| cell_at(thing.area.centre())),
                words: worded(&fault.cause),
            }
        });
        let problems = Some(Finding::Problems(problems.collect()));
        (if self.solves { Stage::Retry(Box::new(level)) } else { Stage::Done }, problems)
    }

    /// Most edits leave the last route winning, or the author's own, and that can be shown at once.
    fn retry(&mut self, level: &Level) -> (Stage, Option<Finding>) {
        let cancelled = self.cancelled.clone();
        let task = Task { polish: true, budget: Some(MOST_STATES), ..Task::default() };
        let guide = Guide::until(level, move || cancelled.get());
        let Ok((solver, guide)) = guide.and_then(|it| Ok((Solver::guided(&it, task)?, it))) else {
            return (Stage::Done, Some(Finding::Unasked));
        };
        let own = self.document.run.as_ref().map(|run| run.replay.clone());
        let mut known = self.earlier.take().into_iter().chain(own);
        let win = known.find_map(|replay| win_of(&guide, &replay));
        let best = win.as_ref().map(|win| win.replay.clone());
        (Stage::Solve(guide, Box::new(solver), best, false), win.map(Finding::Win))
    }
}

fn solve(
    guide: Guide,
    mut solver: Box<Solver>,
    best: Option<Replay>,
    is_told: bool,
) -> (Stage, Option<Finding>) {
    // A calm route will do. A short one takes ten times as long, and the traps are waiting.
    solver.hurry();
    let was_hopeful = solver.progress().nodes < DOUBT;
    let goes_on = solver.advance();
    let is_due = !goes_on || solver.has_won() && !is_told;
    let route = is_due.then(|| solver.route()).flatten();
    let is_better = |route: &Replay| {
        best.as_ref().is_none_or(|best| route.duration() <= best.duration() && route != best)
    };
    let win = route.filter(is_better).and_then(|route| win_of(&guide, &route));
    let best = win.as_ref().map(|win| win.replay.clone()).or(best);
    let doubts = best.is_none() && (!goes_on || was_hopeful && solver.progress().nodes >= DOUBT);
    let no_way = doubts.then(|| Finding::NoWay(miss(&solver), solver.reached().collect()));
    let stage = match best {
        _ if goes_on => Stage::Solve(guide, solver, best, is_told || is_due),
        None => Stage::Done,
        route => {
            let options = traps::Options { route, quick: true, ..Default::default() };
            Stage::Traps(Box::new(Finder::guided(&guide, options)), 0)
        }
    };
    (stage, win.map(Finding::Win).or(no_way))
}

fn win_of(guide: &Guide, replay: &Replay) -> Option<Box<Win>> {
    let (mut recording, mut points) = (Recording::of(0, replay.clone()), Vec::new());
    let Ok(end) = recording.run_from(guide.start().clone(), |play| {
        points.push(play.world[play.world.state.hero].rect().centre());
        Ok::<_, Infallible>(())
    });
    (points.len()..replay.duration().0 as usize).for_each(|_| recording.replay.pop());
    let win = || Box::new(Win { replay: recording.replay, start: guide.start().clone(), points });
    (end.outcome() == Outcome::Won && end.returns() == 0).then(win)
}

fn miss(solver: &Solver) -> Problem {
    let miss = solver.miss();
    let goal = miss.as_ref().and_then(|miss| miss.goals.first()).map_or("end", |goal| goal.0);
    let words = format!(
        "The solver has found no way to the {}. It came nearest here.",
        goal.replace('_', " ")
    );
    Problem { cell: miss.map(|miss| miss.nearest), words }
}

fn find_traps(mut finder: Box<Finder>, told: usize) -> (Stage, Option<Finding>) {
    let (goes_on, coverage) = (finder.advance(), finder.coverage());
    let is_partial = goes_on && coverage.ticks >= MOST_TICKS;
    let goes_on = goes_on && !is_partial;
    let is_due = coverage.traps != told || !goes_on;
    let traps = is_due.then(|| finder.traps()).map(|traps| {
        let problems = traps.into_iter().map(|trap| {
            let end = match trap.sort {
                Sort::Retry => "only a retry gets him out",
                Sort::Deadly => "he dies each time that he comes back",
                _ => "a retry does not help",
            };
            let words = format!("A trap: the hero cannot win after {}, and {end}.", trap.step);
            Problem { cell: Some(trap.cell), words }
        });
        Finding::Traps(problems.collect(), is_partial)
    });
    (if goes_on { Stage::Traps(finder, coverage.traps) } else { Stage::Done }, traps)
}
