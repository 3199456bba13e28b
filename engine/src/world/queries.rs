//! Finding sprites by where they are.

use super::{Game, SpriteId, World};
use crate::collision::Layers;
use crate::geom::{Area, Ray, Vec2};

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The point at which it stopped.
    pub at: Vec2,
    /// The sprite that stopped it, or `None` for a tile or dirt.
    pub sprite: Option<SpriteId>,
}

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
        let near = self.index.query(area.bounds(), layers.into());
        near.filter(move |entry| area.meets(entry.rect)).map(|entry| entry.tag.key().into())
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
        self.index.pairs(&self.matrix, |a, b| visit(a.into(), b.into()));
    }

    /// The oldest sprite on `layers` in an area.
    pub fn first_at(&self, area: impl Area, layers: impl Into<Layers>) -> Option<SpriteId> {
        self.sprites_at(area, layers).min_by_key(|&id| self[id].serial())
    }

    /// Calls `visit` for each sprite on `layers` in an area, oldest first, and lets it change the
    /// world. The sprites are those that were there at the start and are still alive at their turn.
    pub fn each_at(
        &mut self,
        area: impl Area,
        layers: impl Into<Layers>,
        visit: impl FnMut(&mut Self, SpriteId),
    ) {
        self.each_of(|world, list| list.extend(world.sprites_at(area, layers)), visit);
    }

    /// Follows a ray to the first solid tile, dirt, or sprite on `layers` for which `stops` is true.
    pub fn cast(
        &self,
        ray: Ray,
        layers: impl Into<Layers>,
        stops: impl Fn(SpriteId) -> bool,
    ) -> Option<RayHit> {
        let ground = self.tiles.cast(ray).into_iter().chain(self.terrain.cast(ray));
        let ground = ground.min_by(f32::total_cmp).map(|fraction| (fraction, None));
        let open = Ray { to: ground.map_or(ray.to, |(fraction, _)| ray.at(fraction)), ..ray };
        let sprites = self.sprites_at(open, layers).filter(|&id| stops(id));
        let hits = sprites
            .filter_map(|id| Some((ray.through(self[id].rect())?.0, Some(id))))
            .chain(ground);
        let age = |id: Option<SpriteId>| id.map(|id| self[id].serial());
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(age(a.1).cmp(&age(b.1))));
        first.map(|(fraction, sprite)| RayHit { at: ray.at(fraction), sprite })
    }

    /// The cell of the spatial hash under which a sprite is filed, for a debugging overlay. It is the
    /// index's own business, so play must not depend on it.
    pub fn index_cell(&self, id: SpriteId) -> Option<crate::geom::Rect> {
        Some(self.index.cell_of(self.get(id)?.rect))
    }

    /// Visits the living among the sprites that `gather` adds to a list, oldest first.
    pub(super) fn each_of(
        &mut self,
        gather: impl FnOnce(&Self, &mut Vec<SpriteId>),
        mut visit: impl FnMut(&mut Self, SpriteId),
    ) {
        let mut list = std::mem::take(&mut self.scratch);
        let start = list.len();
        gather(self, &mut list);
        list[start..].sort_unstable_by_key(|&id| self[id].serial());
        self.scratch = list;
        for at in start..self.scratch.len() {
            let id = self.scratch[at];
            if self.is_alive(id) {
                visit(self, id);
            }
        }
        self.scratch.truncate(start);
    }
}
