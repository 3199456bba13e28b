//! Each sprite's behaviour, whatever its type.
//!
//! One is lifted out of its slot for the length of a hook, so that the hook can have the whole world.
//! Each is boxed, since that lift is then only a pointer: one that lies in its slot is cloned faster,
//! but must be copied out and back for every hook. One with no fields allocates nothing.

use std::any::{Any, TypeId, type_name};

use serde::Serialize;

use super::{Behaviour, Game, SpriteId, World};
use crate::hash::{self, Hasher};
use crate::memory::{prefetch, put};

/// A behaviour with what the world needs of its concrete type.
pub(super) trait Erased<G: Game>: Behaviour<G> + Any {
    fn boxed(&self) -> Box<dyn Erased<G>>;
    /// Adds its fields, and returns the name of its type.
    fn add_to(&self, hasher: &mut Hasher) -> &'static str;
    /// Runs `touch`, after `touch_begin` if the pair `begins`.
    fn meet(&mut self, me: SpriteId, other: SpriteId, begins: bool, world: &mut World<G>);
    fn prefetch(&self);
}

impl<G: Game, B: Behaviour<G> + Clone + Serialize> Erased<G> for B {
    fn boxed(&self) -> Box<dyn Erased<G>> {
        Box::new(self.clone())
    }

    fn add_to(&self, hasher: &mut Hasher) -> &'static str {
        hasher.add(self);
        type_name::<B>()
    }

    fn meet(&mut self, me: SpriteId, other: SpriteId, begins: bool, world: &mut World<G>) {
        if begins {
            self.touch_begin(me, other, world);
        }
        self.touch(me, other, world);
    }

    fn prefetch(&self) {
        prefetch(self);
    }
}

/// The hashes of the names of behaviours' types, by the address of the name.
#[derive(Default)]
pub(super) struct TypeHashes([Option<(&'static str, u64)>; 32]);

impl TypeHashes {
    #[inline]
    fn of(&mut self, name: &'static str) -> u64 {
        let known = &mut self.0[(name.as_ptr().addr() ^ name.len()) % 32];
        let same = known.filter(|known| std::ptr::eq(known.0, name));
        same.unwrap_or_else(|| *known.insert((name, hash::of(&name).0))).1
    }
}

/// By slot. One is empty while one of its hooks runs.
pub(super) struct Behaviours<G: Game>(Vec<Option<Box<dyn Erased<G>>>>);

impl<G: Game> Default for Behaviours<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Game> Clone for Behaviours<G> {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|slot| slot.as_ref().map(|behaviour| behaviour.boxed())).collect())
    }
}

impl<G: Game> Behaviours<G> {
    pub(crate) fn insert(&mut self, id: SpriteId, behaviour: Box<dyn Erased<G>>) {
        put(&mut self.0, id.slot(), Some(behaviour), || None);
    }

    pub(crate) fn remove(&mut self, id: SpriteId) {
        self.0[id.slot()] = None;
    }

    pub(crate) fn get<B: 'static>(&self, id: SpriteId) -> Option<&B> {
        (self.0[id.slot()].as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn get_mut<B: 'static>(&mut self, id: SpriteId) -> Option<&mut B> {
        (self.0[id.slot()].as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Starts bringing some sprites' behaviours into the cache, so that the waits for them overlap.
    pub(crate) fn prefetch(&self, ids: impl Iterator<Item = SpriteId>) {
        ids.filter_map(|id| self.0.get(id.slot())?.as_deref()).for_each(Erased::prefetch);
    }

    /// Adds a sprite's behaviour to a hash, with its type.
    #[inline]
    pub(crate) fn add_to(&self, id: SpriteId, hasher: &mut Hasher, types: &mut TypeHashes) {
        if let Some(behaviour) = &self.0[id.slot()] {
            let name = behaviour.add_to(hasher);
            hasher.add(&types.of(name));
        }
    }

    pub(crate) fn type_name(&self, id: SpriteId) -> &'static str {
        self.0[id.slot()].as_ref().map_or("", |it| it.add_to(&mut Hasher::default()))
    }

    /// The bytes that a clone takes, leaving out what behaviours allocate themselves.
    pub(crate) fn footprint(&self) -> usize {
        let boxes = self.0.iter().flatten().map(|behaviour| size_of_val(&**behaviour));
        size_of_val(&self.0[..]) + boxes.sum::<usize>()
    }
}

/// These run a hook of a sprite that is alive or lingering. The caller sees that no other is under way.
impl<G: Game> World<G> {
    #[inline(always)]
    pub(super) fn lift(&mut self, me: SpriteId, hook: impl FnOnce(&mut dyn Erased<G>, &mut Self)) {
        if let Some(mut behaviour) = self.behaviours.0[me.slot()].take() {
            hook(&mut *behaviour, self);
            // The hook may have put another in its place.
            self.behaviours.0[me.slot()].get_or_insert(behaviour);
        }
    }

    /// Runs `update`, and takes note if the behaviour has none.
    #[inline(always)]
    pub(super) fn take_turn(&mut self, me: SpriteId) {
        self.lift(me, |behaviour, world| {
            behaviour.update(me, world);
            if world.hooks.idler.is_some() {
                world.note_idler(me, (behaviour as &dyn Any).type_id());
            }
        });
    }

    /// One that only passes the call on to another with no update may not do so next time.
    #[cold]
    fn note_idler(&mut self, me: SpriteId, own: TypeId) {
        self[me].updates = self.hooks.idler.take() != Some(own);
    }
}
