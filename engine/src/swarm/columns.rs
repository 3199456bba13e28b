//! Where members are kept: what every tick reads lies apart from what few do.

use serde::{Serialize, Serializer};
use wide::bytemuck::{bytes_of, cast};
use wide::f32x8;

use super::Member;
use crate::bits::set_bits;
use crate::geom::{Vec2, vec2};
use crate::time::Ticks;

/// The members of a [`Block`].
pub(super) const LANES: usize = 8;

/// The columns of a few members' motion, by axis. Places fill one cache line and speeds another, so
/// a tick with no acceleration writes back only half.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub at: [f32x8; 2],
    pub vel: [f32x8; 2],
}

#[inline(always)]
pub(super) fn lane_of([x, y]: &[f32x8; 2], lane: usize) -> Vec2 {
    vec2(x.as_array()[lane], y.as_array()[lane])
}

impl Block {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, at: Vec2, vel: Vec2) {
        for axis in 0..2 {
            self.at[axis].as_mut_array()[lane] = at[axis];
            self.vel[axis].as_mut_array()[lane] = vel[axis];
        }
    }
}

/// What no tick changes in a member.
#[derive(Clone, Copy)]
pub(super) struct Label {
    born: u32,
    serial: u32,
    value: u32,
}

impl Label {
    /// The whole member, when its swarm's clock shows `now`. One that lives for ever needs no `end`.
    #[inline]
    pub(crate) fn member(self, at: Vec2, vel: Vec2, end: Option<u32>, now: u32) -> Member {
        let life = end.filter(|&end| end != self.born).map(|end| Ticks(end.wrapping_sub(now)));
        let age = Ticks(now.wrapping_sub(self.born));
        Member { at, vel, life, value: self.value, age, serial: self.serial }
    }
}

/// The members of a swarm, with no gaps. Lanes past the last hold zeros between ticks.
#[derive(Clone, Default)]
pub(super) struct Columns {
    pub blocks: Vec<Block>,
    /// The clock at which each is removed. For one that lives for ever, that at which it was born.
    pub ends: Vec<u32>,
    pub labels: Vec<Label>,
    /// The ticks so far. It wraps round.
    pub clock: u32,
    /// False only if none has a lifetime, which saves a tick from reading `ends`.
    pub may_expire: bool,
}

impl Columns {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub(crate) fn motion(&self, index: usize) -> (Vec2, Vec2) {
        let block = &self.blocks[index / LANES];
        (lane_of(&block.at, index % LANES), lane_of(&block.vel, index % LANES))
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Member {
        let (at, vel) = self.motion(index);
        self.labels[index].member(at, vel, self.may_expire.then(|| self.ends[index]), self.clock)
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, member: Member) {
        let born = self.clock.wrapping_sub(member.age.0);
        self.blocks[index / LANES].set(index % LANES, member.at, member.vel);
        self.ends[index] = member.life.map_or(born, |life| self.clock.wrapping_add(life.0));
        self.labels[index] = Label { born, serial: member.serial, value: member.value };
        self.may_expire |= member.life.is_some();
    }

    #[inline]
    pub(crate) fn push(&mut self, member: Member) {
        let index = self.len();
        if index.is_multiple_of(LANES) {
            self.blocks.push(Block::default());
        }
        self.ends.push(0);
        self.labels.push(Label { born: 0, serial: 0, value: 0 });
        self.set(index, member);
    }

    /// Removes members, given from the last to the first. The last of all takes the place of each.
    pub(crate) fn remove(&mut self, indices: impl Iterator<Item = usize>) {
        let mut len = self.len();
        for index in indices {
            len -= 1;
            let (at, vel) = self.motion(len);
            self.blocks[index / LANES].set(index % LANES, at, vel);
            (self.ends[index], self.labels[index]) = (self.ends[len], self.labels[len]);
        }
        self.truncate(len);
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.blocks.truncate(len.div_ceil(LANES));
        self.ends.truncate(len);
        self.labels.truncate(len);
        self.may_expire &= len > 0;
        for index in len..len.next_multiple_of(LANES) {
            self.blocks[index / LANES].set(index % LANES, Vec2::ZERO, Vec2::ZERO);
        }
    }

    /// The places of the members whose middles lie from `min` to `max`.
    pub(crate) fn between(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> {
        let inside = move |block: &Block, axis: usize| {
            block.at[axis].simd_ge(f32x8::splat(min[axis]))
                & block.at[axis].simd_le(f32x8::splat(max[axis]))
        };
        let masks =
            self.blocks.iter().map(move |block| (inside(block, 0) & inside(block, 1)).to_bitmask());
        let found = masks.enumerate().filter(|&(_, mask)| mask != 0);
        let found = found
            .flat_map(|(block, mask)| set_bits(mask.into()).map(move |lane| block * LANES + lane));
        found.filter(|&index| index < self.len())
    }

    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&*self.blocks) + size_of_val(&*self.ends) + size_of_val(&*self.labels)
    }
}

/// Writes a block's members as one run of bytes: this is for the state hash, not for storage.
impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Run([[u32; LANES]; 8]);

        impl Serialize for Run {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(bytes_of(&self.0))
            }
        }

        let rest = self.ends.chunks(LANES).zip(self.labels.chunks(LANES));
        serializer.collect_seq(self.blocks.iter().zip(rest).map(|(block, (ends, labels))| {
            let mut run = [[0; LANES]; 8];
            run[..4].copy_from_slice(&cast::<_, [[u32; LANES]; 4]>([block.at, block.vel]));
            for (lane, (end, label)) in ends.iter().zip(labels).enumerate() {
                let life = if *end == label.born { 0 } else { end.wrapping_sub(self.clock) };
                // One more than the age, so that no member is like an empty lane.
                let age = self.clock.wrapping_sub(label.born).wrapping_add(1);
                [run[4][lane], run[5][lane], run[6][lane], run[7][lane]] =
                    [life, age, label.serial, label.value];
            }
            run.as_flattened_mut().iter_mut().for_each(|word| *word = word.to_le());
            Run(run)
        }))
    }
}
