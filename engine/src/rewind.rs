//! Running time backward, from a few clones and the buttons between them.
//!
//! The recent past has a snapshot every [`FINE`] ticks, so any state in it is a few steps from one.
//! The rest has one every [`COARSE`] ticks. While time runs backward, the steps that each call has
//! to spare put the fine snapshots back, before they are needed.

use std::collections::VecDeque;

use crate::input::Buttons;
use crate::time::Ticks;

/// The most steps that one call of [`Rewind::back`] replays.
const MOST_STEPS: u64 = 3;
const FINE: u64 = MOST_STEPS + 1;
const COARSE: u64 = 10 * FINE;
/// The ticks of the past that count as recent. A call has half its steps to spare on average, so a
/// coarse gap is filled in the time that it takes to go back this far.
const RECENT: u64 = 7 * FINE;

/// The recent past of anything that is stepped by buttons: a [`World`](crate::World), or a game's own
/// type round one.
///
/// Play is deterministic, so going on after a rewind gives the same state as if that time had never
/// passed. Going forward costs a clone every fourth tick, and a tick back at most three steps and
/// two clones.
///
/// ```
/// use bb_engine::{Rewind, prelude::*};
///
/// let mut world = World::new((), TileMap::default(), 0);
/// let mut past = Rewind::new(Ticks::seconds(30.0)).with_budget(64 << 20, World::footprint);
/// for _ in 0..100 {
///     past.record(&world, Buttons::NONE);
///     world.step(Buttons::NONE);
/// }
/// while world.tick() > Ticks(25) {
///     world = past.back(World::step).unwrap();
/// }
/// assert_eq!(past.len(), Ticks(25));
/// ```
#[derive(Clone, Debug)]
pub struct Rewind<S> {
    reach: Ticks,
    budget: usize,
    footprint: fn(&S) -> usize,
    /// The ticks recorded since it was last empty.
    now: u64,
    /// Oldest first.
    snapshots: VecDeque<Snapshot<S>>,
    /// The sum of their bytes.
    bytes: usize,
    /// Those of each tick from the oldest snapshot's to now.
    buttons: VecDeque<Buttons>,
}

/// The state before a tick.
#[derive(Clone, Debug)]
struct Snapshot<S> {
    tick: u64,
    bytes: usize,
    state: S,
}

impl<S: Clone> Rewind<S> {
    /// An empty past, which will keep at least `reach` and less than a second more.
    pub fn new(reach: Ticks) -> Self {
        let (snapshots, buttons) = Default::default();
        Self { reach, budget: usize::MAX, footprint: |_| 0, now: 0, snapshots, bytes: 0, buttons }
    }

    /// Holds its clones to `bytes`, as `footprint` measures each, by forgetting the oldest.
    ///
    /// The last second takes up to 18 clones, and each second before it one and a half. A state that
    /// is over the budget by itself cannot be rewound.
    #[must_use]
    pub fn with_budget(self, bytes: usize, footprint: fn(&S) -> usize) -> Self {
        Self { budget: bytes, footprint, ..self }
    }

    /// Notes that `state` is about to be stepped with `held`. Call it before every step.
    pub fn record(&mut self, state: &S, held: impl Into<Buttons>) {
        if self.snapshots.is_empty() {
            self.now = 0;
        }
        if self.now.is_multiple_of(FINE) {
            self.thin_out();
            let bytes = (self.footprint)(state);
            self.make_room(bytes);
            if bytes > self.budget {
                return;
            }
            self.insert(
                self.snapshots.len(),
                Snapshot { tick: self.now, bytes, state: state.clone() },
            );
        }
        self.buttons.push_back(held.into());
        self.now += 1;
        let reach = u64::from(self.reach.0);
        while self.snapshots.get(1).is_some_and(|next| self.now - next.tick >= reach) {
            self.forget_oldest();
        }
    }

    /// Forgets the last tick, and returns the state before it. `step` must do what the game's step did.
    pub fn back(&mut self, mut step: impl FnMut(&mut S, Buttons)) -> Option<S> {
        self.buttons.pop_back()?;
        self.now -= 1;
        let newest = self.snapshots.len() - 1;
        let from = self.snapshots[newest].tick;
        let mut state = if from == self.now {
            self.remove(newest).state
        } else {
            self.snapshots[newest].state.clone()
        };
        (from..self.now).for_each(|tick| step(&mut state, self.held_at(tick)));
        (self.now - from..MOST_STEPS).for_each(|_| self.refill(&mut step));
        Some(state)
    }

    /// How far back it can go.
    pub fn len(&self) -> Ticks {
        Ticks(self.buttons.len() as u32)
    }

    /// Whether it can go no further back.
    pub fn is_empty(&self) -> bool {
        self.buttons.is_empty()
    }

    fn held_at(&self, tick: u64) -> Buttons {
        self.buttons[self.buttons.len() - (self.now - tick) as usize]
    }

    /// Drops the fine snapshots before the last coarse one that is no longer recent.
    fn thin_out(&mut self) {
        let end = self.now.saturating_sub(RECENT + 1) / COARSE * COARSE;
        let mut after = self.snapshots.partition_point(|snapshot| snapshot.tick < end);
        while after > 1 && !self.snapshots[after - 1].tick.is_multiple_of(COARSE) {
            after -= 1;
            self.remove(after);
        }
    }

    /// Replays one tick of the newest coarse gap that ends in the recent past, if there is one. The
    /// state that is being replayed is itself a snapshot, and leaves a clone at each fine tick.
    fn refill(&mut self, step: &mut impl FnMut(&mut S, Buttons)) {
        let tick = |at: usize| self.snapshots[at].tick;
        let mut recent =
            (1..self.snapshots.len()).rev().take_while(|&at| self.now - tick(at) <= RECENT);
        let Some(end) = recent.find(|&at| tick(at) - tick(at - 1) > FINE) else { return };
        let (mut replayed, at) = if end == 1 || tick(end - 1).is_multiple_of(FINE) {
            (self.snapshots[end - 1].clone(), end)
        } else {
            (self.remove(end - 1), end - 1)
        };
        step(&mut replayed.state, self.held_at(replayed.tick));
        (replayed.tick, replayed.bytes) = (replayed.tick + 1, (self.footprint)(&replayed.state));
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
        self.buttons.drain(..(next - oldest) as usize);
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
