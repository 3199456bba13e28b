//! What slows the hero: water and black holes, and until he clears them, dirt and enemies that keep to
//! a narrow passage.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use bb_engine::geom::Area;
use bb_engine::hash;
use bb_engine::platformer::Swim;
use bb_engine::prelude::*;

use super::flood::{Toll, Tolls};
use super::ground::{is_dirt, is_dug_by};
use super::reach::CELL;
use super::surroundings::{Shot, burns};
use crate::elements::{black_hole, bomb};
use crate::enemies::{LASER, Laser};
use crate::rules::harm::{enemy_type, hits_left};
use crate::rules::{EnemyType, TILE, World, layers};

/// What a cell of dirt seems to take, and each hit that a guard can still bear, in ticks.
const DIGGING: u32 = 12 * CELL;
const A_HIT: u32 = 10 * CELL;
/// What swimming adds to a cell, and the most that a black hole does.
pub(crate) const SWIMMING: u32 = 3;
const SUCTION: f32 = 20.0 * CELL as f32;
/// How fast he gets away from a pull, in pixels a tick.
const ESCAPE: f32 = Swim::DEFAULT.speed;
/// A guard's beat is no longer than this, in pixels.
const BEAT: i32 = 3 * TILE;
/// The most bombs of a chain that are followed, and how far one is expected to fall, in pixels.
const CHAIN: usize = 40;
const DROP: i32 = 12 * TILE;
/// Holes within this many cells of the hero tell one region from another.
const NEARBY: u64 = 5;
/// The most terrains that are remembered, and the most guards that are heeded.
const TERRAINS: usize = 20_000;
const GUARDS: usize = 64;

pub(crate) struct Barriers {
    /// The ticks that water and black holes add to each cell.
    drag: Grid<u8>,
    /// The cells that hold dirt at the start, and the holes in each exact terrain.
    dirt: Vec<Cell>,
    holes: Mutex<HashMap<u64, Arc<Holes>>>,
    /// Each with all the room that it takes as it moves.
    guards: Vec<(SpriteId, Rect)>,
}

/// The cells that have been dug out. Holes a few pixels apart are mostly the same.
pub(crate) struct Holes {
    pub cells: Vec<Cell>,
    /// A sum over the cells.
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
        let mut drag =
            Grid::from_tiles(&start.tiles, |tile| if tile.water { SWIMMING as u8 } else { 0 });
        let holes = start.find_all(black_hole::KIND.name);
        for (cell, pull) in holes.flat_map(|id| black_hole::field(start, id)) {
            let ticks = CELL as f32 * pull / (ESCAPE - pull).max(f32::EPSILON);
            drag[cell] = drag[cell].saturating_add(ticks.min(SUCTION) as u8);
        }
        Self { drag, dirt: dirt.collect(), holes: Mutex::default(), guards }
    }

    /// A hash of all that [`Self::tolls`] depends on.
    pub(crate) fn state(&self, world: &World, shot: Option<Shot>) -> u64 {
        let strengths = self.guards.iter().map(|&(id, _)| toll(world, id));
        let dug =
            self.holes(world).map_or(0, |it| it.hash).wrapping_add(sum(&self.doomed(world, shot)));
        strengths.fold(dug, |all, it| hash::of(&(all, it)).0)
    }

    /// A hash of all the holes, if there are any.
    pub(crate) fn dug(&self, world: &World) -> Option<u64> {
        self.holes(world).filter(|it| !it.cells.is_empty()).map(|it| it.hash)
    }

    /// A hash of the holes near a cell.
    pub(crate) fn holes_near(&self, world: &World, centre: Cell) -> u64 {
        let holes = self.holes(world);
        let near = holes.iter().flat_map(|it| &it.cells).filter(|it| it.steps_to(centre) <= NEARBY);
        near.fold(0, |all, cell| hash::of(&(all, cell)).0)
    }

    /// What it seems to take to clear each cell.
    pub(crate) fn tolls(&self, world: &World, shot: Option<Shot>) -> Tolls {
        let open = |&ticks: &u8| Toll { ticks: ticks.into(), gate: None, is_dirt: false };
        let (mut cells, dirt) =
            (self.drag.map(open), Toll { ticks: DIGGING, gate: None, is_dirt: true });
        self.dirt.iter().for_each(|&cell| cells[cell] = dirt);
        let (holes, doomed) = (self.holes(world), self.doomed(world, shot));
        let dug = holes.iter().flat_map(|it| &it.cells).chain(&doomed);
        dug.for_each(|&cell| cells[cell] = open(&self.drag[cell]));
        for &(id, beat) in &self.guards {
            world.tiles.cells_in(beat).for_each(|cell| cells[cell].ticks += toll(world, id));
        }
        Tolls { cells, detours: Vec::new() }
    }

    /// The cells of dirt that bombs are about to dig out: those that burn, once they have landed, and
    /// those that they will light. They count as dug, so that a shot at the right bomb is progress.
    fn doomed(&self, world: &World, shot: Option<Shot>) -> Vec<Cell> {
        let bombs = world.find_all(bomb::KIND.name).take_while(|_| !self.dirt.is_empty());
        let mut chain = Vec::from_iter(bombs.filter(|&id| burns(world, id, shot)));
        let (mut cells, mut next) = (Vec::new(), 0);
        while let Some(&id) = chain.get(next).filter(|_| next < CHAIN) {
            next += 1;
            let Some((mut blast, _)) = bomb::coming_blast(world, id) else { continue };
            let down = world[id].down();
            let drop = world.first_solid(world[id].rect(), down, DROP).map_or(0, |it| it.distance);
            if !world[id].on_ground() {
                blast.centre += (down.vec() * drop).as_vec2();
            }
            let mut lit = Vec::from_iter(world.sprites_at(blast, layers::BOMB));
            lit.retain(|it| !chain.contains(it));
            lit.sort_by_key(|&it| world[it].serial());
            chain.append(&mut lit);
            let near = world.tiles.cells_in(blast.bounds());
            cells.extend(near.filter(|&it| is_dug_by(world, it, blast) && is_dirt(world, it)));
        }
        cells.sort_by_key(|cell| (cell.row, cell.col));
        cells.dedup();
        cells
    }

    /// There are none in a level with no dirt.
    pub(crate) fn holes(&self, world: &World) -> Option<Arc<Holes>> {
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
            Arc::new(Holes { hash: sum(&cells), cells })
        });
        Some(holes.clone())
    }
}

fn sum(cells: &[Cell]) -> u64 {
    cells.iter().fold(0, |sum, cell| sum.wrapping_add(hash::of(cell).0))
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
