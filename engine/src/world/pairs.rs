//! Two sprites by their turns, and putting many such pairs in order.

use crate::memory::make_room;

/// Fewer pairs than this are sorted faster by comparing than by counting.
const FEWEST_TO_COUNT: usize = 128;
/// So are pairs that are rarer than one in this many sprites.
const MOST_SPRITES_PER_PAIR: usize = 16;

/// Pairs are ordered by the older and then by the younger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(super) struct Pair(u64);

impl Pair {
    /// It comes after every pair of sprites.
    pub(crate) const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub(crate) fn new(a: u32, b: u32) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    #[inline(always)]
    pub(crate) fn older(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub(crate) fn younger(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Sorts pairs of turns that are below `turns`. The two lists are room to work in.
pub(super) fn sort(
    pairs: &mut [Pair],
    turns: usize,
    halfway: &mut Vec<Pair>,
    starts: &mut Vec<u32>,
) {
    if pairs.len() < FEWEST_TO_COUNT.max(turns / MOST_SPRITES_PER_PAIR) {
        return pairs.sort_unstable();
    }
    make_room(halfway, pairs.len().saturating_sub(halfway.len()));
    halfway.resize(pairs.len(), Pair::default());
    starts.resize(turns, 0);
    count_into(halfway, pairs, starts, Pair::younger);
    count_into(pairs, halfway, starts, Pair::older);
}

/// A counting sort by one turn, which keeps ties as they came.
fn count_into(
    sorted: &mut [Pair],
    pairs: &[Pair],
    starts: &mut [u32],
    turn: impl Fn(Pair) -> usize,
) {
    starts.fill(0);
    pairs.iter().for_each(|&pair| starts[turn(pair)] += 1);
    starts.iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
    for &pair in pairs {
        let start = &mut starts[turn(pair)];
        sorted[*start as usize] = pair;
        *start += 1;
    }
}
