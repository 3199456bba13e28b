//! The order in which sprites were spawned, which is the order of all that happens to them.

use hashbrown::HashMap;

use super::SpriteId;
use crate::intern::Name;
use crate::memory::{make_room, prefetch, put};

/// Sprites in the order of spawning. A sprite's place in it is its turn.
#[derive(Clone, Default)]
pub(super) struct Turns {
    /// The dead stay until [`Turns::close_up`].
    order: Vec<Entry>,
    /// By slot. This says who is alive without a look at the sprites, which are far larger.
    seats: Vec<Seat>,
    kinds: HashMap<Name, Kin>,
    living: usize,
    /// How many have died since the order last closed up.
    fallen: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    id: SpriteId,
    /// The turn of the next of its kind, who may be dead.
    next: u32,
}

#[derive(Clone, Copy, Default)]
struct Seat {
    /// The version of its handle while the sprite is alive, and then an even number.
    version: u32,
    turn: u32,
}

/// The living sprites of one kind.
#[derive(Clone, Copy, Default)]
struct Kin {
    count: u32,
    oldest: u32,
    /// The end of the chain, who may be dead.
    last: u32,
}

impl Turns {
    #[inline]
    pub(crate) fn push(&mut self, id: SpriteId, kind: Name) {
        let turn = self.order.len() as u32;
        put(&mut self.seats, id.slot(), Seat { version: id.version(), turn }, Seat::default);
        make_room(&mut self.order, 1);
        self.order.push(Entry { id, next: turn });
        let kin = self.kinds.entry(kind).or_default();
        if kin.count == 0 {
            kin.oldest = turn;
        } else {
            self.order[kin.last as usize].next = turn;
        }
        (kin.count, kin.last, self.living) = (kin.count + 1, turn, self.living + 1);
    }

    /// Takes note that a living sprite has died.
    #[inline]
    pub(crate) fn strike(&mut self, id: SpriteId, kind: Name) {
        let Self { order, seats, kinds, .. } = self;
        seats[id.slot()].version &= !1;
        let kin = kinds.get_mut(&kind).expect("a living sprite's kind is counted");
        kin.count -= 1;
        if kin.count > 0 && kin.oldest == seats[id.slot()].turn {
            kin.oldest = next_living(order, seats, kin.oldest);
        }
        (self.living, self.fallen) = (self.living - 1, self.fallen + 1);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        self.seats.get(slot).into_iter().for_each(prefetch);
    }

    /// The number of turns, those of the dead included.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub(crate) fn id(&self, turn: usize) -> SpriteId {
        self.order[turn].id
    }

    /// All in order, dead or alive.
    #[inline]
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = SpriteId> {
        self.order.iter().map(|turn| turn.id)
    }

    /// The turn of the sprite in a slot.
    #[inline]
    pub(crate) fn of(&self, slot: usize) -> u32 {
        self.seats[slot].turn
    }

    /// The handle of the living sprite in a slot.
    #[inline(always)]
    pub(crate) fn in_slot(&self, slot: u32) -> SpriteId {
        SpriteId::at(slot, self.seats[slot as usize].version)
    }

    #[inline]
    pub(crate) fn is_alive(&self, id: SpriteId) -> bool {
        is_alive(&self.seats, id)
    }

    pub(crate) fn living(&self) -> usize {
        self.living
    }

    /// How many have died since the order last closed up, which it never does during a step.
    #[inline]
    pub(crate) fn fallen(&self) -> usize {
        self.fallen
    }

    pub(crate) fn count(&self, kind: &str) -> usize {
        self.kin(kind).count as usize
    }

    /// The living sprites of a kind, oldest first.
    pub(crate) fn of_kind(&self, kind: &str) -> impl Iterator<Item = SpriteId> + use<'_> {
        let Kin { count, oldest: mut turn, .. } = self.kin(kind);
        (0..count).map(move |found| {
            if found > 0 {
                turn = next_living(&self.order, &self.seats, turn);
            }
            self.id(turn as usize)
        })
    }

    /// Whether more than one turn in `share` is a gap.
    #[inline]
    pub(crate) fn is_gappy(&self, share: usize) -> bool {
        self.fallen * share > self.order.len()
    }

    /// Drops the dead, but for those whose place in `new_turns` is not zero. That list has a place
    /// for each turn, and is left holding the new number of each that is kept.
    pub(crate) fn close_up(&mut self, new_turns: &mut [u32]) {
        let Self { order, seats, kinds, .. } = self;
        let mut kept = 0;
        for (turn, new) in order.iter().zip(&mut *new_turns) {
            let keeps = (*new != 0) | is_alive(seats, turn.id);
            (*new, kept) = (kept, kept + u32::from(keeps));
        }
        for kin in kinds.values_mut().filter(|kin| kin.count > 0) {
            let mut turn = kin.oldest;
            for _ in 1..kin.count {
                let next = next_living(order, seats, turn);
                (order[turn as usize].next, turn) = (new_turns[next as usize], next);
            }
            (kin.oldest, kin.last) = (new_turns[kin.oldest as usize], new_turns[turn as usize]);
        }
        // One that is dropped shares its new number with the next that is kept, which overwrites it.
        for (old, &new) in new_turns.iter().enumerate() {
            let turn = order[old];
            order[new as usize] = turn;
            if let Some(seat) = seats.get_mut(turn.id.slot()) {
                let lives = seat.version == turn.id.version();
                seat.turn = std::hint::select_unpredictable(lives, new, seat.turn);
            }
        }
        order.truncate(kept as usize);
        self.fallen = 0;
    }

    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.order[..]) + size_of_val(&self.seats[..]) + self.kinds.allocation_size()
    }

    fn kin(&self, kind: &str) -> Kin {
        Name::known(kind).and_then(|kind| self.kinds.get(&kind)).copied().unwrap_or_default()
    }
}

#[inline(always)]
fn is_alive(seats: &[Seat], id: SpriteId) -> bool {
    seats.get(id.slot()).is_some_and(|seat| seat.version == id.version())
}

/// There must be one after `turn` in its kind's chain.
#[inline]
fn next_living(order: &[Entry], seats: &[Seat], mut turn: u32) -> u32 {
    loop {
        turn = order[turn as usize].next;
        if is_alive(seats, order[turn as usize].id) {
            return turn;
        }
    }
}
