//! Regions in the order in which they are to be tried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each try from a region makes it seem `tedium` ticks further from the goal.
pub(super) struct Queue {
    tedium: u64,
    /// A score, the tries that it allows for, and the place of a region. A score only ever grows, so
    /// it is brought up to date when it comes to the top.
    heap: BinaryHeap<Reverse<(u64, u32, u32)>>,
}

impl Queue {
    pub(crate) fn new(tedium: u64) -> Self {
        Self { tedium, heap: BinaryHeap::new() }
    }

    /// Adds a region, as if it had had `handicap` tries already.
    pub(crate) fn add(&mut self, place: u32, distance: u32, handicap: u32) {
        let score = u64::from(distance) + self.tedium * u64::from(handicap);
        self.heap.push(Reverse((score, 0, place)));
    }

    /// The place of the best region. `tries` has a count for each place.
    pub(crate) fn best(&mut self, tries: &[u32]) -> Option<u32> {
        loop {
            let mut top = self.heap.peek_mut()?;
            let Reverse((score, counted, place)) = *top;
            let now = tries[place as usize];
            if now == counted {
                return Some(place);
            }
            *top = Reverse((score + self.tedium * u64::from(now - counted), now, place));
        }
    }
}
