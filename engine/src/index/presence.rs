//! Where the boxes of a few thin layers may be, so that the many bodies which they could stop are
//! mostly spared a query.

use super::{Bounded, SpatialHash};
use crate::collision::{CollisionMatrix, Layers};
use crate::geom::{IVec2, Rect};

/// A bit stands for a square of 2^this pixels a side. Far squares share bits.
const SQUARE_BITS: u32 = 5;
/// The longest side of an area that can be asked about, in pixels.
const LONGEST_AREA: i32 = 48;
const BITS_PER_BOX: usize = 512;
/// A layer is marked if it stops at least this many boxes for each of its own, and this many in all.
const BODIES_PER_SOLID: usize = 16;
const FEWEST_BODIES: usize = 256;
/// The marks of moves pile up. They are made afresh after this many for each box.
const MARKS_PER_BOX: usize = 8;

/// A bit is set wherever an area that has its top left corner there may overlap a marked box.
#[derive(Clone, Default)]
pub(crate) struct Presence {
    pub layers: Layers,
    /// A power of two of them, unless no layer is marked.
    words: Vec<u64>,
    marks: usize,
}

impl Presence {
    /// Whether it is sure that no box on these layers overlaps an area.
    #[inline(always)]
    pub(crate) fn rules_out(&self, area: Rect, layers: Layers) -> bool {
        layers.and(self.layers) == layers && area.w <= LONGEST_AREA && area.h <= LONGEST_AREA && {
            let (word, bit) = self.place(area.min() >> SQUARE_BITS);
            self.words.get(word).is_some_and(|word| word & bit == 0)
        }
    }

    #[inline(never)]
    pub(crate) fn mark(&mut self, rect: Rect) {
        let (first, last) = ((rect.min() - LONGEST_AREA) >> SQUARE_BITS, rect.max() >> SQUARE_BITS);
        self.marks += 1;
        if (last - first + 1).as_i64vec2().element_product() > self.words.len() as i64 * 8 {
            return self.words.fill(u64::MAX);
        }
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let (word, bit) = self.place(IVec2::new(x, y));
                self.words[word] |= bit;
            }
        }
    }

    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.words[..])
    }

    #[inline(always)]
    fn place(&self, square: IVec2) -> (usize, u64) {
        let bit = square.y.wrapping_mul(0x3779_b97f).wrapping_add(square.x) as u32 as usize;
        ((bit / 64) & self.words.len().wrapping_sub(1), 1 << (bit % 64))
    }
}

impl SpatialHash {
    /// Chooses the layers that are worth marking under a matrix, and clears stale marks.
    pub(crate) fn review_presence(&mut self, matrix: &CollisionMatrix, boxes: &[impl Bounded]) {
        let (mut layers, mut solids) = (Layers::NONE, 0);
        if boxes.len() >= FEWEST_BODIES {
            let count = |layers: Layers| {
                self.tiers_on(layers).map(|(_, tier)| tier.grid.len).sum::<usize>()
            };
            for layer in self.populated.iter() {
                let own = count(layer.into());
                if count(matrix.blocked(layer)) >= FEWEST_BODIES.max(own * BODIES_PER_SOLID) {
                    (layers, solids) = (layers | layer, solids + own);
                }
            }
        }
        if layers != self.presence.layers || self.presence.marks > solids * MARKS_PER_BOX {
            let mut words = std::mem::take(&mut self.presence.words);
            words.clear();
            words.resize((solids * BITS_PER_BOX / 64).next_power_of_two(), 0);
            let mut presence = Presence { layers, words, marks: 0 };
            for (_, tier) in self.tiers_on(layers) {
                tier.grid.entries(boxes).for_each(|(_, rect)| presence.mark(rect));
            }
            self.presence = presence;
        }
    }
}
