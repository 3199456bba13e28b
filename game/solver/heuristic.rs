//! The search's estimate of how far the hero has to go.

use std::sync::{Mutex, PoisonError};

use bb_engine::prelude::*;

use super::floods::{Cache, Floods, far};
use super::graph::Graph;
use super::reach::{CELL, JumpReach};
use crate::rules::{TILE, World};

pub(crate) struct Heuristic {
    pub graph: Graph,
    cache: Mutex<Cache>,
}

/// The ticks that the hero still seems to need.
pub(crate) struct Estimate {
    /// From his cell, with what is left of his jump.
    pub rough: u32,
    /// From where he is in that cell.
    pub fine: u32,
}

impl Heuristic {
    pub(crate) fn new(graph: Graph) -> Self {
        Self { graph, cache: Mutex::default() }
    }

    /// How far it is to take these prizes and leave.
    pub(crate) fn estimate(&self, world: &World, prizes: &[Rect]) -> Estimate {
        let (barriers, hero) = (self.graph.barriers.state(world), &world[world.state.hero]);
        let flood = {
            let cache = &mut self.cache.lock().unwrap_or_else(PoisonError::into_inner);
            Floods { graph: &self.graph, world, barriers, cache }.through(prizes)
        };
        let mode = self.graph.mode_of(world);
        let at = hero.rect().centre().clamp(IVec2::ZERO, world.tiles.bounds().max() - 1);
        let (cell, reach) = (world.tiles.cell_at(at), JumpReach::of(hero));
        let rough = mode.place(cell, reach).map_or(u32::MAX, |place| flood[place as usize]);
        let rough = rough.min(far(prizes.len() + 1));
        // Within a cell, the side toward the goal is nearer to it.
        let offset = at - world.tiles.cell_rect(cell).centre();
        let gains = Dir::ALL.into_iter().filter_map(|dir| {
            let (next, ticks) = mode.step(cell, reach, dir)?;
            let is_onward = flood[next as usize].saturating_add(ticks) <= rough;
            is_onward.then(|| offset.dot(dir.vec()) * ticks.min(CELL) as i32 / TILE)
        });
        Estimate { rough, fine: rough.saturating_add_signed(-gains.max().unwrap_or(0)) }
    }
}
