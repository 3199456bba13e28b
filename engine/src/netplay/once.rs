//! Sounds and effects that play once, however often their tick is run.

use std::collections::VecDeque;

use super::Session;
use crate::simulation::Simulation;

/// An event that a rollback has undone stands for its like within this many ticks: the longest guess.
const PATIENCE: u32 = 16;

/// Picks out the events of a [`Session`] that have not been seen or heard yet.
///
/// An event is given as soon as it is guessed. If a rollback brings it again, even in another tick
/// near by, it is not given again. One that only the rollback brings is given late.
pub struct Once<E> {
    /// With their ticks, in order.
    given: VecDeque<(u32, E)>,
    /// Those that were given, and that the present state has not had.
    undone: VecDeque<(u32, E)>,
    are_alike: fn(&E, &E) -> bool,
}

impl<E: Clone + PartialEq> Default for Once<E> {
    fn default() -> Self {
        Self::alike(E::eq)
    }
}

impl<E: Clone + PartialEq> Once<E> {
    /// One for which events that are not equal can be the same, as a blast that a rollback has moved.
    pub fn alike(are_alike: fn(&E, &E) -> bool) -> Self {
        Self { given: VecDeque::new(), undone: VecDeque::new(), are_alike }
    }

    /// The events to play now. Call it once after each step. `events` gives those of a state's last tick.
    pub fn take<S: Simulation>(
        &mut self,
        session: &Session<S>,
        events: impl Fn(&S) -> &[E],
    ) -> Vec<E> {
        let Some((earliest, _)) = session.ran().next() else { return Vec::new() };
        let kept = self.given.partition_point(|&(tick, _)| tick < earliest);
        let mut rolled_back = self.given.split_off(kept);
        // Those that come again unchanged are paired first, so that none is taken for another's like.
        let mut changed = Vec::new();
        for (tick, state) in session.ran() {
            for event in events(state) {
                self.given.push_back((tick, event.clone()));
                let mut of_tick = rolled_back.iter().take_while(|old| old.0 <= tick);
                match of_tick.position(|old| old.0 == tick && old.1 == *event) {
                    Some(at) => _ = rolled_back.remove(at),
                    None => changed.push((tick, event.clone())),
                }
            }
        }
        self.undone.extend(rolled_back);
        changed.retain(|(tick, event)| {
            let is_like = |old: &(u32, E)| {
                old.0.abs_diff(*tick) <= PATIENCE && (self.are_alike)(&old.1, event)
            };
            self.undone.iter().position(is_like).and_then(|at| self.undone.remove(at)).is_none()
        });
        let confirmed = session.replay().duration().0;
        self.given.retain(|&(tick, _)| tick > confirmed);
        self.undone.retain(|&(tick, _)| tick + PATIENCE > confirmed);
        changed.into_iter().map(|(_, event)| event).collect()
    }
}
