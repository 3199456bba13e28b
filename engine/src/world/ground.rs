//! Tiles and terrain as one ground.

use super::{Game, Hit, World};
use crate::collision::Layers;
use crate::geom::{Dir, Rect};
use crate::terrain::Brush;

/// These see solid tiles, slopes, the walls round the map and dirt, but no sprite.
impl<G: Game> World<G> {
    /// Whether any pixel of a box is solid.
    #[inline]
    pub fn is_solid(&self, rect: Rect) -> bool {
        self.space().is_solid(rect)
    }

    /// The first solid within `reach` pixels of a box along `dir`.
    pub fn first_solid(&self, rect: Rect, dir: Dir, reach: i32) -> Option<Hit> {
        self.space().solid_hit(rect, dir, reach)
    }

    /// The nearest solid in any of the four directions, with the way to it. A tie goes to `down`,
    /// then clockwise.
    pub fn nearest_wall(&self, rect: Rect, down: Dir, reach: i32) -> Option<(Dir, Hit)> {
        let dirs = (0..4).map(|turn| down.turned(turn));
        let walls = dirs.filter_map(|dir| Some((dir, self.first_solid(rect, dir, reach)?)));
        walls.min_by_key(|(_, hit)| hit.distance)
    }

    /// Adds dirt round the sprites that are there, so that none ends up inside it. Ghosts, and
    /// sprites that are in dirt already, are buried.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// world.terrain = Terrain::new(200, 200);
    /// let mole = world.spawn(Sprite::new("mole", Rect::new(90, 90, 10, 8)), ());
    /// world.add_terrain(Circle { centre: vec2(100.0, 100.0), radius: 50.0 });
    /// assert!(!world.is_solid(world[mole].rect()));
    /// assert_eq!(world.probe(mole, Dir::Up, 1).unwrap().obstacle, Obstacle::Terrain);
    /// ```
    pub fn add_terrain(&mut self, brush: impl Into<Brush>) {
        let brush = brush.into();
        let Some(area) = self.terrain.clip(brush.bounds()) else { return };
        let mut spared = std::mem::take(&mut self.store.scratch);
        let start = spared.len();
        let near = self.sprites_at(area, Layers::ALL);
        spared.extend(near.filter(|&id| !self[id].ghost && !self.terrain.is_solid(self[id].rect)));
        self.terrain.add(brush);
        // Every cell that these touch was empty, so this takes away only what was just added.
        for id in spared.drain(start..) {
            self.terrain.remove(self[id].rect);
        }
        self.store.scratch = spared;
    }
}
