//! A world without its game: the ground, the matrix and the sprites.
//!
//! What works on these alone is written against them, so that it is compiled once, with the engine.

use std::ops::{Index, IndexMut};

use super::store::SpriteStore;
use super::{Game, Sprite, SpriteId, World};
use crate::collision::CollisionMatrix;
use crate::terrain::Terrain;
use crate::tiles::TileMap;

#[derive(Clone, Copy)]
pub(crate) struct Space<'w> {
    pub tiles: &'w TileMap,
    pub terrain: &'w Terrain,
    pub matrix: &'w CollisionMatrix,
    pub(super) store: &'w SpriteStore,
}

/// A [`Space`] whose sprites can be moved. It runs no hook, and only queues those that it sets off.
pub(super) struct SpaceMut<'w> {
    pub tiles: &'w TileMap,
    pub terrain: &'w Terrain,
    pub matrix: &'w CollisionMatrix,
    pub store: &'w mut SpriteStore,
}

impl SpaceMut<'_> {
    #[inline(always)]
    pub(crate) fn view(&self) -> Space<'_> {
        Space { tiles: self.tiles, terrain: self.terrain, matrix: self.matrix, store: self.store }
    }
}

impl<G: Game> World<G> {
    #[inline(always)]
    pub(crate) fn space(&self) -> Space<'_> {
        let Self { tiles, terrain, matrix, store, .. } = self;
        Space { tiles, terrain, matrix, store }
    }

    /// Changes the sprites, and then runs the hooks that this set off unless one is under way.
    #[inline(always)]
    pub(super) fn in_space<T>(&mut self, change: impl FnOnce(&mut SpaceMut<'_>) -> T) -> T {
        let Self { tiles, terrain, matrix, store, .. } = self;
        let result = change(&mut SpaceMut { tiles, terrain, matrix, store });
        self.run_queued();
        result
    }
}

impl Index<SpriteId> for Space<'_> {
    type Output = Sprite;

    #[inline(always)]
    #[track_caller]
    fn index(&self, id: SpriteId) -> &Sprite {
        &self.store[id]
    }
}

impl Index<SpriteId> for SpaceMut<'_> {
    type Output = Sprite;

    #[inline(always)]
    #[track_caller]
    fn index(&self, id: SpriteId) -> &Sprite {
        &self.store[id]
    }
}

impl IndexMut<SpriteId> for SpaceMut<'_> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, id: SpriteId) -> &mut Sprite {
        &mut self.store[id]
    }
}
