//! Telling sprites of the pairs that they are in.

use super::{Contact, Game, Phase, SpriteId, World};
use crate::time::Ticks;

impl<G: Game> World<G> {
    /// The pairs of the last step, each once, ordered by the age of `a` and then of `b`.
    pub fn contacts(&self) -> &[Contact] {
        &self.store.contacts.list
    }

    /// For how long two sprites have been touching: zero in their first tick.
    pub fn touching_for(&self, a: SpriteId, b: SpriteId) -> Option<Ticks> {
        self.store.touching_for(a, b, self.tick)
    }

    pub(super) fn report_contacts(&mut self) {
        self.store.find_contacts(&self.matrix, self.tick);
        for at in 0..self.contacts().len() {
            let Contact { a, b, phase, .. } = self.contacts()[at];
            self.store.contacts.told = at + 1;
            if phase == Phase::End {
                self.run_hook(a, |behaviour, world| behaviour.touch_end(a, b, world));
                self.run_hook(b, |behaviour, world| behaviour.touch_end(b, a, world));
            } else if self.is_alive(a) && self.is_alive(b) {
                // Both hear of the touch even if the first to hear kills either of them.
                let begins = phase == Phase::Begin;
                self.undisturbed(|world| {
                    world.meet(a, b, begins);
                    world.meet(b, a, begins);
                });
            }
        }
    }
}
