//! Puts quads in depth order by counting, which keeps ties as they came and allocates nothing new.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::quad::Quad;

/// How near the viewer something is. Larger is in front, and so is the later of two at one depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(pub i32);

#[derive(Default)]
pub(super) struct Order {
    pub quads: Vec<Quad>,
    /// False only if no quad's blend [mixes](super::Blend::mixes), which saves a driver from looking.
    pub may_mix: bool,
    /// Each stretch of quads at one depth, with the index of its first.
    runs: Vec<(Depth, usize)>,
    /// The depth of the last run, if there is one.
    open: Option<Depth>,
    /// The number of quads at each depth, and then where the next of them goes.
    places: HashMap<Depth, usize>,
    depths: Vec<Depth>,
    spare: Vec<Quad>,
}

impl Order {
    pub(crate) fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
        (self.open, self.may_mix) = (None, false);
    }

    /// The quads that are pushed from now on lie at this depth.
    #[inline]
    pub(crate) fn begin(&mut self, depth: Depth) {
        if self.open == Some(depth) {
            return;
        }
        self.open = Some(depth);
        match self.runs.last_mut() {
            Some(run) if run.1 == self.quads.len() => run.0 = depth,
            _ => self.runs.push((depth, self.quads.len())),
        }
    }

    /// The quads at some depths, from back to front.
    pub(crate) fn sorted_within(&mut self, depths: RangeInclusive<Depth>) -> &[Quad] {
        self.sort();
        let start_of = |run: usize| self.runs.get(run).map_or(self.quads.len(), |run| run.1);
        let from = start_of(self.runs.partition_point(|run| run.0 < *depths.start()));
        let to = start_of(self.runs.partition_point(|run| run.0 <= *depths.end()));
        &self.quads[from..to.max(from)]
    }

    /// Sorts from back to front. More quads can be added afterwards.
    pub(crate) fn sort(&mut self) {
        if self.runs.is_sorted_by_key(|run| run.0) {
            return;
        }
        let ends = self.runs.iter().skip(1).map(|run| run.1).chain([self.quads.len()]);
        let runs = self.runs.iter().zip(ends).map(|(&(depth, start), end)| (depth, start..end));
        self.places.clear();
        for (depth, run) in runs.clone() {
            *self.places.entry(depth).or_default() += run.len();
        }
        self.depths.clear();
        self.depths.extend(self.places.keys());
        self.depths.sort_unstable();
        let mut next = 0;
        for &depth in &self.depths {
            next += self.places.insert(depth, next).unwrap_or_default();
        }
        // The two buffers change places, so they keep one capacity and a steady frame grows neither.
        self.spare.reserve_exact(self.quads.capacity().saturating_sub(self.spare.len()));
        self.spare.resize(self.quads.len(), Quad::default());
        for (depth, run) in runs {
            let place = self.places.entry(depth).or_default();
            self.spare[*place..][..run.len()].copy_from_slice(&self.quads[run.clone()]);
            *place += run.len();
        }
        std::mem::swap(&mut self.quads, &mut self.spare);

        self.runs.clear();
        self.open = self.depths.last().copied();
        let mut start = 0;
        for &depth in &self.depths {
            self.runs.push((depth, start));
            start = self.places[&depth];
        }
    }
}
