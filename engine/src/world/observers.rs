//! Sprites that watch each other, and the messages between them.

use super::links::Reason;
use super::store::SpriteStore;
use super::{Game, Notice, SpriteId, World};

impl<G: Game> World<G> {
    /// Has `watcher` told of `subject`'s reports and of its death, until either dies.
    ///
    /// Returns false, and does nothing, unless both are alive. Observing twice is the same as once.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// #[derive(Clone, serde::Serialize)]
    /// struct Shadow;
    ///
    /// impl Behaviour<()> for Shadow {
    ///     fn notice(&mut self, me: SpriteId, notice: Notice<()>, world: &mut World<()>) {
    ///         if let Notice::Died(_) = notice {
    ///             world.kill(me);
    ///         }
    ///     }
    /// }
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let cat = world.spawn(Sprite::new("cat", Rect::new(0, 0, 8, 8)), ());
    /// let shadow = world.spawn(Sprite::new("shadow", Rect::new(0, 8, 8, 2)), Shadow);
    /// world.observe(shadow, cat);
    /// world.kill(cat);
    /// assert!(!world.is_alive(shadow));
    /// ```
    pub fn observe(&mut self, watcher: SpriteId, subject: SpriteId) -> bool {
        let alive = self.is_alive(watcher) && self.is_alive(subject);
        if alive {
            self.store.link(watcher, subject, Reason::Asked);
        }
        alive
    }

    /// Undoes [`World::observe`]. A rider goes on observing its carrier for as long as it rides.
    pub fn unobserve(&mut self, watcher: SpriteId, subject: SpriteId) {
        self.store.links.part(watcher, subject, Reason::Asked);
    }

    /// The living sprites that observe `subject`, its riders among them.
    pub fn watchers(&self, subject: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.store.watchers(subject)
    }

    /// Sends a message to one sprite, which gets it as [`Notice::Message`] in this tick.
    pub fn send(&mut self, to: SpriteId, message: G::Message) {
        self.notify(to, Notice::Message(message));
        self.run_queued();
    }

    /// Sends a message to all who observe `subject`, oldest first, as [`Notice::Report`].
    pub fn report(&mut self, subject: SpriteId, message: G::Message) {
        self.tell_watchers(subject, Notice::Report(subject, message));
    }

    pub(super) fn tell_watchers(&mut self, subject: SpriteId, notice: Notice<G::Message>) {
        self.each_of(
            |store, list| list.extend(store.watchers(subject)),
            |world, watcher| world.notify(watcher, notice.clone()),
        );
        self.run_queued();
    }
}

impl SpriteStore {
    pub(crate) fn link(&mut self, watcher: SpriteId, subject: SpriteId, reason: Reason) {
        (self[watcher].has_extras, self[subject].has_extras) = (true, true);
        self.links.join(watcher, subject, reason);
    }

    /// The living sprites that watch `subject`.
    pub(crate) fn watchers(&self, subject: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.links.watchers(subject).iter().copied().filter(|&id| self.turns.is_alive(id))
    }
}
