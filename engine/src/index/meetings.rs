//! Finding the pairs of boxes on layers that meet, from whichever side is cheaper.

use std::ops::ControlFlow;

use super::{Bounded, SpatialHash, Tier};
use crate::collision::{CollisionMatrix, Layer, Layers};

/// `visit` gets the slots of each pair once, and may end the search.
impl SpatialHash {
    /// Visits each pair of overlapping boxes whose layers meet.
    pub(crate) fn pairs(
        &self,
        matrix: &CollisionMatrix,
        boxes: &[impl Bounded],
        mut visit: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.pairs_between(matrix, boxes, |_, _| true, &mut visit)
    }

    /// As [`Self::pairs`], but it may leave out those in which neither box [moved](Self::has_moved).
    /// The index must settle before the next call.
    pub(crate) fn moved_pairs(
        &mut self,
        matrix: &CollisionMatrix,
        boxes: &[impl Bounded],
        mut visit: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let by_movers = |a: &Tier, b: &Tier| {
            a.has_few_movers()
                && b.has_few_movers()
                && a.moves + b.moves <= a.grid.len.min(b.grid.len)
        };
        self.pairs_between(matrix, boxes, |a, b| !by_movers(a, b), &mut visit)?;

        let (mut places, done) = (std::mem::take(&mut self.places), self.now + 1);
        let mut tiers = self.tiers.iter().enumerate().filter(|(_, tier)| tier.has_few_movers());
        let flow = tiers.try_for_each(|(at, tier)| {
            let partners = || self.tiers_on(matrix.partners(tier.layer));
            let others =
                || partners().map(|(_, other)| other).filter(|other| by_movers(tier, other));
            if tier.moves == 0 || others().next().is_none() {
                return ControlFlow::Continue(());
            }
            for &slot in &tier.movers {
                let place = &mut places[slot as usize];
                if place.stamp != self.now || usize::from(place.grid) != at {
                    continue;
                }
                place.stamp = done;
                for other in others() {
                    let near = other.grid.query(boxes[slot as usize].bounds(), boxes);
                    let mut new = near.filter(|&(near, _)| places[near as usize].stamp != done);
                    new.try_for_each(|(near, _)| visit(slot, near))?;
                }
            }
            ControlFlow::Continue(())
        });
        self.places = places;
        flow
    }

    /// Pairs each box with only its `most` first partners on each layer, where `order` lists the
    /// slots of a layer's boxes. It takes time in step with the boxes however they are piled, and
    /// may visit a pair twice.
    pub(crate) fn first_pairs<Order: Iterator<Item = u32>>(
        &self,
        matrix: &CollisionMatrix,
        boxes: &[impl Bounded],
        most: u8,
        order: impl Fn(Layer) -> Order,
        mut visit: impl FnMut(u32, u32),
    ) {
        let mut sated = Vec::new();
        for layer in self.populated.iter().filter(|&layer| self.holds_any(matrix.partners(layer))) {
            let (mut wanting, mut met) = (self.clone(), vec![0_u8; self.places.len()]);
            for slot in order(layer) {
                let near =
                    wanting.query(boxes[slot as usize].bounds(), matrix.partners(layer), boxes);
                for (other, _) in near.filter(|&(other, _)| other != slot) {
                    visit(slot, other);
                    met[other as usize] += 1;
                    sated.extend((met[other as usize] == most).then_some(other));
                }
                sated.drain(..).for_each(|other| wanting.remove(other, boxes));
            }
        }
    }

    /// All the pairs of each two tiers that meet and are `chosen`.
    fn pairs_between(
        &self,
        matrix: &CollisionMatrix,
        boxes: &[impl Bounded],
        chosen: impl Fn(&Tier, &Tier) -> bool,
        visit: &mut impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (first, a) in self.tiers_on(Layers::ALL) {
            let partners = self.tiers_on(matrix.partners(a.layer));
            for (second, b) in partners.filter(|&(second, b)| second >= first && chosen(a, b)) {
                if first == second {
                    a.grid.pairs(boxes, visit)?;
                    continue;
                }
                let (few, many) = if a.grid.len < b.grid.len { (a, b) } else { (b, a) };
                for (slot, rect) in few.grid.entries(boxes) {
                    many.grid.query(rect, boxes).try_for_each(|(other, _)| visit(slot, other))?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
