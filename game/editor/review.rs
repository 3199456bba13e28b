//! Checking the level, solving it and looking for its traps, in the background after each edit.

use std::convert::Infallible;

use bb_engine::backend::{Background, Cancelled};
use bb_engine::draw::DrawList;
use bb_engine::input::Replay;
use bb_engine::prelude::*;

use super::Document;
use super::cells::cell_at;
use super::edits::Edits;
use super::things::title;
use crate::authoring;
use crate::level::{Faults, Level};
use crate::play::{Outcome, Play, Recording};
use crate::solver::traps::{self, Finder, Sort};
use crate::solver::{Solver, Task};
use crate::view::Ghost;

/// It starts once the level has been left alone for this long.
const CALM: Ticks = Ticks(12);
/// The seconds of each frame that it takes in a browser.
const SLICE: f64 = 0.006;
/// The states that the solver may look at, and the ticks that the trap finder may play.
const MOST_STATES: u64 = 200_000;
const MOST_TICKS: u64 = 4_000_000;
/// After so many states with no win it says so, and goes on.
const DOUBT: u64 = 20_000;
/// The ghost rests for this long before it sets off again.
const REST: u32 = 60;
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

/// What the solver makes of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// It is switched off, or the level has a problem that leaves nothing to search for.
    #[default]
    Unasked,
    /// It has not finished.
    Searching,
    /// It has won in this time.
    Won(Ticks),
    /// It has searched long with no win, and may still be searching.
    NoWay,
}

/// A run that wins.
pub(super) struct Win {
    replay: Replay,
    start: Play,
    /// The hero's middle in each tick.
    pub points: Vec<IVec2>,
}

enum Finding {
    Problems(Vec<Problem>),
    Unasked,
    Win(Box<Win>),
    /// With a pixel in each place that the hero came to.
    NoWay(Problem, Vec<IVec2>),
    /// With whether the finder has stopped short of the whole level.
    Traps(Vec<Problem>, bool),
}

#[derive(Default)]
pub(super) struct Review {
    is_solver_off: bool,
    work: Option<Background<Finding>>,
    /// The version of the document that was last seen, and for how long it has been so.
    seen: (u64, Ticks),
    /// The revision that the work is about.
    reviewed: Option<u64>,
    problems: Vec<Problem>,
    /// Traps, or what the solver could not get to.
    found: Vec<Problem>,
    /// Whether the level was too large for the trap finder to cover.
    is_partial: bool,
    verdict: Verdict,
    /// The last win, which is tried first on the level as it is changed.
    win: Option<(Box<Win>, Ghost, Ticks)>,
    pub reached: Vec<IVec2>,
}

/// A time, as minutes and seconds or as seconds alone.
pub(super) fn clock(time: Ticks) -> String {
    match time.as_seconds() {
        seconds if seconds < 60.0 => format!("{seconds:.1} s"),
        seconds => format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60),
    }
}

/// A message of `check`, as a sentence. Its mark shows where it is.
pub(super) fn worded(cause: &str) -> String {
    let cause =
        match cause.split_once(" at cell (").and_then(|it| Some((it.0, it.1.split_once(')')?.1))) {
            Some((before, after)) if before.starts_with("the ") => [before, after].concat(),
            _ => cause.into(),
        };
    // Here signals are joined with a tool, and need no names.
    let cause = match cause.split_once("; give it `") {
        Some((fault, how)) if how.starts_with("sends`") => {
            format!("{fault}; choose Link, and drag from it to a gate")
        }
        Some((fault, how)) if how.starts_with("needs`") => {
            format!("{fault}; choose Link, and drag to it from a lever")
        }
        _ => cause,
    };
    format!("{}.", title(&cause.replace('`', "")).trim_end_matches('.')).replace("?.", "?")
}

impl Review {
    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(&self.found)
    }

    pub(super) fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    pub(super) fn solves(&self) -> bool {
        !self.is_solver_off
    }

    pub(super) fn is_busy(&self, revision: u64) -> bool {
        self.reviewed != Some(revision) || self.work.is_some()
    }

    /// The run that wins the level as it is now.
    pub(super) fn win(&self) -> Option<&Win> {
        self.win.as_ref().filter(|_| matches!(self.verdict, Verdict::Won(_))).map(|win| &*win.0)
    }

    pub(super) fn summary(&self) -> String {
        match (self.verdict, self.work.is_some(), self.found.len()) {
            _ if self.is_solver_off => {
                "The solver is off. It shows a way to win, and places with no way out.".into()
            }
            (Verdict::Unasked, ..) => {
                "The solver needs a hero with room, and a door or the princess.".into()
            }
            (Verdict::Searching, ..) => "The solver is looking for a way to win…".into(),
            (Verdict::NoWay, true, _) => {
                "The solver has found no way to win yet, and is still looking…".into()
            }
            (Verdict::NoWay, ..) => {
                "The solver found no way to win. Dots show where it got to.".into()
            }
            (Verdict::Won(time), true, _) => {
                format!("The solver wins in {}, and is looking for traps…", clock(time))
            }
            (Verdict::Won(time), _, 0) if self.is_partial => format!(
                "The solver wins in {}, and found no trap in the part that it had time for.",
                clock(time)
            ),
            (Verdict::Won(time), _, 0) => {
                format!("The solver wins in {}, and found no trap.", clock(time))
            }
            (Verdict::Won(time), _, traps) => {
                format!("The solver wins in {}. Traps found: {traps}.", clock(time))
            }
        }
    }

    pub(super) fn toggle_solver(&mut self) {
        *self = Self {
            is_solver_off: !self.is_solver_off,
            problems: std::mem::take(&mut self.problems),
            ..Self::default()
        };
    }

    /// Drops all that it has found, which is no longer in its place.
    pub(super) fn forget(&mut self) {
        *self = Self { is_solver_off: self.is_solver_off, ..Self::default() };
    }

    pub(super) fn tick(&mut self, edits: &Edits, is_in_stroke: bool) {
        let age = if self.seen.0 == edits.version() { self.seen.1.0 + 1 } else { 0 };
        self.seen = (edits.version(), Ticks(age.min(CALM.0)));
        if age == 0 {
            (self.work, self.reviewed, self.found, self.reached) = Default::default();
            self.verdict = if self.is_solver_off { Verdict::Unasked } else { Verdict::Searching };
        } else if self.reviewed.is_none() && age >= CALM.0 && !is_in_stroke {
            let (document, solves) = (edits.document().clone(), self.solves());
            let earlier = self.win.as_ref().map(|win| win.0.replay.clone());
            self.work = Some(Background::start(move |cancelled| Job {
                document,
                solves,
                earlier,
                cancelled,
                stage: Stage::Check,
            }));
            self.verdict = if solves { Verdict::Searching } else { Verdict::Unasked };
        }
        // A form's edit is reviewed while it is still in hand.
        self.reviewed =
            (self.work.is_some() || self.reviewed.is_some()).then_some(edits.revision());
        if let Some((win, ghost, time)) = &mut self.win {
            *time = Ticks((time.0 + 1) % (win.replay.duration().0 + REST));
            ghost.seek(*time);
        }
    }

    /// Takes in what has been found, once a frame.
    pub(super) fn work(&mut self) {
        for finding in self.work.as_mut().map(|work| work.poll(SLICE)).unwrap_or_default() {
            match finding {
                Finding::Problems(problems) => self.problems = problems,
                Finding::Unasked => self.verdict = Verdict::Unasked,
                Finding::Win(win) => {
                    (self.found, self.reached) = Default::default();
                    let ghost = Ghost::new(win.start.clone(), &win.replay);
                    (self.verdict, self.win) =
                        (Verdict::Won(win.replay.duration()), Some((win, ghost, Ticks::ZERO)));
                }
                Finding::NoWay(problem, reached) => {
                    (self.verdict, self.found, self.reached) =
                        (Verdict::NoWay, vec![problem], reached)
                }
                Finding::Traps(traps, is_partial) => {
                    (self.found, self.is_partial) = (traps, is_partial)
                }
            }
        }
        self.work.take_if(|work| work.is_done());
    }

    pub(super) fn draw_ghost(&self, list: &mut DrawList) {
        self.win().and(self.win.as_ref()).into_iter().for_each(|win| win.1.draw(list));
    }
}

enum Stage {
    Check,
    Retry(Level),
    /// With the best win so far, and whether that has been looked at since the solver's first.
    Solve(Level, Box<Solver>, Option<Replay>, bool),
    /// With how many traps have been told of.
    Traps(Box<Finder>, usize),
    Done,
}

/// The work on one state of the level, a short step at a time.
struct Job {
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
            Stage::Retry(level) => self.retry(level),
            Stage::Solve(level, solver, best, is_told) => self.solve(level, solver, best, is_told),
            Stage::Traps(finder, told) => find_traps(finder, told),
            Stage::Done => return None,
        };
        self.stage = stage;
        Some(finding)
    }
}

impl Job {
    fn is_late(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let cancelled = self.cancelled.clone();
        move || cancelled.get()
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
        (if self.solves { Stage::Retry(level) } else { Stage::Done }, problems)
    }

    /// Most edits leave the last route winning, or the author's own, and that can be shown at once.
    fn retry(&mut self, level: Level) -> (Stage, Option<Finding>) {
        let world = level.world(0);
        let task = Task { polish: true, budget: Some(MOST_STATES), ..Task::default() };
        let solver =
            world.is_alive(world.state.hero).then(|| Solver::until(&level, task, self.is_late()));
        let Some(Ok(solver)) = solver else { return (Stage::Done, Some(Finding::Unasked)) };
        let own = self.document.run.as_ref().map(|run| run.replay.clone());
        let mut known = self.earlier.take().into_iter().chain(own);
        let win = known.find_map(|replay| win_of(&level, &replay));
        let best = win.as_ref().map(|win| win.replay.clone());
        (Stage::Solve(level, Box::new(solver), best, false), win.map(Finding::Win))
    }

    fn solve(
        &self,
        level: Level,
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
        let win = route.filter(is_better).and_then(|route| win_of(&level, &route));
        let best = win.as_ref().map(|win| win.replay.clone()).or(best);
        let doubts =
            best.is_none() && (!goes_on || was_hopeful && solver.progress().nodes >= DOUBT);
        let no_way = doubts.then(|| Finding::NoWay(miss(&solver), solver.reached().collect()));
        let stage = match best {
            _ if goes_on => Stage::Solve(level, solver, best, is_told || is_due),
            None => Stage::Done,
            route => {
                let finder = Finder::until(
                    &level,
                    traps::Options { route, quick: true, ..Default::default() },
                    self.is_late(),
                );
                finder.map_or(Stage::Done, |finder| Stage::Traps(Box::new(finder), 0))
            }
        };
        (stage, win.map(Finding::Win).or(no_way))
    }
}

fn win_of(level: &Level, replay: &Replay) -> Option<Box<Win>> {
    let (mut recording, mut points) = (Recording::of(0, replay.clone()), Vec::new());
    let Ok(end) = recording.run(level, |play| {
        points.push(play.world[play.world.state.hero].rect().centre());
        Ok::<_, Infallible>(())
    });
    (points.len()..replay.duration().0 as usize).for_each(|_| recording.replay.pop());
    let win = || Box::new(Win { replay: recording.replay, start: Play::new(level, 0), points });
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
