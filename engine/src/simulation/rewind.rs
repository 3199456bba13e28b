//! Running time backward, for a state that its owner steps and may change as it likes.

use super::Simulation;
use super::past::{Past, USUAL_BUDGET};
use crate::input::TickInput;
use crate::time::Ticks;

/// The recent past of a [`Simulation`] that is kept elsewhere.
///
/// Every state that it gives is one that was recorded, even if the game changes its state between
/// steps. To notice that, it steps a twin and compares hashes, so recording costs about two ticks'
/// work. A [`Timeline`](crate::Timeline) holds the state itself, and so needs no twin.
///
/// ```
/// use bb_engine::{Rewind, arcade::prelude::*};
///
/// let mut world = World::new(Score(0), TileMap::default(), 0);
/// let mut past = Rewind::new(Ticks::seconds(30.0));
/// for tick in 0..100 {
///     world.state.0 = tick / 7;
///     past.record(&world, Buttons::NONE);
///     world.step(Buttons::NONE);
/// }
/// while world.tick() > Ticks(25) {
///     world = past.back(World::step).unwrap();
/// }
/// assert_eq!((past.len(), world.state), (Ticks(25), Score(3)));
/// ```
#[derive(Clone, Debug)]
pub struct Rewind<S> {
    past: Past<S>,
    /// What the next state to be recorded is, unless it has been changed.
    twin: Option<S>,
}

impl<S: Simulation> Rewind<S> {
    /// An empty past, which will keep at least `reach` and less than a second more.
    pub fn new(reach: Ticks) -> Self {
        Self { past: Past::new(reach, USUAL_BUDGET), twin: None }
    }

    /// As [`Timeline::with_budget`](crate::Timeline::with_budget).
    #[must_use]
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.past.budget = bytes;
        self
    }

    /// Notes that `state` is about to be stepped with `input`. Call it before every step.
    pub fn record(&mut self, state: &S, input: impl Into<TickInput>) {
        let (input, twin) = (input.into(), self.twin.take());
        let twin = twin.filter(|twin| twin.state_hash() == state.state_hash());
        self.past.record(state, input, twin.is_none());
        self.twin.insert(twin.unwrap_or_else(|| state.clone())).step(input);
    }

    /// Forgets the last tick, and returns the state before it. `step` must do what the game's step did.
    pub fn back(&mut self, step: impl FnMut(&mut S, TickInput)) -> Option<S> {
        self.past.back(step).inspect(|_| self.twin = None)
    }

    /// How far back it can go.
    pub fn len(&self) -> Ticks {
        self.past.len()
    }

    /// Whether it can go no further back.
    pub fn is_empty(&self) -> bool {
        !self.len().is_running()
    }
}
