//! The pairs of sprites that overlap, from tick to tick.

use std::ops::ControlFlow;

use serde::Serialize;

use super::SpriteId;
use super::pairs::{self, Pair};
use super::store::SpriteStore;
use super::turns::Turns;
use crate::collision::CollisionMatrix;
use crate::limits::{PAIRS, PAIRS_PER_SPRITE};
use crate::memory::make_room;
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
    began: Ticks,
    /// This orders the pairs without regard to the index's layout.
    #[serde(skip)]
    turns: Pair,
}

impl Contact {
    /// For the state hash.
    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 3] {
        [self.a.word(), self.b.word(), u64::from(self.began.0) << 8 | self.phase as u64]
    }
}

#[derive(Clone, Default)]
pub(super) struct Contacts {
    /// The last tick's pairs, in order.
    pub list: Vec<Contact>,
    /// How many of them have been reported, counting the one whose hooks are running.
    pub told: usize,
    /// The matrix under which `list` holds every pair, if there is one.
    complete_under: Option<CollisionMatrix>,
    room: Room,
}

/// Lists that mean nothing between ticks, and are kept only so that a tick need not allocate.
#[derive(Default)]
struct Room {
    found: Vec<Pair>,
    halfway: Vec<Pair>,
    by_turn: Vec<u32>,
    earlier: Vec<(Pair, Ticks)>,
}

impl Clone for Room {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Contacts {
    /// Drops the dead from the order, but for those that a pair still names.
    pub fn close_up(&mut self, turns: &mut Turns) {
        let new = &mut self.room.by_turn;
        new.clear();
        make_room(new, turns.len());
        new.resize(turns.len(), 0);
        for Contact { turns: pair, .. } in &self.list {
            (new[pair.older()], new[pair.younger()]) = (1, 1);
        }
        turns.close_up(new);
        for Contact { turns: pair, .. } in &mut self.list {
            *pair = Pair::new(new[pair.older()], new[pair.younger()]);
        }
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.list[..])
    }
}

impl SpriteStore {
    pub fn touching_for(&self, a: SpriteId, b: SpriteId, now: Ticks) -> Option<Ticks> {
        let Contacts { list, told, .. } = &self.contacts;
        let at = match [a, b].map(|id| self.lingering(id).map(|_| self.turns.of(id.slot()))) {
            [Some(a), Some(b)] => {
                list.binary_search_by_key(&Pair::new(a, b), |pair| pair.turns).ok()?
            }
            _ => list.iter().position(|pair| [[a, b], [b, a]].contains(&[pair.a, pair.b]))?,
        };
        let apart = if at < *told { Phase::End } else { Phase::Begin };
        (list[at].phase != apart).then(|| Ticks(now.0 - list[at].began.0))
    }

    /// Brings the list of contacts up to date. A pair in which neither sprite moved need not be
    /// found: it stays as it was.
    pub fn find_contacts(&mut self, matrix: &CollisionMatrix, now: Ticks) {
        let Self { contacts, index, turns, sprites, .. } = self;
        let Contacts { list, complete_under, room: Room { found, earlier, .. }, .. } = contacts;
        earlier.clear();
        make_room(earlier, list.len() + 1);
        earlier.extend(
            list.iter()
                .filter(|pair| pair.phase != Phase::End)
                .map(|pair| (pair.turns, pair.began)),
        );
        earlier.push((Pair::LAST, now));

        let most = PAIRS.max(usize::from(PAIRS_PER_SPRITE) * turns.living());
        found.clear();
        let add = |a: u32, b: u32| {
            make_room(found, 1);
            found.push(Pair::new(turns.of(a as usize), turns.of(b as usize)));
            if found.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let same_rules = complete_under.as_ref() == Some(matrix);
        let flow = if same_rules {
            index.moved_pairs(matrix, sprites, add)
        } else {
            *complete_under = Some(matrix.clone());
            index.pairs(matrix, sprites, add)
        };
        if flow.is_break() || self.merge(same_rules, now) > most {
            self.find_oldest_pairs(matrix);
            self.merge(false, now);
        }
        self.index.settle();
        self.index.review_presence(matrix, &self.sprites);
    }

    /// Where there are too many pairs, each sprite keeps those with its oldest partners.
    #[cold]
    fn find_oldest_pairs(&mut self, matrix: &CollisionMatrix) {
        let mut found = std::mem::take(&mut self.contacts.room.found);
        found.clear();
        let order = |layer| {
            let members = self.iter().filter(move |(_, sprite)| sprite.layer == layer);
            members.map(|(id, _)| id.slot() as u32)
        };
        self.index.first_pairs(matrix, &self.sprites, PAIRS_PER_SPRITE, order, |a, b| {
            found.push(Pair::new(self.turns.of(a as usize), self.turns.of(b as usize)));
        });
        found.sort_unstable();
        found.dedup();
        (self.contacts.room.found, self.contacts.complete_under) = (found, None);
    }

    /// Lists the pairs that were found, in order, with those of the tick before, and returns how
    /// many touch. With `still_stay`, one that was not found goes on if neither sprite has moved.
    fn merge(&mut self, still_stay: bool, now: Ticks) -> usize {
        let Self { contacts: Contacts { list, room, .. }, index, turns, .. } = self;
        let Room { found, halfway, by_turn, earlier } = room;
        pairs::sort(found, turns.len(), halfway, by_turn);
        let is_still = |id: SpriteId| turns.is_alive(id) && !index.has_moved(id.slot() as u32);
        let contact = |pair: Pair, phase, began| {
            let (a, b) = (turns.id(pair.older()), turns.id(pair.younger()));
            Contact { a, b, phase, began, turns: pair }
        };
        list.clear();
        let (mut next, mut ended) = (0, 0);
        for &pair in found.iter().chain(&[Pair::LAST]) {
            while earlier[next].0 < pair {
                let mut old = contact(earlier[next].0, Phase::Stay, earlier[next].1);
                if !(still_stay && is_still(old.a) && is_still(old.b)) {
                    (old.phase, ended) = (Phase::End, ended + 1);
                }
                make_room(list, 1);
                list.push(old);
                next += 1;
            }
            if pair != Pair::LAST {
                let stays = earlier[next].0 == pair;
                let (phase, began) = std::hint::select_unpredictable(
                    stays,
                    (Phase::Stay, earlier[next].1),
                    (Phase::Begin, now),
                );
                make_room(list, 1);
                list.push(contact(pair, phase, began));
                next += usize::from(stays);
            }
        }
        list.len() - ended
    }
}
