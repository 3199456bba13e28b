//! What is known of the level: its problems, a way to win it and its traps, renewed after each edit.

mod job;

use bb_engine::backend::Background;
use bb_engine::draw::DrawList;
use bb_engine::prelude::*;

pub use self::job::Problem;
pub(super) use self::job::worded;
use self::job::{Finding, Job, Win};
use super::edits::Edits;
use crate::view::Ghost;

/// It starts once the level has been left alone for this long.
const CALM: Ticks = Ticks(12);
/// The seconds of each frame that it takes in a browser.
const SLICE: f64 = 0.006;
/// The ghost rests for this long before it sets off again.
const REST: u32 = 60;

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
            let job = move |cancelled| Job::new(document, solves, earlier, cancelled);
            self.work = Some(Background::start(job));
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
