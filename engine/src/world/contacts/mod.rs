//! The pairs of sprites that overlap, from tick to tick.

mod update;

use serde::Serialize;

use super::SpriteId;
use super::pairs::Pair;
use super::turns::Turns;
use crate::collision::CollisionMatrix;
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
    pub(crate) fn close_up(&mut self, turns: &mut Turns) {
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

    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.list[..])
    }
}
