//! The order in which sprites were spawned, which is the order of all that happens to them.

use slotmap::{Key, KeyData};

use super::SpriteId;
use crate::index::slot_of;

/// Fewer pairs than this are sorted faster by comparing than by counting.
const FEWEST_TO_COUNT: usize = 128;
/// So are pairs that are rarer than one in this many sprites.
const MOST_SPRITES_PER_PAIR: usize = 16;

/// Sprites in the order of spawning. A sprite's place in it is its turn.
#[derive(Clone, Default)]
pub(super) struct Turns {
    /// With their serial numbers. The dead stay until [`Turns::retain`].
    pub sprites: Vec<(SpriteId, u64)>,
    /// The turn of the living sprite in each slot.
    by_slot: Vec<u32>,
}

/// The turns of two sprites. Pairs are ordered by the older and then by the younger.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub older: u32,
    pub younger: u32,
}

/// Room for [`Turns::sort`] to work in.
#[derive(Default)]
pub(super) struct SortingRoom {
    halfway: Vec<Pair>,
    starts: Vec<u32>,
}

impl Turns {
    pub fn push(&mut self, id: SpriteId, serial: u64) {
        if self.by_slot.len() <= slot_of(id.data()) {
            self.by_slot.resize(slot_of(id.data()) + 1, 0);
        }
        self.by_slot[slot_of(id.data())] = self.sprites.len() as u32;
        self.sprites.push((id, serial));
    }

    pub fn retain(&mut self, keep: impl Fn(SpriteId) -> bool) {
        self.sprites.retain(|&(id, _)| keep(id));
        for (turn, (id, _)) in self.sprites.iter().enumerate() {
            self.by_slot[slot_of(id.data())] = turn as u32;
        }
    }

    #[inline]
    pub fn pair(&self, a: KeyData, b: KeyData) -> Pair {
        let (a, b) = (self.by_slot[slot_of(a)], self.by_slot[slot_of(b)]);
        Pair { older: a.min(b), younger: a.max(b) }
    }

    pub fn sort(&self, pairs: &mut [Pair], SortingRoom { halfway, starts }: &mut SortingRoom) {
        let turns = self.sprites.len();
        if pairs.len() < FEWEST_TO_COUNT.max(turns / MOST_SPRITES_PER_PAIR) {
            return pairs.sort_unstable();
        }
        halfway.resize(pairs.len(), Pair::default());
        starts.resize(turns, 0);
        count_into(halfway, pairs, starts, |pair| pair.younger);
        count_into(pairs, halfway, starts, |pair| pair.older);
    }
}

/// A counting sort by one turn, which keeps ties as they came.
fn count_into(
    sorted: &mut [Pair],
    pairs: &[Pair],
    starts: &mut [u32],
    turn: impl Fn(&Pair) -> u32,
) {
    starts.fill(0);
    pairs.iter().for_each(|pair| starts[turn(pair) as usize] += 1);
    starts.iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
    for pair in pairs {
        let start = &mut starts[turn(pair) as usize];
        sorted[*start as usize] = *pair;
        *start += 1;
    }
}
