//! The hash of a whole world.

use super::store::SpriteStore;
use super::{Game, SpriteId, World};
use crate::hash::{self, Hasher, StateHash};

/// The hashes of the names of behaviours' types, by the address of the name.
type TypeHashes = [Option<(&'static str, u64)>; 32];

impl<G: Game> World<G> {
    /// A hash of all that can change play, each behaviour's type and fields included. Looks are left out.
    pub fn state_hash(&self) -> StateHash {
        let mut hasher = Hasher::default();
        hasher.add(&(&self.state, &self.tiles, &self.matrix, &self.random));
        hasher.add(&(self.tick, self.input, &self.hooks.postponed));
        if !self.terrain.bounds().is_empty() {
            hasher.add(&self.terrain);
        }
        self.store.add_to(&mut hasher, &|id, has_extras, hasher| {
            let extras = has_extras.then(|| self.extras.get(&id)).flatten();
            hasher.add(&extras.filter(|extras| extras.affect_play()));
            self.behaviours[id.slot()].as_ref().map_or("", |behaviour| behaviour.0.add_to(hasher))
        });
        self.swarms.add_to(&mut hasher);
        hasher.finish()
    }
}

impl SpriteStore {
    /// `own` adds what the game keeps for a sprite, and returns the name of its behaviour's type.
    fn add_to(
        &self,
        hasher: &mut Hasher,
        own: &dyn Fn(SpriteId, bool, &mut Hasher) -> &'static str,
    ) {
        hasher.add(&(self.serial, &self.contacts.list));
        let mut types: TypeHashes = [None; _];
        for (id, sprite) in self.iter() {
            let watchers = if sprite.has_extras { self.links.watchers(id) } else { &[] };
            hasher.add(&(id, sprite, Some(watchers).filter(|watchers| !watchers.is_empty())));
            let name = own(id, sprite.has_extras, hasher);
            let known = &mut types[(name.as_ptr().addr() ^ name.len()) % 32];
            let hash = known.filter(|known| std::ptr::eq(known.0, name));
            hasher.add(&known.insert(hash.unwrap_or_else(|| (name, hash::of(&name).0))).1);
        }
    }
}
