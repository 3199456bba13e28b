//! One tick of a stretch of members: all move with SIMD, and the few suspects are swept.

use wide::{f32x8, u32x8};

use super::Member;
use super::batch::{BATCH, Batch, Suspect, WORD};
use super::columns::{Block, LANES, Label, lane_of};
use super::marks::Marks;
use super::member::boxes_at;
use super::sweep::{Report, Scene, Sweep};
use crate::bits::set_bits;
use crate::geom::Vec2;
use crate::memory::prefetch;

/// Drag stops what is slower than this, in pixels a tick, before its speed is a slow subnormal number.
const SLOWEST: f32 = 1e-6;

/// Some of a swarm's members, from the start of a batch on.
pub(super) struct Stretch<'a> {
    /// The place of the first in the swarm.
    pub start: usize,
    pub blocks: &'a mut [Block],
    pub ends: &'a [u32],
    pub labels: &'a [Label],
}

/// What is the same for every member in a tick.
pub(super) struct Pass<'a> {
    pub scene: Scene<'a>,
    pub marks: &'a Marks,
    /// The swarm's clock, with this tick counted.
    pub clock: u32,
    pub may_expire: bool,
}

impl Pass<'_> {
    pub(crate) fn batch(&self) -> Batch {
        Batch::new(self.marks.layout, self.scene.rules.size)
    }

    pub(crate) fn run(&self, batch: &mut Batch, stretch: Stretch<'_>, report: &mut Report) {
        let Stretch { start, mut blocks, ends, labels } = stretch;
        for (first, ends) in (start..).step_by(BATCH).zip(ends.chunks(BATCH)) {
            let (now, later) = blocks.split_at_mut(ends.len().div_ceil(LANES));
            self.accelerate(now);
            batch.advance(now, &self.marks.bytes, later);
            let suspects = batch.find_suspects(ends.len(), now, self.marks);
            let mut removed = [0; BATCH / WORD];
            if self.may_expire {
                removed
                    .iter_mut()
                    .zip(ends.chunks(WORD))
                    .for_each(|(bits, ends)| *bits = self.expired(ends));
            }
            for &suspect in &batch.suspects[..suspects] {
                let index = usize::from(suspect.index);
                prefetch(&labels[first - start + index]);
                let (way, block) = (batch.way(now, index), &mut now[index / LANES]);
                let stays = self.sweep(first + index, block, way, suspect, report);
                removed[index / WORD] |= u64::from(!stays) << (index % WORD);
            }
            for (first, bits) in (first..).step_by(WORD).zip(removed) {
                set_bits(bits).for_each(|bit| report.removed.push((first + bit) as u32));
            }
            blocks = later;
        }

        // Labels are seldom in the cache, so they are read last.
        let impacts = report.impacts.iter_mut().map(|hit| (hit.place, &mut hit.member));
        for (place, member) in
            impacts.chain(report.strikes.iter_mut().map(|hit| (hit.place, &mut hit.member)))
        {
            let index = place as usize - start;
            let end = self.may_expire.then(|| ends[index]);
            *member = labels[index].member(member.at, member.vel, end, self.clock);
        }
    }

    #[inline(always)]
    fn accelerate(&self, blocks: &mut [Block]) {
        let rules = self.scene.rules;
        if rules.acceleration == Vec2::ZERO && rules.drag == 0.0 {
            return;
        }
        let [kept, top, slowest] = [1.0 - rules.drag, Member::TOP_SPEED, SLOWEST].map(f32x8::splat);
        let gain = rules.acceleration.to_array().map(f32x8::splat);
        for block in blocks {
            for (vel, gain) in block.vel.iter_mut().zip(gain) {
                let slowed = (*vel & vel.abs().simd_gt(slowest)) * kept;
                *vel = (slowed + gain).fast_max(-top).fast_min(top);
            }
        }
    }

    /// A bit for each member whose time is up.
    #[inline(always)]
    fn expired(&self, ends: &[u32]) -> u64 {
        let (whole, rest) = ends.as_chunks::<LANES>();
        let now = u32x8::splat(self.clock);
        let last = rest.iter().rev().fold(0, |bits, &end| bits << 1 | u64::from(end == self.clock));
        let due = whole.iter().rev().map(|&ends| u32x8::from_array(ends).simd_eq(now).to_bitmask());
        due.fold(last, |bits, due| bits << LANES | u64::from(due))
    }

    /// Moves a member again, exactly, and returns whether it stays.
    #[inline(always)]
    fn sweep(
        &self,
        place: usize,
        block: &mut Block,
        way: [Vec2; 2],
        Suspect { is_near_ground, is_near_target, .. }: Suspect,
        report: &mut Report,
    ) -> bool {
        let (scene, lane) = (self.scene, place % LANES);
        let [rect, end] = boxes_at(way, scene.rules.size);
        report.near.clear();
        if is_near_target {
            scene.targets.overlapping(rect.union(end), &mut report.near);
        }
        let member = Member::new(way[1], lane_of(&block.vel, lane));
        let sweep = Sweep { scene, report, place: place as u32, member, rect, is_near_ground };
        sweep.run(end).map(|(at, vel)| block.set(lane, at, vel)).is_some()
    }
}
