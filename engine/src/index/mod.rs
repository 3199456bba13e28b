//! The spatial hash behind `sprites_at`: loose grids that are right after every single change.

mod block;
mod grid;
mod pairs;
mod query;

use slotmap::KeyData;

pub use self::block::slot_of;
use self::block::{Entry, LANES, Tag};
use self::grid::{Grid, Place};
use self::query::Query;
use crate::collision::{CollisionMatrix, Layer, Layers};
use crate::geom::{IVec2, Rect};
use crate::limits::COORDINATE;

/// The longest side that each grid takes. The last grid takes the rest, so a few huge boxes never
/// make queries for the many small ones look further.
const LONGEST_SIDE: [i32; 3] = [64, 512, 4096];
const GRIDS: usize = LONGEST_SIDE.len() + 1;
/// One query costs about as much as finding the pairs of this many boxes all together.
const BOXES_PER_QUERY: usize = 3;
/// With fewer movers than this, a query for each is cheaper whatever their share.
const FEWEST_TO_PAIR_TOGETHER: usize = 24;
/// Sprites mostly move in the order of their slots, so each move prefetches the box this many on.
const LOOK_AHEAD: usize = 20;

#[derive(Clone)]
pub struct SpatialHash {
    grids: [Grid; GRIDS],
    /// The grids from this one on are empty.
    depth: usize,
    places: Vec<Place>,
    population: [u32; Layer::COUNT],
    /// The layers with any box, so that a query for the others costs nothing.
    populated: Layers,
}

impl Default for SpatialHash {
    fn default() -> Self {
        Self {
            grids: std::array::from_fn(|rank| Grid::new(rank as u8)),
            depth: 0,
            places: Vec::new(),
            population: [0; Layer::COUNT],
            populated: Layers::NONE,
        }
    }
}

/// Boxes must have area and lie within [`COORDINATE`]. Keys must be of one slot map, and all but a
/// new one must be in the index.
impl SpatialHash {
    pub fn insert(&mut self, key: KeyData, rect: Rect, layer: Layer) {
        let (tag, rank) = (Tag::new(key, layer), rank_for(rect));
        if self.places.len() <= tag.slot() {
            self.places.resize(tag.slot() + 1, Place::default());
        }
        self.places[tag.slot()] =
            Place { rank: rank as u8, layer, moved: true, ..Place::default() };
        self.grids[rank].insert(Entry { tag, rect }, &mut self.places);
        self.count(layer, 1);
    }

    pub fn remove(&mut self, key: KeyData) {
        let place = self.places[slot_of(key)];
        self.places[slot_of(key)].moved = false;
        self.grids[usize::from(place.rank)].remove(place, &mut self.places);
        self.count(place.layer, -1);
    }

    /// Gives a box another size or layer.
    pub fn replace(&mut self, key: KeyData, rect: Rect, layer: Layer) {
        self.remove(key);
        self.insert(key, rect, layer);
    }

    /// Moves a box that keeps its size.
    #[inline(always)]
    pub fn slide(&mut self, key: KeyData, rect: Rect) {
        if let Some(&Place { lane, .. }) = self.places.get(slot_of(key) + LOOK_AHEAD)
            && let Some(block) = self.grids[0].blocks.get(lane as usize / LANES)
        {
            block.prefetch(lane as usize);
        }
        let place = &mut self.places[slot_of(key)];
        place.moved = true;
        self.grids[usize::from(place.rank) % GRIDS].slide(key, *place, rect, &mut self.places);
    }

    /// The cell under which a box is filed.
    pub fn cell_of(&self, rect: Rect) -> Rect {
        self.grids[rank_for(rect)].cell_rect(rect.min())
    }

    /// Whether any box is on one of these layers.
    #[inline]
    pub fn holds_any(&self, layers: Layers) -> bool {
        layers.and(self.populated) != Layers::NONE
    }

    /// Each box on these layers that overlaps `rect`, once, in an order that depends on the layout.
    #[inline(always)]
    pub fn query(&self, rect: Rect, layers: Layers) -> Query<'_> {
        let (low, high) = (IVec2::splat(-COORDINATE), IVec2::splat(COORDINATE));
        let (min, max) = (rect.min().max(low), rect.min().saturating_add(rect.size()).min(high));
        let worthwhile = min.cmplt(max).all() && self.holds_any(layers);
        let size = max.wrapping_sub(min);
        let grids = if worthwhile { &self.grids[..self.depth] } else { &[] };
        Query::new(grids, Rect::new(min.x, min.y, size.x, size.y), layers)
    }

    /// Visits once each pair of overlapping boxes whose layers meet.
    pub fn pairs(&self, matrix: &CollisionMatrix, mut visit: impl FnMut(KeyData, KeyData)) {
        let together = self.grids[0].has_distinct_neighbours();
        if together {
            self.grids[0].pairs(|a, b| {
                if matrix.partners(a.layer()).has(b.layer()) {
                    visit(a.key(), b.key());
                }
            });
        }
        // A pair across two grids is found by its larger box.
        for rank in usize::from(together)..self.depth {
            for Entry { tag, rect } in self.grids[rank].entries() {
                let partners = matrix.partners(tag.layer());
                Query::new(&self.grids[..=rank], rect, partners).for_each(|other| {
                    if other.tag < tag || rank_for(other.rect) < rank {
                        visit(tag.key(), other.tag.key());
                    }
                });
            }
        }
    }

    /// As [`Self::pairs`], but it may leave out those in which neither box [moved](Self::has_moved).
    /// Returns whether it left out none.
    pub fn moved_pairs(
        &self,
        matrix: &CollisionMatrix,
        mut visit: impl FnMut(KeyData, KeyData),
    ) -> bool {
        let seeks = |place: &&Place| place.moved & self.holds_any(matrix.partners(place.layer));
        let movers = self.places.iter().filter(seeks);
        let all = self.grids.iter().map(|grid| grid.len).sum::<usize>();
        if movers.clone().count() > (all / BOXES_PER_QUERY).max(FEWEST_TO_PAIR_TOGETHER) {
            self.pairs(matrix, visit);
            return true;
        }
        for place in movers {
            let Entry { tag, rect } = self.grids[usize::from(place.rank)].entry(place.lane);
            self.query(rect, matrix.partners(place.layer)).for_each(|other| {
                if other.tag < tag || !self.places[other.tag.slot()].moved {
                    visit(tag.key(), other.tag.key());
                }
            });
        }
        false
    }

    /// Whether a box has come or changed since [`Self::settle`].
    #[inline]
    pub fn has_moved(&self, key: KeyData) -> bool {
        self.places[slot_of(key)].moved
    }

    pub fn settle(&mut self) {
        self.places.iter_mut().for_each(|place| place.moved = false);
    }

    fn count(&mut self, layer: Layer, change: i32) {
        let population = &mut self.population[layer.index()];
        *population = population.wrapping_add_signed(change);
        self.populated.set(layer, *population > 0);
        self.depth = self.grids.iter().rposition(|grid| grid.len > 0).map_or(0, |last| last + 1);
    }
}

#[inline]
fn rank_for(rect: Rect) -> usize {
    LONGEST_SIDE.iter().filter(|&&longest| rect.w.max(rect.h) > longest).count()
}
