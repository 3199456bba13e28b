//! Giving out handles, none of which is given twice, even across [`World::restore`](super::World::restore).

use hashbrown::HashMap;
use slotmap::{Key, KeyData, SlotMap};

slotmap::new_key_type! {
    /// A handle to a sprite. Once the sprite is dead it never finds another.
    pub struct SpriteId;
}

impl SpriteId {
    #[inline(always)]
    pub(super) fn word(self) -> u64 {
        self.data().as_ffi()
    }

    /// Its place in the world's lists, which no other living sprite has. The slot map counts from 1.
    #[inline(always)]
    pub(crate) fn slot(self) -> usize {
        (self.word() as u32).wrapping_sub(1) as usize
    }

    /// An odd number, which tells it from the others that have had its slot.
    #[inline(always)]
    pub(super) fn version(self) -> u32 {
        (self.word() >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn at(slot: u32, version: u32) -> Self {
        KeyData::from_ffi(u64::from(version) << 32 | u64::from(slot + 1)).into()
    }
}

#[derive(Clone, Default)]
pub(super) struct Handles {
    issued: SlotMap<SpriteId, ()>,
    /// How many slots have been used.
    slots: usize,
    /// For a sprite that came back from the past, the later key that holds its slot for it.
    leases: HashMap<SpriteId, SpriteId>,
}

impl Handles {
    #[inline]
    pub(crate) fn issue(&mut self) -> SpriteId {
        let id = self.issued.insert(());
        self.slots = self.slots.max(self.issued.len());
        id
    }

    #[inline]
    pub(crate) fn retire(&mut self, id: SpriteId) {
        if self.issued.remove(id).is_none() {
            self.end_lease(id);
        }
    }

    #[cold]
    fn end_lease(&mut self, id: SpriteId) {
        if let Some(lease) = self.leases.remove(&id) {
            self.issued.remove(lease);
        }
    }

    /// The slot map shows no address, so this reads the slot and waits for nothing.
    #[inline(always)]
    pub(crate) fn prefetch(&self, id: SpriteId) {
        std::hint::black_box(self.issued.contains_key(id));
    }

    /// Keeps the slots of `living`, which gives the handle in a slot, and frees the rest. No handle
    /// that this or `other` has given out will be given again.
    pub(crate) fn take_over(
        &mut self,
        mut other: Self,
        living: impl Fn(usize) -> Option<SpriteId>,
    ) {
        self.slots = self.slots.max(other.slots);
        for issued in [&mut self.issued, &mut other.issued] {
            (issued.len()..self.slots).for_each(|_| _ = issued.insert(()));
        }
        self.leases.clear();
        let latest = Vec::from_iter(self.issued.keys().zip(other.issued.keys()));
        for (mut key, theirs) in latest.into_iter().rev() {
            while key.version() < theirs.version() {
                self.issued.remove(key);
                key = self.issued.insert(());
            }
            match living(key.slot()) {
                Some(id) if id == key => {}
                Some(id) => _ = self.leases.insert(id, key),
                None => _ = self.issued.remove(key),
            }
        }
    }

    pub(crate) fn footprint(&self) -> usize {
        self.slots * size_of::<SpriteId>() + self.leases.allocation_size()
    }
}
