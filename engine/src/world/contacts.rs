//! The pairs of sprites that overlap, from tick to tick.

use serde::Serialize;
use slotmap::Key;

use super::turns::{Pair, SortingRoom};
use super::{Game, SpriteId, World};
use crate::collision::CollisionMatrix;
use crate::prefetch::prefetch;
use crate::time::Ticks;

/// The pairs whose sprites are fetched from memory together, before their hooks run.
const FETCHED: usize = 32;

/// Where a pair is in its meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    /// They overlap, and did not in the tick before.
    Begin,
    /// They overlap still.
    Stay,
    /// They overlapped in the tick before. Either may be dead.
    End,
}

/// Two sprites on layers that meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Contact {
    /// The older of the two.
    pub a: SpriteId,
    /// The younger.
    pub b: SpriteId,
    /// Whether they have just met, or just parted.
    pub phase: Phase,
    /// Their serial numbers, which order the pairs without regard to the index's layout.
    serials: (u64, u64),
    #[serde(skip)]
    began: Ticks,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Contacts {
    /// The last tick's pairs, in order.
    list: Vec<Contact>,
    /// How many of them have been reported, counting the one whose hooks are running.
    #[serde(skip)]
    told: usize,
    /// The matrix under which `list` was found.
    #[serde(skip)]
    matrix: CollisionMatrix,
    #[serde(skip)]
    room: Room,
}

/// Lists that mean nothing between ticks, and are kept only so that a tick need not allocate.
#[derive(Default)]
struct Room {
    found: Vec<Pair>,
    sorting: SortingRoom,
    earlier: Vec<Contact>,
}

impl Clone for Room {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<G: Game> World<G> {
    /// The pairs of the last step, each once, ordered by the age of `a` and then of `b`.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts.list
    }

    /// For how long two sprites have been touching: zero in their first tick.
    pub fn touching_for(&self, a: SpriteId, b: SpriteId) -> Option<Ticks> {
        let list = &self.contacts.list;
        let at = match [a, b].map(|id| Some(self.slots.get(id)?.sprite.serial())) {
            [Some(a), Some(b)] => {
                list.binary_search_by_key(&(a.min(b), a.max(b)), |pair| pair.serials).ok()?
            }
            _ => list.iter().position(|pair| [[a, b], [b, a]].contains(&[pair.a, pair.b]))?,
        };
        let apart = if at < self.contacts.told { Phase::End } else { Phase::Begin };
        (list[at].phase != apart).then(|| Ticks(self.tick.0 - list[at].began.0))
    }

    pub(super) fn report_contacts(&mut self) {
        self.find_contacts();
        for at in 0..self.contacts.list.len() {
            if at % FETCHED == 0 {
                self.fetch_pairs(at);
            }
            let Contact { a, b, phase, .. } = self.contacts.list[at];
            self.contacts.told = at + 1;
            if phase == Phase::End {
                self.run_hook(a, |behaviour, world| behaviour.touch_end(a, b, world));
                self.run_hook(b, |behaviour, world| behaviour.touch_end(b, a, world));
                continue;
            }
            if self.is_alive(a) && self.is_alive(b) {
                // Both hear of the touch even if the first to hear kills either of them.
                self.undisturbed(|world| {
                    for (me, other) in [(a, b), (b, a)] {
                        world.lift(me, |behaviour, world| {
                            if phase == Phase::Begin {
                                behaviour.touch_begin(me, other, world);
                            }
                            behaviour.touch(me, other, world);
                        });
                    }
                });
            }
        }
    }

    /// Brings the slots and behaviours of the next pairs into the cache. In a large world these waits
    /// overlap here, where between hooks they would come one after another.
    fn fetch_pairs(&self, start: usize) {
        let pairs = self.contacts.list[start..].iter().take(FETCHED);
        for slot in pairs.flat_map(|pair| [pair.a, pair.b]).filter_map(|id| self.slots.get(id)) {
            prefetch(&slot.sprite.alive);
            slot.behaviour.iter().for_each(|behaviour| behaviour.prefetch());
        }
    }

    /// Merges the pairs that are found now, in order, with those of the tick before. A pair in which
    /// neither sprite moved need not be found: it stays as it was.
    fn find_contacts(&mut self) {
        let Self { contacts, index, turns, slots, matrix, tick, .. } = self;
        let Contacts { list, room: Room { found, sorting, earlier }, .. } = contacts;
        let new_rules = contacts.matrix != *matrix;
        found.clear();
        let add = |a, b| found.push(turns.pair(a, b));
        let found_all = if new_rules {
            contacts.matrix = matrix.clone();
            index.pairs(matrix, add);
            true
        } else {
            index.moved_pairs(matrix, add)
        };
        turns.sort(found, sorting);

        let still = |id: SpriteId| {
            !found_all
                && !index.has_moved(id.data())
                && slots.get(id).is_some_and(|s| s.sprite.alive)
        };
        let unfound = |pair: &Contact| {
            let phase = if still(pair.a) && still(pair.b) { Phase::Stay } else { Phase::End };
            Contact { phase, ..*pair }
        };
        // The two lists change places, so they keep one capacity and a steady tick grows neither.
        std::mem::swap(list, earlier);
        list.clear();
        list.reserve_exact(earlier.capacity());
        let mut earlier = &earlier[..];
        let goes_on = |pair: &&Contact| pair.phase != Phase::End;
        // Each batch is looked up before it is merged, so that the waits for memory overlap.
        let mut named = [[Default::default(); 2]; FETCHED];
        for at in 0..found.len() {
            if at % FETCHED == 0 {
                for (names, pair) in named.iter_mut().zip(&found[at..]) {
                    *names =
                        [turns.sprites[pair.older as usize], turns.sprites[pair.younger as usize]];
                }
            }
            let [(a, first), (b, second)] = named[at % FETCHED];
            let serials = (first, second);
            let mut pair = Contact { a, b, phase: Phase::Begin, serials, began: *tick };
            while let [before, rest @ ..] = earlier
                && before.serials <= serials
            {
                earlier = rest;
                if before.serials == serials {
                    if goes_on(&before) {
                        (pair.phase, pair.began) = (Phase::Stay, before.began);
                    }
                    break;
                }
                list.extend(Some(before).filter(goes_on).map(unfound));
            }
            list.push(pair);
        }
        list.extend(earlier.iter().filter(goes_on).map(unfound));
        index.settle();
    }
}
