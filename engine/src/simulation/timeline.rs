//! A simulation together with its recording and its recent past.

use super::Simulation;
use super::past::{Past, USUAL_BUDGET};
use crate::hash::StateHash;
use crate::input::{Replay, TickInput};
use crate::time::Ticks;

/// Holds a [`Simulation`], records each step, and can take steps back.
///
/// Going on after a rewind gives the same state and the same recording as if that time had never
/// passed. Rewinding costs a clone every fourth tick forward, and at most three steps and three clones
/// for a tick back.
///
/// ```
/// use bb_engine::{Timeline, arcade::prelude::*};
///
/// let world = World::new(Score(0), TileMap::default(), 0);
/// let mut timeline = Timeline::new(world).with_rewind(Ticks::seconds(30.0));
/// (0..100).for_each(|_| timeline.step(RIGHT));
/// (0..40).for_each(|_| _ = timeline.step_back());
/// assert_eq!(timeline.state().tick(), Ticks(60));
/// assert_eq!(timeline.replay().to_text("demo", &[RIGHT]), "demo 1\n60 right\n");
/// ```
#[derive(Clone, Debug)]
pub struct Timeline<S> {
    state: S,
    past: Option<Past<S>>,
    budget: usize,
    replay: Replay,
    start: StateHash,
    /// The hash before the state was lent out, if it has been since the last step.
    lent: Option<StateHash>,
    /// How long the recording was when the state was first changed between steps.
    first_edit: Option<Ticks>,
}

impl<S: Simulation> Timeline<S> {
    /// One that starts at `state`, and cannot be rewound.
    pub fn new(state: S) -> Self {
        let (start, replay) = (state.state_hash(), Replay::default());
        Self {
            state,
            past: None,
            budget: USUAL_BUDGET,
            replay,
            start,
            lent: None,
            first_edit: None,
        }
    }

    /// From now on it keeps at least `reach` of the past, and less than a second more.
    #[must_use]
    pub fn with_rewind(self, reach: Ticks) -> Self {
        Self { past: Some(Past::new(reach, self.budget)), ..self }
    }

    /// Holds the clones of a rewind to `bytes`, at first 256 MiB, by forgetting the oldest.
    ///
    /// The last second takes up to 18 clones, each second before it one and a half, and each edit
    /// one. A state that is over the budget by itself cannot be rewound.
    #[must_use]
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.past.iter_mut().for_each(|past| past.budget = bytes);
        Self { budget: bytes, ..self }
    }

    /// The present.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The present, to change between steps. A rewind keeps the change, but a replay cannot.
    pub fn edit(&mut self) -> &mut S {
        self.lent.get_or_insert_with(|| self.state.state_hash());
        &mut self.state
    }

    /// Runs one tick.
    pub fn step(&mut self, input: impl Into<TickInput>) {
        let (input, is_edit) = (input.into(), self.is_edited());
        self.lent = None;
        if is_edit {
            self.first_edit.get_or_insert(self.replay.duration());
        }
        self.past.iter_mut().for_each(|past| past.record(&self.state, input, is_edit));
        self.replay.push(input);
        self.state.step(input);
    }

    /// Goes back to the state before the last tick, and returns whether there was one.
    pub fn step_back(&mut self) -> bool {
        let Some(earlier) = self.past.as_mut().and_then(|past| past.back(S::step)) else {
            return false;
        };
        self.replay.pop();
        self.first_edit.take_if(|edit| *edit > self.replay.duration());
        (self.state, self.lent) = (earlier, None);
        true
    }

    /// How far back it can go.
    pub fn past(&self) -> Ticks {
        self.past.as_ref().map_or(Ticks::ZERO, Past::len)
    }

    /// The input of each tick from the start to now.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The hash of the state that it started at.
    pub(crate) fn start_hash(&self) -> StateHash {
        self.start
    }

    /// Whether its replay leads from the start to the present, which an edit prevents.
    pub fn is_replayable(&self) -> bool {
        self.first_edit.is_none() && !self.is_edited()
    }

    fn is_edited(&self) -> bool {
        self.lent.is_some_and(|before| before != self.state.state_hash())
    }
}
