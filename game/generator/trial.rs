//! The checks that a draft has to pass, a slice at a time. Their budgets are in states and ticks,
//! so the verdict is the same on any machine.

use bb_engine::prelude::*;
use bb_engine::search::Settings;

use super::wish::{Difficulty, Wish};
use crate::level::Level;
use crate::play::Play;
use crate::solver::traps::{Finder, Options};
use crate::solver::{Guide, Solver, Task};

/// From very easy to very hard: a clumsiness with which the solver has to win, and one with which
/// it must not.
const MEASURES: [(Option<Ticks>, Option<Ticks>); 5] = [
    (Some(Ticks(30)), None),
    (Some(Ticks(24)), None),
    (Some(Ticks(18)), None),
    (Some(Ticks(12)), Some(Ticks(24))),
    (None, Some(Ticks(18))),
];
/// The shortest hold of the route that takes every gem: one that anyone can manage, and a tap.
const HOLD: Ticks = Ticks::seconds(0.2);
const TAP: Ticks = Ticks::seconds(0.1);
/// For each piece of a level: the states in which to take its gems, those that a clumsy solver
/// has, and the ticks in which the search for traps has to come to its end.
const COLLECTING: u64 = 5_000;
const MEASURING: u64 = 1_000;
const TRAPPING: u64 = 600_000;
/// A hero who does nothing must be safe for this long.
const CALM: Ticks = Ticks::seconds(4.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Sound,
    /// Its start is not safe, a gem or the door was not reached, or it may have a trap.
    Faulty,
    TooEasy,
    TooHard,
}

#[derive(Clone, Copy)]
enum Check {
    Calm,
    Forgives(Ticks),
    Punishes(Ticks),
    Gems(Ticks),
    Traps,
}

enum Search {
    Solver(Box<Solver>),
    Finder(Box<Finder>),
}

pub(super) struct Trial {
    pub level: Level,
    /// The next is the last.
    checks: Vec<Check>,
    pieces: u64,
    threads: usize,
    guide: Option<Guide>,
    search: Option<Search>,
}

impl Trial {
    /// With no `difficulty`, none is measured.
    pub(super) fn new(
        level: Level,
        wish: &Wish,
        difficulty: Option<Difficulty>,
        threads: usize,
    ) -> Self {
        let (forgiven, punished) = difficulty.map_or((None, None), |it| MEASURES[it as usize]);
        let hold = if wish.grade() == Difficulty::VeryHard { TAP } else { HOLD };
        let mut checks = vec![Check::Traps, Check::Gems(hold)];
        checks
            .extend(forgiven.map(Check::Forgives).into_iter().chain(punished.map(Check::Punishes)));
        checks.push(Check::Calm);
        let pieces = wish.pieces.max(wish.named.len()) as u64 + 1;
        Self { level, checks, pieces, threads, guide: None, search: None }
    }

    /// Does a slice, and gives the verdict once there is one.
    pub(super) fn advance(&mut self) -> Option<Verdict> {
        let Some(&check) = self.checks.last() else { return Some(Verdict::Sound) };
        let has_passed = match (&mut self.search, check) {
            (None, Check::Calm) => self.is_calm(),
            (None, _) if self.guide.is_none() => {
                self.guide = Guide::new(&self.level).ok();
                return self.guide.is_none().then_some(Verdict::Faulty);
            }
            (None, _) => {
                self.search = self.begin(check);
                return self.search.is_none().then_some(Verdict::Faulty);
            }
            (Some(Search::Solver(solver)), _) => {
                if solver.advance() {
                    return None;
                }
                solver.solution().is_some() != matches!(check, Check::Punishes(_))
            }
            (Some(Search::Finder(finder)), _) => {
                let (goes_on, coverage) = (finder.advance(), finder.coverage());
                if goes_on && coverage.traps == 0 && coverage.ticks < TRAPPING * self.pieces {
                    return None;
                }
                coverage.is_done && coverage.traps == 0
            }
        };
        self.search = None;
        self.checks.pop();
        (!has_passed).then_some(match check {
            Check::Forgives(_) => Verdict::TooHard,
            Check::Punishes(_) => Verdict::TooEasy,
            _ => Verdict::Faulty,
        })
    }

    fn is_calm(&self) -> bool {
        let mut idle = Play::new(&self.level, 0);
        (0..CALM.0).for_each(|_| idle.step(Buttons::NONE));
        idle.deaths() == 0 && self.level.warnings().is_empty()
    }

    fn begin(&self, check: Check) -> Option<Search> {
        let (guide, threads) = (self.guide.as_ref()?, self.threads);
        let settings = Settings { threads, ..Settings::default() };
        let task = match check {
            Check::Forgives(clumsiness) | Check::Punishes(clumsiness) => {
                let budget = Some(MEASURING * self.pieces);
                Task { clumsiness, settings, budget, ..Task::default() }
            }
            Check::Gems(shortest_hold) => {
                let (settings, budget) =
                    (Settings { shortest_hold, ..settings }, Some(COLLECTING * self.pieces));
                Task { gems: true, settings, budget, ..Task::default() }
            }
            // This is tick for tick the search of `hbf traps`, which so finds nothing more.
            Check::Calm | Check::Traps => {
                let finder = Finder::guided(guide, Options { threads, ..Options::default() });
                return Some(Search::Finder(Box::new(finder)));
            }
        };
        Some(Search::Solver(Box::new(Solver::guided(guide, task).ok()?)))
    }
}
