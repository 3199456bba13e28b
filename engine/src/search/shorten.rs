//! Looking for a faster route than one that wins.
//!
//! A beam search races the route. Where it is ahead and gets stuck, a best-first search finds a way on
//! from just before, and the beam races that instead. So what it has gained is not lost.

use super::beam::{Beam, Stride, holds_of};
use super::puzzle::{Move, Puzzle};
use super::{Progress, ROUND_BYTES, Search, Settings, replay_of};
use crate::input::{Buttons, Replay};

/// The states in the beam, and the ticks of a stride, in each pass over the route.
const PASSES: [(usize, u32); 4] = [(24, 6), (32, 4), (48, 5), (64, 3)];
/// From the second pass on, another follows only if this one saved so many hundredths of the route.
const WORTH_ANOTHER: usize = 1;
/// The most searches for a way on in a pass, and the states that one may look at for each tick of the route.
const RESCUES: u32 = 8;
const RESCUE_NODES: u64 = 12;

/// Makes a winning route faster, a round at a time. The route wins after every round.
pub struct Shorten<P: Puzzle<I>, I: Move = Buttons> {
    puzzle: P,
    settings: Settings,
    start: P::State,
    /// The input of each tick of the best route, and how many it had when this pass began.
    best: Vec<I>,
    before: usize,
    passes: usize,
    beam: Beam<P::State, I>,
    /// A search for a way on, and the ticks that lead to its start.
    rescue: Option<(Search<P, I>, Vec<I>)>,
    rescues: u32,
    progress: Progress,
}

impl<P: Puzzle<I>, I: Move> Shorten<P, I> {
    /// Starts on a route that wins from `start`.
    pub fn new(puzzle: P, start: P::State, route: &Replay, settings: Settings) -> Self {
        let best = Vec::from_iter(route.inputs().map(I::of));
        Self {
            beam: Beam::new(&puzzle, start.clone(), best.clone(), 0),
            before: best.len(),
            puzzle,
            settings,
            start,
            best,
            passes: 0,
            rescue: None,
            rescues: 0,
            progress: Progress::default(),
        }
    }

    /// Runs one round, and returns whether there is reason to run another.
    pub fn advance(&mut self) -> bool {
        if let Some((search, lead_in)) = self.rescue.take() {
            self.go_on_with(search, lead_in);
        } else if let Some(&(width, ticks)) = PASSES.get(self.passes) {
            let room = ROUND_BYTES / 2 / self.puzzle.bytes(&self.start).max(1);
            let size = (width.min(room), self.settings.hold_of(ticks, self.puzzle.beat()));
            let (stride, states) = self.beam.stride(&self.puzzle, &self.settings, size);
            self.progress.nodes += states as u64;
            self.progress.ticks += states as u64 * u64::from(size.1);
            match stride {
                Stride::Won(route) => self.end_pass(route),
                Stride::HeldUp(lead_in) if self.rescues < RESCUES => {
                    let search =
                        Search::new(self.puzzle.clone(), self.after(&lead_in), self.settings);
                    (self.rescue, self.rescues) = (Some((search, lead_in)), self.rescues + 1);
                }
                Stride::HeldUp(_) | Stride::Onward => {}
            }
        }
        self.passes < PASSES.len()
    }

    /// The fastest route so far, unless it was given none.
    pub fn route(&self) -> Option<Replay> {
        (!self.best.is_empty()).then(|| replay_of(&Vec::from_iter(holds_of(&self.best))))
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Runs a round of a rescue. If that fails, the beam goes on as it was.
    fn go_on_with(&mut self, mut search: Search<P, I>, mut ticks: Vec<I>) {
        let (before, goes_on, now) = (search.progress(), search.advance(), search.progress());
        self.progress.nodes += now.nodes - before.nodes;
        self.progress.ticks += now.ticks - before.ticks;
        if let Some(rest) = search.route() {
            let (start, began) = (self.after(&ticks), ticks.len());
            ticks.extend(rest.inputs().map(I::of));
            if ticks.len() < self.best.len() {
                self.best.clone_from(&ticks);
            }
            self.beam = Beam::new(&self.puzzle, start, ticks, began);
        } else if goes_on && now.nodes < RESCUE_NODES * self.best.len() as u64 {
            self.rescue = Some((search, ticks));
        }
    }

    fn end_pass(&mut self, route: Vec<I>) {
        if route.len() < self.best.len() {
            self.best = route;
        }
        let saved = self.before - self.best.len();
        let is_worth = self.passes == 0 || saved * 100 >= self.before * WORTH_ANOTHER;
        self.passes = if is_worth { self.passes + 1 } else { PASSES.len() };
        (self.before, self.rescues) = (self.best.len(), 0);
        if self.passes < PASSES.len() {
            self.beam = Beam::new(&self.puzzle, self.start.clone(), self.best.clone(), 0);
        }
    }

    fn after(&self, ticks: &[I]) -> P::State {
        let mut state = self.start.clone();
        ticks.iter().for_each(|&held| _ = self.puzzle.step(&mut state, held));
        state
    }
}
