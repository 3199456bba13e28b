//! What is in the hero's way until he clears it: dirt, and enemies that keep to a narrow passage.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use bb_engine::hash;
use bb_engine::prelude::*;

use super::ground::is_dirt;
use super::reach::CELL;
use crate::enemies::{LASER, Laser};
use crate::rules::harm::{enemy_type, hits_left};
use crate::rules::{EnemyType, TILE, World};

/// What a cell of dirt seems to take, and each hit that a guard can still bear, in ticks.
const DIGGING: u32 = 12 * CELL;
const A_HIT: u32 = 10 * CELL;
/// A guard's beat is no longer than this, in pixels.
const BEAT: i32 = 3 * TILE;
/// Holes within this many cells of the hero tell one region from another.
const NEARBY: u64 = 5;
/// The most terrains that are remembered, and the most guards that are heeded.
const TERRAINS: usize = 20_000;
const GUARDS: usize = 64;

pub(crate) struct Barriers {
    /// The cells that hold dirt at the start, and the holes in each exact terrain.
    dirt: Vec<Cell>,
    holes: Mutex<HashMap<u64, Arc<Holes>>>,
    /// Each with all the room that it takes as it moves.
    guards: Vec<(SpriteId, Rect)>,
}

/// The cells that have been dug out. Holes a few pixels apart are mostly the same.
struct Holes {
    cells: Vec<Cell>,
    hash: u64,
}

impl Barriers {
    /// `beats` is where each enemy was seen to go.
    pub(crate) fn new(start: &World, beats: &[(SpriteId, Rect)]) -> Self {
        let dirt =
            start.tiles.cells_in(start.terrain.bounds()).filter(|&cell| is_dirt(start, cell));
        let is_guard = |&(id, beat): &(SpriteId, Rect)| {
            let is_shut = |dir| start.tiles.first_solid(beat, dir, TILE / 2).is_some();
            enemy_type(start, id).is_some_and(|it| it != EnemyType::Indestructible)
                && beat.size().max_element() <= BEAT
                && [Dir::Left, Dir::Up]
                    .into_iter()
                    .any(|dir| is_shut(dir) && is_shut(dir.opposite()))
        };
        let guards = beats.iter().copied().filter(is_guard).take(GUARDS).collect();
        Self { dirt: dirt.collect(), holes: Mutex::default(), guards }
    }

    /// A hash of all that [`Self::tolls`] depends on.
    pub(crate) fn state(&self, world: &World) -> u64 {
        let strengths = self.guards.iter().map(|&(id, _)| toll(world, id));
        strengths.fold(self.holes(world).map_or(0, |it| it.hash), |all, it| hash::of(&(all, it)).0)
    }

    /// A hash of the holes near a cell.
    pub(crate) fn holes_near(&self, world: &World, centre: Cell) -> u64 {
        let holes = self.holes(world);
        let near = holes.iter().flat_map(|it| &it.cells).filter(|it| it.steps_to(centre) <= NEARBY);
        near.fold(0, |all, cell| hash::of(&(all, cell)).0)
    }

    /// The ticks that it seems to take to clear each cell.
    pub(crate) fn tolls(&self, world: &World) -> Grid<u32> {
        let mut tolls = Grid::from_tiles(&world.tiles, |_| 0);
        self.dirt.iter().for_each(|&cell| tolls[cell] = DIGGING);
        self.holes(world).iter().flat_map(|it| &it.cells).for_each(|&cell| tolls[cell] = 0);
        for &(id, beat) in &self.guards {
            world.tiles.cells_in(beat).for_each(|cell| tolls[cell] += toll(world, id));
        }
        tolls
    }

    fn holes(&self, world: &World) -> Option<Arc<Holes>> {
        if self.dirt.is_empty() {
            return None;
        }
        let mut cache = self.holes.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() >= TERRAINS {
            cache.clear();
        }
        let holes = cache.entry(hash::of(&world.terrain).0).or_insert_with(|| {
            let cells: Vec<_> =
                self.dirt.iter().copied().filter(|&cell| !is_dirt(world, cell)).collect();
            Arc::new(Holes { hash: hash::of(&cells).0, cells })
        });
        Some(holes.clone())
    }
}

/// One that a laser is aimed at is nearly gone, so drawing a shot at it counts as progress.
fn toll(world: &World, id: SpriteId) -> u32 {
    if !world.is_alive(id) {
        return 0;
    }
    let mut lasers = world.find_all(LASER.name).filter_map(|shot| Laser::of(shot, world));
    if lasers.any(|laser| laser.threatens(id, world)) {
        return A_HIT;
    }
    A_HIT * hits_left(world, id) as u32
}
