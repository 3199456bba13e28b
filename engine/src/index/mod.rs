//! The spatial hash behind `sprites_at`: loose grids that are right after every single change.
//!
//! Each layer has grids of its own, so no work is spent on a layer that was not asked about. Boxes
//! go by their slot in a list that the owner keeps, and hands to each call.

mod block;
mod grid;
mod meetings;
mod pairs;
mod presence;
mod query;

use self::block::LANES;
use self::grid::{Grid, Place};
use self::presence::Presence;
use crate::collision::{Layer, Layers};
use crate::geom::{IVec2, Rect};
use crate::memory::{FEWEST_TO_PREFETCH, prefetch, put};

/// The longest side that each rank of grid takes. The last takes the rest, so a few huge boxes never
/// make queries for the many small ones look further.
const LONGEST_SIDE: [i32; 3] = [64, 512, 4096];
/// The side of each rank's cells. A 48 px query for 32 px boxes spans 2 x 2 of the finest.
const CELL_SIDE: [i32; LONGEST_SIDE.len() + 1] = [96, 768, 6144, 65_536];
/// One query costs about as much as finding the pairs of this many boxes all together.
const BOXES_PER_QUERY: usize = 3;
/// How many slots on a box is prefetched.
const LOOK_AHEAD: usize = 16;
const NO_GRID: u8 = u8::MAX;
/// The stamp of a box that has not moved.
const STILL: u16 = 0;

/// What has a box. That has area, and lies within [`COORDINATE`](crate::limits::COORDINATE).
pub(crate) trait Bounded {
    fn bounds(&self) -> Rect;
}

/// A grid, with what it is for.
#[derive(Clone)]
struct Tier {
    grid: Grid,
    layer: Layer,
    rank: u8,
    /// The next tier of the same layer.
    sibling: u8,
    /// How many boxes have come or moved since the index last settled.
    moves: usize,
    /// Their slots, up to `most_movers`. Some may have left since.
    movers: Vec<u32>,
    /// With more, a query for each would cost more than a look at every box.
    most_movers: usize,
}

impl Tier {
    fn has_few_movers(&self) -> bool {
        self.moves <= self.most_movers
    }

    #[inline(always)]
    fn note_move(&mut self, slot: u32) {
        self.moves += 1;
        if self.moves <= self.most_movers {
            self.movers.push(slot);
        }
    }
}

#[derive(Clone)]
pub(crate) struct SpatialHash {
    tiers: Vec<Tier>,
    first_tier: [u8; Layer::COUNT],
    places: Vec<Place>,
    /// The layers with any box, so that a query for the others costs nothing.
    populated: Layers,
    presence: Presence,
    /// The stamp of what has moved since the index last settled. It is even, and one more marks a
    /// mover whose pairs have been found.
    now: u16,
}

impl Default for SpatialHash {
    fn default() -> Self {
        let (tiers, places) = (Vec::new(), Vec::new());
        Self {
            tiers,
            first_tier: [NO_GRID; _],
            places,
            populated: Layers::NONE,
            presence: Presence::default(),
            now: 2,
        }
    }
}

impl SpatialHash {
    pub(crate) fn insert(&mut self, slot: u32, layer: Layer, boxes: &[impl Bounded]) {
        let rect = boxes[slot as usize].bounds();
        let rank = rank_for(rect);
        let known = self.tiers_of(layer).find(|&at| self.tiers[at].rank == rank);
        let at = known.unwrap_or_else(|| self.add_tier(layer, rank));
        let place = Place { lane: 0, grid: at as u8, stamp: self.now };
        put(&mut self.places, slot as usize, place, Place::default);
        let tier = &mut self.tiers[at];
        tier.note_move(slot);
        tier.grid.insert(slot, &mut self.places, boxes);
        self.populated.set(layer, true);
        if self.presence.layers.has(layer) {
            self.presence.mark(rect);
        }
    }

    pub(crate) fn remove(&mut self, slot: u32, boxes: &[impl Bounded]) {
        self.places[slot as usize].stamp = STILL;
        let Tier { grid, layer, .. } =
            &mut self.tiers[usize::from(self.places[slot as usize].grid)];
        grid.remove(slot, &mut self.places, boxes);
        if grid.len == 0 {
            let layer = *layer;
            let held = self.tiers_of(layer).any(|at| self.tiers[at].grid.len > 0);
            self.populated.set(layer, held);
        }
    }

    /// Takes note that a box has moved, and kept its size.
    #[inline(always)]
    pub(crate) fn slide(&mut self, slot: u32, from: IVec2, to: IVec2, boxes: &[impl Bounded]) {
        let place = self.places[slot as usize];
        let tier = &mut self.tiers[usize::from(place.grid)];
        if place.stamp != self.now {
            self.places[slot as usize].stamp = self.now;
            tier.note_move(slot);
        }
        if self.presence.layers.has(tier.layer) {
            self.presence.mark(boxes[slot as usize].bounds());
        }
        if !tier.grid.slide(place.lane, from, to) {
            tier.grid.refile(slot, &mut self.places, boxes);
        }
    }

    /// Boxes mostly move in the order of their slots, so this fetches one that will soon.
    #[inline(always)]
    pub(crate) fn look_ahead(&self, slot: u32) {
        if self.places.len() >= FEWEST_TO_PREFETCH {
            self.prefetch(slot as usize + LOOK_AHEAD);
        }
    }

    /// Starts bringing a box's block into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        if let Some(ahead) = self.places.get(slot)
            && let Some(tier) = self.tiers.get(usize::from(ahead.grid))
            && let Some(block) = tier.grid.blocks.get(ahead.lane as usize / LANES)
        {
            prefetch(block);
        }
    }

    /// The cell under which a box is filed.
    pub(crate) fn cell_of(&self, slot: u32, rect: Rect) -> Rect {
        self.tiers[usize::from(self.places[slot as usize].grid)].grid.cell_rect(rect.min())
    }

    /// Whether any box is on one of these layers.
    #[inline]
    pub(crate) fn holds_any(&self, layers: Layers) -> bool {
        layers.and(self.populated) != Layers::NONE
    }

    /// Each box on these layers that overlaps `rect`, once, with its slot, in an order that depends
    /// on the layout.
    #[inline(always)]
    pub(crate) fn query<'a>(
        &'a self,
        rect: Rect,
        layers: Layers,
        boxes: &'a [impl Bounded],
    ) -> impl Iterator<Item = (u32, Rect)> {
        self.tiers_on(layers).flat_map(
            #[inline(always)]
            move |(_, tier)| tier.grid.query(rect, boxes),
        )
    }

    /// Whether any box on these layers overlaps `rect`, but for the one in `slot`.
    #[inline(always)]
    pub(crate) fn any_but(
        &self,
        slot: u32,
        rect: Rect,
        layers: Layers,
        boxes: &[impl Bounded],
    ) -> bool {
        !self.presence.rules_out(rect, layers.and(self.populated))
            && self.search(slot, rect, layers, boxes)
    }

    #[inline(never)]
    fn search(&self, slot: u32, rect: Rect, layers: Layers, boxes: &[impl Bounded]) -> bool {
        for (_, tier) in self.tiers_on(layers) {
            for (other, _) in tier.grid.query(rect, boxes) {
                if other != slot {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a box has come or changed since [`Self::settle`].
    #[inline]
    pub(crate) fn has_moved(&self, slot: u32) -> bool {
        self.places[slot as usize].stamp & !1 == self.now
    }

    pub(crate) fn settle(&mut self) {
        for tier in &mut self.tiers {
            tier.movers.clear();
            // Where many moved, as many will again, so they are not listed.
            let few = tier.grid.len / BOXES_PER_QUERY;
            (tier.moves, tier.most_movers) = (0, if tier.moves > few { 0 } else { few });
        }
        self.now = self.now.checked_add(2).unwrap_or_else(|| {
            self.places.iter_mut().for_each(|place| place.stamp = STILL);
            2
        });
    }

    /// The bytes that a clone takes.
    pub(crate) fn footprint(&self) -> usize {
        let tier = |tier: &Tier| size_of_val(&tier.grid.blocks[..]) + size_of_val(&tier.movers[..]);
        let lists = size_of_val(&self.places[..]) + size_of_val(&self.tiers[..]);
        lists + self.presence.footprint() + self.tiers.iter().map(tier).sum::<usize>()
    }

    #[cold]
    fn add_tier(&mut self, layer: Layer, rank: u8) -> usize {
        let sibling =
            std::mem::replace(&mut self.first_tier[layer.index()], self.tiers.len() as u8);
        let grid = Grid::new(CELL_SIDE[usize::from(rank)]);
        self.tiers.push(Tier {
            grid,
            layer,
            rank,
            sibling,
            moves: 0,
            movers: Vec::new(),
            most_movers: 0,
        });
        self.tiers.len() - 1
    }

    #[inline(always)]
    fn tiers_of(&self, layer: Layer) -> impl Iterator<Item = usize> {
        let number = |at: u8| (at != NO_GRID).then_some(usize::from(at));
        let first = number(self.first_tier[layer.index()]);
        std::iter::successors(first, move |&at| number(self.tiers[at].sibling))
    }

    /// The tiers of these layers that hold any box, with their numbers.
    #[inline(always)]
    fn tiers_on(&self, layers: Layers) -> impl Iterator<Item = (usize, &Tier)> {
        let (mut layers, mut next) = (layers.and(self.populated).iter(), NO_GRID);
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                if next == NO_GRID {
                    next = self.first_tier[layers.next()?.index()];
                }
                let (at, tier) = (usize::from(next), &self.tiers[usize::from(next)]);
                next = tier.sibling;
                if tier.grid.len > 0 {
                    return Some((at, tier));
                }
            },
        )
    }
}

#[inline]
fn rank_for(rect: Rect) -> u8 {
    LONGEST_SIDE.iter().filter(|&&longest| rect.w.max(rect.h) > longest).count() as u8
}
