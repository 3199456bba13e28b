//! The pairs of sprites that overlap, from tick to tick.

use hashbrown::HashMap;
use serde::Serialize;

use super::{Game, SpriteId, World};
use crate::collision::CollisionMatrix;
use crate::time::Ticks;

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
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Contacts {
    /// The last tick's pairs, in order.
    list: Vec<Contact>,
    /// The tick in which each pair that overlaps began to.
    #[serde(skip)]
    began: HashMap<(SpriteId, SpriteId), Ticks>,
    /// The matrix under which `list` was found.
    #[serde(skip)]
    matrix: CollisionMatrix,
}

impl<G: Game> World<G> {
    /// The pairs of the last step, each once, ordered by the age of `a` and then of `b`.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts.list
    }

    /// For how long two sprites have been touching: zero in their first tick.
    pub fn touching_for(&self, a: SpriteId, b: SpriteId) -> Option<Ticks> {
        let began = &self.contacts.began;
        began.get(&(a, b)).or_else(|| began.get(&(b, a))).map(|began| Ticks(self.tick.0 - began.0))
    }

    pub(super) fn report_contacts(&mut self) {
        self.find_contacts();
        for at in 0..self.contacts.list.len() {
            let Contact { a, b, phase, .. } = self.contacts.list[at];
            if phase == Phase::End {
                self.contacts.began.remove(&(a, b));
                self.run_hook(a, |behaviour, world| behaviour.touch_end(a, b, world));
                self.run_hook(b, |behaviour, world| behaviour.touch_end(b, a, world));
                continue;
            }
            if phase == Phase::Begin {
                self.contacts.began.insert((a, b), self.tick);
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

    /// Only sprites that moved are looked up. A pair in which neither did stays as it was.
    fn find_contacts(&mut self) {
        let mut list = std::mem::take(&mut self.contacts.list);
        let new_rules = self.contacts.matrix != self.matrix;
        if new_rules {
            self.contacts.matrix = self.matrix.clone();
        }

        list.retain(|contact| contact.phase != Phase::End);
        let still = |id| !new_rules && self.get(id).is_some_and(|sprite| !sprite.moved);
        for contact in &mut list {
            contact.phase =
                if still(contact.a) && still(contact.b) { Phase::Stay } else { Phase::End };
        }
        for (id, sprite) in self.sprites().filter(|(_, sprite)| new_rules || sprite.moved) {
            for other in self.sprites_at(sprite.rect, self.matrix.partners(sprite.layer)) {
                let (mine, theirs) = (sprite.serial(), self[other].serial());
                if mine < theirs {
                    list.push(Contact {
                        a: id,
                        b: other,
                        phase: Phase::Begin,
                        serials: (mine, theirs),
                    });
                } else if still(other) {
                    list.push(Contact {
                        a: other,
                        b: id,
                        phase: Phase::Begin,
                        serials: (theirs, mine),
                    });
                }
            }
        }

        // A pair that is listed both as ended and as begun has gone on.
        list.sort_unstable_by_key(|contact| contact.serials);
        list.dedup_by(|second, first| {
            let same = first.serials == second.serials;
            if same {
                first.phase = Phase::Stay;
            }
            same
        });
        self.slots.values_mut().for_each(|slot| slot.sprite.moved = false);
        self.contacts.list = list;
    }
}
