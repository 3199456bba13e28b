//! The swarms of one world, and their handles.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use serde::Serialize;
use slotmap::KeyData;

use super::step::Surroundings;
use super::{Member, Swarm};
use crate::hash::Hasher;

/// A handle to a swarm. Once the swarm is removed it never finds another. The default finds none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct SwarmId(u64);

/// A member that has met a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwarmHit {
    /// Its swarm.
    pub swarm: SwarmId,
    /// The member, where it first overlapped the sprite in this tick.
    pub member: Member,
}

/// The swarms of a world, by the handles that [`World::add_swarm`](crate::World::add_swarm) gave.
#[derive(Clone, Debug, Default)]
pub struct Swarms {
    /// Oldest first.
    list: Vec<(SwarmId, Swarm)>,
    /// What sprites have yet to hear of. It is empty between ticks.
    hits: VecDeque<(KeyData, SwarmHit)>,
}

impl Swarms {
    /// A swarm that has not been removed.
    #[inline]
    pub fn get(&self, id: SwarmId) -> Option<&Swarm> {
        Some(&self.list[self.place_of(id)?].1)
    }

    /// A swarm that has not been removed, to change.
    #[inline]
    pub fn get_mut(&mut self, id: SwarmId) -> Option<&mut Swarm> {
        self.place_of(id).map(|at| &mut self.list[at].1)
    }

    /// Takes a swarm out of the world, with its members.
    pub fn remove(&mut self, id: SwarmId) -> Option<Swarm> {
        Some(self.list.remove(self.place_of(id)?).1)
    }

    /// Each swarm, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (SwarmId, &Swarm)> {
        self.list.iter().map(|(id, swarm)| (*id, swarm))
    }

    /// Whether there is no swarm.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The bytes that a clone allocates.
    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&*self.list) + self.iter().map(|(_, swarm)| swarm.footprint()).sum::<usize>()
    }

    /// With no swarm this adds nothing.
    pub(crate) fn add_to(&self, hasher: &mut Hasher) {
        self.iter().for_each(|swarm| hasher.add(&swarm));
    }

    /// `serial` is one that the world gives only once.
    pub(crate) fn add(&mut self, serial: u64, swarm: Swarm) -> SwarmId {
        self.list.push((SwarmId(serial), swarm));
        SwarmId(serial)
    }

    /// Moves each swarm, and keeps its hits for [`Swarms::next_hit`].
    pub(crate) fn step(&mut self, around: &Surroundings<'_>) {
        for &mut (id, ref mut swarm) in &mut self.list {
            let strikes = swarm.step(around).iter();
            self.hits.extend(
                strikes.map(|hit| (hit.sprite, SwarmHit { swarm: id, member: hit.member })),
            );
        }
    }

    /// The next hit to be told, with the key of its sprite.
    #[inline]
    pub(crate) fn next_hit(&mut self) -> Option<(KeyData, SwarmHit)> {
        self.hits.pop_front()
    }

    #[inline]
    fn place_of(&self, id: SwarmId) -> Option<usize> {
        self.list.iter().position(|entry| entry.0 == id)
    }
}

const REMOVED: &str = "this swarm is not in the world; use `get` for a handle that may be stale";

/// Panics on a stale handle. [`Swarms::get`] is for handles that may be.
impl Index<SwarmId> for Swarms {
    type Output = Swarm;

    #[inline]
    #[track_caller]
    fn index(&self, id: SwarmId) -> &Swarm {
        self.get(id).expect(REMOVED)
    }
}

impl IndexMut<SwarmId> for Swarms {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: SwarmId) -> &mut Swarm {
        self.get_mut(id).expect(REMOVED)
    }
}
