//! What the hero can change in a level that may open or shut a way.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::search::traps::{Placed, Situation};

use crate::elements::{ball, bomb, key};
use crate::rules::harm::enemy_type;
use crate::rules::{EnemyType, TILE, World, layers};
use crate::solver::ground::is_dirt;

/// In a level with no more enemies than this, each may be needed as a stepping stone.
const FEW_ENEMIES: usize = 4;
/// The grain of what runs out.
const RESERVE: Ticks = Ticks::seconds(3.0);
/// The most terrains whose holes are remembered.
const TERRAINS: usize = 4000;

/// All that can change in one level.
pub(super) struct Changes {
    /// What is there until he takes it.
    pub pick_ups: Vec<SpriteId>,
    /// Each enemy whose death counts, with about the room that it keeps to.
    pub enemies: Vec<(SpriteId, Rect)>,
    /// The cells that hold dirt at the start, and the holes in each exact terrain.
    dirt: Vec<Cell>,
    holes: Mutex<HashMap<u64, Arc<[Placed]>>>,
}

/// What he can push or ride to another place.
pub(super) fn movables(world: &World) -> impl Iterator<Item = SpriteId> {
    [bomb::KIND.name, ball::KIND.name].into_iter().flat_map(|kind| world.find_all(kind))
}

pub(super) fn cell_of(world: &World, id: SpriteId) -> Cell {
    world.tiles.cell_at(world[id].rect().edge(world[id].down(), 1).centre())
}

/// How long he has to wait for all that runs out by itself.
pub(super) fn time_left(world: &World) -> Ticks {
    world.state.shield
}

impl Changes {
    pub(super) fn new(start: &World) -> Self {
        let mortal = start.sprites().filter(|&(id, sprite)| {
            sprite.layer() == layers::ENEMY
                && enemy_type(start, id) != Some(EnemyType::Indestructible)
        });
        let mut enemies = Vec::from_iter(mortal.map(|(id, it)| (id, it.rect().grown(3 * TILE))));
        if enemies.len() > FEW_ENEMIES {
            enemies.clear();
        }
        let dirt = start.tiles.cells_in(start.terrain.bounds()).filter(|&it| is_dirt(start, it));
        let pick_ups = start.find_all(key::KIND.name).collect();
        Self { pick_ups, enemies, dirt: dirt.collect(), holes: Mutex::default() }
    }

    pub(super) fn situation(&self, world: &World) -> Situation {
        let state = &world.state;
        let mut flags = vec![
            hash::of(&("hue", state.hue)).0,
            hash::of(&("shield", state.taken_shields.len(), state.shield.is_running())).0,
        ];
        flags.extend(self.pick_ups.iter().map(|&id| hash::of(&(id, world.is_alive(id))).0));

        let mut things = Vec::from_iter(movables(world).map(|id| {
            let (cell, is_lit) = (cell_of(world, id), bomb::fuse_left(world, id).is_some());
            let key = hash::of(&(world[id].kind(), cell, is_lit)).0;
            Placed { key, area: world.tiles.cell_rect(cell) }
        }));
        let dead = self.enemies.iter().filter(|enemy| !world.is_alive(enemy.0));
        things.extend(dead.map(|&(id, area)| Placed { key: hash::of(&id).0, area }));
        things.extend(self.holes(world).iter().flat_map(|holes| holes.iter()));
        Situation { flags, things, reserve: (state.air.0 + time_left(world).0) / RESERVE.0 }
    }

    /// The cells that have been dug out, in a level that has dirt.
    pub(super) fn holes(&self, world: &World) -> Option<Arc<[Placed]>> {
        if self.dirt.is_empty() {
            return None;
        }
        let mut known = self.holes.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= TERRAINS {
            known.clear();
        }
        let hole =
            |&cell: &Cell| Placed { key: hash::of(&cell).0, area: world.tiles.cell_rect(cell) };
        let dug = || self.dirt.iter().filter(|&&cell| !is_dirt(world, cell)).map(hole).collect();
        Some(known.entry(hash::of(&world.terrain).0).or_insert_with(dug).clone())
    }
}
