//! Running time backward, from a few clones and the buttons between them.

use std::collections::VecDeque;

use crate::input::Buttons;
use crate::time::Ticks;

/// Ticks from one kept clone to the next. The stretch being rewound is replayed into a clone a tick,
/// so the square root of the reach would need the fewest; this is near it for half a minute.
const STRETCH: usize = 40;

/// The recent past of anything that is stepped by buttons: a [`World`](crate::World), or a game's own
/// type round one.
///
/// Play is deterministic, so going on after a rewind gives the same state as if that time had never
/// passed.
///
/// ```
/// use bb_engine::{Rewind, prelude::*};
///
/// let mut world = World::new((), TileMap::default(), 0);
/// let mut past = Rewind::new(Ticks::seconds(30.0));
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
    /// The state before every [`STRETCH`]th of `buttons`.
    clones: VecDeque<S>,
    buttons: VecDeque<Buttons>,
    /// The state before each tick of the last stretch, while that is being rewound.
    replayed: Vec<S>,
}

impl<S: Clone> Rewind<S> {
    /// An empty past, which will keep at least `reach` and less than a second more.
    pub fn new(reach: Ticks) -> Self {
        Self { reach, clones: VecDeque::new(), buttons: VecDeque::new(), replayed: Vec::new() }
    }

    /// Notes that `state` is about to be stepped with `held`. Call it before every step.
    pub fn record(&mut self, state: &S, held: impl Into<Buttons>) {
        self.replayed.clear();
        if self.buttons.len().is_multiple_of(STRETCH) {
            self.clones.push_back(state.clone());
        }
        self.buttons.push_back(held.into());
        if self.buttons.len() >= self.reach.0 as usize + STRETCH {
            self.clones.pop_front();
            self.buttons.drain(..STRETCH);
        }
    }

    /// Forgets the last tick, and returns the state before it. `step` must do what the game's step did.
    pub fn back(&mut self, mut step: impl FnMut(&mut S, Buttons)) -> Option<S> {
        self.buttons.pop_back()?;
        let into_stretch = self.buttons.len() % STRETCH;
        if into_stretch == 0 {
            return self.clones.pop_back();
        }
        if self.replayed.is_empty() {
            let mut state = self.clones.back()?.clone();
            for &held in self.buttons.range(self.buttons.len() - into_stretch..) {
                step(&mut state, held);
                self.replayed.push(state.clone());
            }
        }
        self.replayed.pop()
    }

    /// How far back it can go.
    pub fn len(&self) -> Ticks {
        Ticks(self.buttons.len() as u32)
    }

    /// Whether it can go no further back.
    pub fn is_empty(&self) -> bool {
        self.buttons.is_empty()
    }
}
