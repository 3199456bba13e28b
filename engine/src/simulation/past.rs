//! The recent past of a simulation, as a few clones and the inputs between them.
//!
//! The recent past has a snapshot every [`FINE`] ticks, so any state in it is a few steps from one.
//! The rest has one every [`COARSE`] ticks. While time runs backward, the steps that each call has
//! to spare put the fine snapshots back, before they are needed. A state that did not come from a
//! step has a snapshot of its own, which stays, so no replay ever runs through it.

use std::collections::VecDeque;

use super::Simulation;
use crate::input::TickInput;
use crate::time::Ticks;

/// The most steps that one call of [`Past::back`] replays.
const MOST_STEPS: u64 = 3;
const FINE: u64 = MOST_STEPS + 1;
const COARSE: u64 = 10 * FINE;
/// The ticks of the past that count as recent. A call has half its steps to spare on average, so a
/// coarse gap is filled in the time that it takes to go back this far.
const RECENT: u64 = 7 * FINE;

/// What the clones may take unless the game says otherwise.
pub(super) const USUAL_BUDGET: usize = 256 << 20;

#[derive(Clone, Debug)]
pub(super) struct Past<S> {
    reach: Ticks,
    pub budget: usize,
    /// The ticks recorded since it was last empty.
    now: u64,
    /// Oldest first.
    snapshots: VecDeque<Snapshot<S>>,
    /// The sum of their bytes.
    bytes: usize,
    /// Those of each tick from the oldest snapshot's to now.
    inputs: VecDeque<TickInput>,
    /// Whether time last ran backward. The snapshot of the present, if it had one, has been given away.
    has_turned: bool,
}

/// The state before a tick.
#[derive(Clone, Debug)]
struct Snapshot<S> {
    tick: u64,
    bytes: usize,
    /// Whether it cannot be had by stepping an earlier one.
    is_edit: bool,
    state: S,
}

impl<S: Simulation> Past<S> {
    pub(crate) fn new(reach: Ticks, budget: usize) -> Self {
        let (snapshots, inputs) = Default::default();
        Self { reach, budget, now: 0, snapshots, bytes: 0, inputs, has_turned: false }
    }

    /// Notes that `state` is about to be stepped, and whether it has been changed since its last step.
    pub(crate) fn record(&mut self, state: &S, input: TickInput, is_edit: bool) {
        if self.snapshots.is_empty() {
            self.now = 0;
        }
        let is_edit = std::mem::take(&mut self.has_turned) || is_edit;
        if is_edit || self.now.is_multiple_of(FINE) {
            self.thin_out();
            let bytes = state.footprint();
            self.make_room(bytes);
            if bytes > self.budget {
                return;
            }
            let snapshot = Snapshot { tick: self.now, bytes, is_edit, state: state.clone() };
            self.insert(self.snapshots.len(), snapshot);
        }
        self.inputs.push_back(input);
        self.now += 1;
        let reach = u64::from(self.reach.0);
        while self.snapshots.get(1).is_some_and(|next| self.now - next.tick >= reach) {
            self.forget_oldest();
        }
    }

    /// Forgets the last tick, and returns the state before it. `step` must do what the game's step did.
    pub(crate) fn back(&mut self, mut step: impl FnMut(&mut S, TickInput)) -> Option<S> {
        self.inputs.pop_back()?;
        (self.now, self.has_turned) = (self.now - 1, true);
        let newest = self.snapshots.len() - 1;
        let from = self.snapshots[newest].tick;
        let mut state = if from == self.now {
            self.remove(newest).state
        } else {
            self.snapshots[newest].state.clone()
        };
        (from..self.now).for_each(|tick| step(&mut state, self.input_at(tick)));
        (self.now - from..MOST_STEPS).for_each(|_| self.refill(&mut step));
        Some(state)
    }

    /// How far back it can go.
    pub(crate) fn len(&self) -> Ticks {
        Ticks(self.inputs.len() as u32)
    }

    fn input_at(&self, tick: u64) -> TickInput {
        self.inputs[self.inputs.len() - (self.now - tick) as usize]
    }

    /// Drops the fine snapshots before the last coarse one that is no longer recent.
    fn thin_out(&mut self) {
        let end = self.now.saturating_sub(RECENT + 1) / COARSE * COARSE;
        let mut after = self.snapshots.partition_point(|snapshot| snapshot.tick < end);
        while after > 1 && !self.snapshots[after - 1].tick.is_multiple_of(COARSE) {
            after -= 1;
            if !self.snapshots[after].is_edit {
                self.remove(after);
            }
        }
    }

    /// Replays one tick of the newest coarse gap that ends in the recent past, if there is one. The
    /// state that is being replayed is itself a snapshot, and leaves a clone at each fine tick.
    fn refill(&mut self, step: &mut impl FnMut(&mut S, TickInput)) {
        let tick = |at: usize| self.snapshots[at].tick;
        let mut recent =
            (1..self.snapshots.len()).rev().take_while(|&at| self.now - tick(at) <= RECENT);
        let Some(end) = recent.find(|&at| tick(at) - tick(at - 1) > FINE) else { return };
        let from = &self.snapshots[end - 1];
        let (mut replayed, at) = if end == 1 || from.is_edit || from.tick.is_multiple_of(FINE) {
            (Snapshot { is_edit: false, ..from.clone() }, end)
        } else {
            (self.remove(end - 1), end - 1)
        };
        step(&mut replayed.state, self.input_at(replayed.tick));
        (replayed.tick, replayed.bytes) = (replayed.tick + 1, replayed.state.footprint());
        self.insert(at, replayed);
        self.make_room(0);
    }

    fn make_room(&mut self, bytes: usize) {
        while !self.snapshots.is_empty() && self.bytes.saturating_add(bytes) > self.budget {
            self.forget_oldest();
        }
    }

    fn forget_oldest(&mut self) {
        let oldest = self.remove(0).tick;
        let next = self.snapshots.front().map_or(self.now, |next| next.tick);
        self.inputs.drain(..(next - oldest) as usize);
    }

    fn insert(&mut self, at: usize, snapshot: Snapshot<S>) {
        self.bytes += snapshot.bytes;
        self.snapshots.insert(at, snapshot);
    }

    fn remove(&mut self, at: usize) -> Snapshot<S> {
        let snapshot = self.snapshots.remove(at).expect("the place is that of a snapshot");
        self.bytes -= snapshot.bytes;
        snapshot
    }
}
