//! Telling sprites of the pairs that they are in.

use super::{Contact, Game, Phase, SpriteId, World};
use crate::memory::FEWEST_TO_PREFETCH_AT_RANDOM;
use crate::time::Ticks;

/// The pairs whose younger behaviours are fetched from memory together. The older come in order.
const FETCHED: usize = 32;

impl<G: Game> World<G> {
    /// The pairs of the last step, each once, ordered by the age of `a` and then of `b`.
    pub fn contacts(&self) -> &[Contact] {
        &self.store.contacts.list
    }

    /// For how long two sprites have been touching: zero in their first tick.
    pub fn touching_for(&self, a: SpriteId, b: SpriteId) -> Option<Ticks> {
        self.store.touching_for(a, b, self.tick)
    }

    #[inline(never)]
    pub(super) fn report_contacts(&mut self) {
        self.store.find_contacts(&self.matrix, self.tick);
        let fallen = self.store.turns.fallen();
        for at in 0..self.contacts().len() {
            if at % FETCHED == 0 && self.store.sprites.len() >= FEWEST_TO_PREFETCH_AT_RANDOM {
                let soon = self.contacts().iter().skip(at + FETCHED).take(FETCHED);
                self.behaviours.prefetch(soon.map(|pair| pair.b));
            }
            let Contact { a, b, phase, .. } = self.contacts()[at];
            self.store.contacts.told = at + 1;
            if phase == Phase::End {
                self.part(a, b);
            } else if self.store.turns.fallen() == fallen || self.is_alive(a) && self.is_alive(b) {
                // Both hear of the touch even if the first to hear kills either of them.
                self.hooks.busy = true;
                self.lift(a, |behaviour, world| behaviour.meet(a, b, phase == Phase::Begin, world));
                self.lift(b, |behaviour, world| behaviour.meet(b, a, phase == Phase::Begin, world));
                self.hooks.busy = false;
                self.run_queued();
            }
        }
    }

    #[inline(never)]
    fn part(&mut self, a: SpriteId, b: SpriteId) {
        self.run_hook(a, |behaviour, world| behaviour.touch_end(a, b, world));
        self.run_hook(b, |behaviour, world| behaviour.touch_end(b, a, world));
    }
}
