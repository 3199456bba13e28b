//! The sprites that a swarm can meet in one tick, copied into a grid that threads can share.

use slotmap::KeyData;

use crate::geom::{IVec2, Rect};

/// The side of a bucket is two to this power, in pixels.
const BUCKET_BITS: i32 = 6;
const BUCKETS_A_TARGET: usize = 16;
const NONE: u32 = u32::MAX;

/// A sprite, as much of it as a member needs.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub key: KeyData,
    pub serial: u64,
    pub rect: Rect,
    /// By [`Dir`](crate::geom::Dir), whether it is a wall to a member that is going that way.
    pub stops: [bool; 4],
}

/// A square table of buckets that wraps round, each with a chain of the targets that overlap it.
#[derive(Default)]
pub(super) struct Targets {
    pub list: Vec<Target>,
    /// The table's side is two to this power.
    side_bits: u32,
    heads: Vec<u32>,
    links: Vec<Link>,
}

struct Link {
    rect: Rect,
    target: u32,
    next: u32,
}

impl Targets {
    /// Files the list anew.
    pub(crate) fn file(&mut self) {
        let buckets = (self.list.len() * BUCKETS_A_TARGET).next_power_of_two();
        self.side_bits = buckets.ilog2().div_ceil(2);
        self.heads.clear();
        self.heads.resize(1 << (2 * self.side_bits), NONE);
        self.links.clear();
        // Room for each to straddle two buckets both ways, so that moving does not allocate.
        self.links.reserve(4 * self.list.len());
        for (target, &Target { rect, .. }) in (0..).zip(&self.list) {
            each_bucket(rect, self.side_bits, |bucket| {
                let next = std::mem::replace(&mut self.heads[bucket], self.links.len() as u32);
                self.links.push(Link { rect, target, next });
            });
        }
    }

    /// Adds the places in the list of those that overlap a box to `found`, which is empty, once each.
    #[inline]
    pub(crate) fn overlapping(&self, area: Rect, found: &mut Vec<u32>) {
        each_bucket(area, self.side_bits, |bucket| {
            let mut at = self.heads[bucket];
            while let Some(link) = self.links.get(at as usize) {
                if link.rect.overlaps(area) {
                    found.push(link.target);
                }
                at = link.next;
            }
        });
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
    }
}

#[inline(always)]
fn each_bucket(area: Rect, side_bits: u32, mut visit: impl FnMut(usize)) {
    let wrap = (1 << side_bits) - 1;
    let first = area.min() >> BUCKET_BITS;
    let end = ((area.max() - 1) >> BUCKET_BITS).min(first + IVec2::splat(wrap)) + 1;
    for row in first.y..end.y {
        for col in first.x..end.x {
            visit(((row & wrap) << side_bits | col & wrap) as usize);
        }
    }
}
