//! The spatial hash behind `sprites_at`: loose grids that are right after every single change.

mod block;
mod grid;
mod query;

use slotmap::Key;

pub use self::block::Entry;
use self::grid::{Grid, Places};
use self::query::Query;
use crate::collision::{Layer, Layers};
use crate::geom::{IVec2, Rect};
use crate::limits::COORDINATE;

/// The longest side that each grid takes. The last grid takes the rest, so a few huge boxes never
/// make queries for the many small ones look further.
const LONGEST_SIDE: [i32; 3] = [64, 512, 4096];

#[derive(Clone)]
pub struct SpatialHash<K: Key> {
    grids: [Grid<K>; LONGEST_SIDE.len() + 1],
    places: Places<K>,
    population: [u32; Layer::COUNT],
    /// The layers with any box, so that a query for the others costs nothing.
    populated: Layers,
}

impl<K: Key> Default for SpatialHash<K> {
    fn default() -> Self {
        Self {
            grids: std::array::from_fn(|rank| Grid::new(rank as u8)),
            places: Places::new(),
            population: [0; Layer::COUNT],
            populated: Layers::NONE,
        }
    }
}

/// Boxes must have area and lie within [`COORDINATE`].
impl<K: Key> SpatialHash<K> {
    pub fn insert(&mut self, entry: Entry<K>) {
        self.grids[rank_for(entry.rect)].insert(entry, &mut self.places);
        self.count(entry.layer, 1);
    }

    pub fn remove(&mut self, key: K) -> Option<Entry<K>> {
        let place = self.places.remove(key)?;
        let entry = self.grids[usize::from(place.grid)].remove(place, &mut self.places);
        self.count(entry.layer, -1);
        Some(entry)
    }

    /// Moves or resizes a box, if it is in the index.
    #[inline]
    pub fn update(&mut self, key: K, rect: Rect) {
        let Some(&place) = self.places.get(key) else { return };
        let rank = rank_for(rect);
        if (rank != usize::from(place.grid) || !self.grids[rank].try_update(place, rect))
            && let Some(entry) = self.remove(key)
        {
            self.insert(Entry { rect, ..entry });
        }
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
    #[inline]
    pub fn query(&self, rect: Rect, layers: Layers) -> Query<'_, K> {
        let within =
            |corner: IVec2| corner.clamp(IVec2::splat(-COORDINATE), IVec2::splat(COORDINATE));
        let (min, max) = (within(rect.min()), within(rect.min().saturating_add(rect.size())));
        let worthwhile = min.cmplt(max).all() && self.holds_any(layers);
        Query::new(if worthwhile { &self.grids } else { &[] }, Rect::between(min, max), layers)
    }

    fn count(&mut self, layer: Layer, change: i32) {
        let population = &mut self.population[layer.index()];
        *population = population.wrapping_add_signed(change);
        self.populated.set(layer, *population > 0);
    }
}

#[inline]
fn rank_for(rect: Rect) -> usize {
    LONGEST_SIDE.iter().filter(|&&longest| rect.w.max(rect.h) > longest).count()
}
