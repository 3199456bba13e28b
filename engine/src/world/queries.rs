//! Finding sprites by where they are.

use std::ops::ControlFlow;

use super::store::SpriteStore;
use super::{Game, RayHit, SpriteId, World};
use crate::collision::Layers;
use crate::geom::{Area, Ray};

impl<G: Game> World<G> {
    /// Each sprite on `layers` that overlaps a rectangle, pixel, circle or ray, once. It allocates
    /// nothing, and is right after every single move, spawn and death.
    ///
    /// The order is the index's own and may change between versions. Where order could change play,
    /// use [`World::first_at`] or [`World::each_at`].
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let coin = world.spawn(Sprite::new("coin", Rect::new(-8, -8, 8, 8)), ());
    /// assert!(world.sprites_at(ivec2(-1, -1), Layers::ALL).eq([coin]));
    /// assert_eq!(world.sprites_at(Rect::new(0, 0, 50, 50), Layers::ALL).count(), 0);
    /// ```
    #[inline(always)]
    pub fn sprites_at(
        &self,
        area: impl Area,
        layers: impl Into<Layers>,
    ) -> impl Iterator<Item = SpriteId> {
        self.store.at(area, layers.into())
    }

    /// Calls `visit` once for each pair of sprites that overlap right now, on layers that meet. It
    /// allocates nothing, and is several times faster than a query for each sprite.
    ///
    /// The order of the pairs, and within them, is the index's own. Where order could change play,
    /// use [`World::contacts`] or the `touch` hook.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// world.matrix.touch(Layers::ALL, Layers::ALL);
    /// for x in [0, 5, 10] {
    ///     world.spawn(Sprite::new("coin", Rect::new(x, 0, 8, 8)), ());
    /// }
    /// let mut pairs = 0;
    /// world.each_pair(|_, _| pairs += 1);
    /// assert_eq!(pairs, 2);
    /// ```
    pub fn each_pair(&self, mut visit: impl FnMut(SpriteId, SpriteId)) {
        let SpriteStore { index, sprites, turns, .. } = &self.store;
        _ = index.pairs(&self.matrix, sprites, |a, b| {
            visit(turns.in_slot(a), turns.in_slot(b));
            ControlFlow::Continue(())
        });
    }

    /// The oldest sprite on `layers` in an area.
    pub fn first_at(&self, area: impl Area, layers: impl Into<Layers>) -> Option<SpriteId> {
        self.sprites_at(area, layers).min_by_key(|id| self.store.turns.of(id.slot()))
    }

    /// Calls `visit` for each sprite on `layers` in an area, oldest first, and lets it change the
    /// world. The sprites are those that were there at the start and are still alive at their turn.
    pub fn each_at(
        &mut self,
        area: impl Area,
        layers: impl Into<Layers>,
        visit: impl FnMut(&mut Self, SpriteId),
    ) {
        self.each_of(|store, list| list.extend(store.at(area, layers.into())), visit);
    }

    /// Follows a ray to the first solid tile, dirt, or sprite on `layers` for which `stops` is true.
    /// What lies beyond that costs nothing. A ray with an end that is not finite meets nothing.
    pub fn cast(
        &self,
        ray: Ray,
        layers: impl Into<Layers>,
        stops: impl Fn(SpriteId) -> bool,
    ) -> Option<RayHit> {
        self.space().cast(ray, layers.into(), &stops)
    }

    /// The cell of the spatial hash under which a sprite is filed, for a debugging overlay. It is the
    /// index's own business, so play must not depend on it.
    pub fn index_cell(&self, id: SpriteId) -> Option<crate::geom::Rect> {
        Some(self.store.index.cell_of(id.slot() as u32, self.get(id)?.rect))
    }

    /// Visits the living among the sprites that `gather` adds to a list, oldest first.
    pub(super) fn each_of(
        &mut self,
        gather: impl FnOnce(&SpriteStore, &mut Vec<SpriteId>),
        mut visit: impl FnMut(&mut Self, SpriteId),
    ) {
        let places = self.store.stack(gather);
        for at in places.clone() {
            // A visit that has changed the room has taken the list away, with its sprites.
            let Some(&id) = self.store.scratch.get(at) else { break };
            if self.is_alive(id) {
                visit(self, id);
            }
        }
        self.store.scratch.truncate(places.start);
    }
}
