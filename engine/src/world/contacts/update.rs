//! Bringing the list of contacts up to date, and looking a pair up in it.

use std::ops::ControlFlow;

use super::{Contact, Contacts, Phase, Room};
use crate::collision::CollisionMatrix;
use crate::limits::{PAIRS, PAIRS_PER_SPRITE};
use crate::memory::make_room;
use crate::time::Ticks;
use crate::world::SpriteId;
use crate::world::pairs::{self, Pair};
use crate::world::store::SpriteStore;

impl SpriteStore {
    pub(crate) fn touching_for(&self, a: SpriteId, b: SpriteId, now: Ticks) -> Option<Ticks> {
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
    pub(crate) fn find_contacts(&mut self, matrix: &CollisionMatrix, now: Ticks) {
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
