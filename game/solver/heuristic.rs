//! The search's estimate of how far the hero has to go.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bb_engine::hash;
use bb_engine::prelude::*;

use super::barriers::{Barriers, SWIMMING};
use super::flood::{ERRAND, FAR, Flood, Tolls, flood};
use super::gates::Gates;
use super::graph::Graph;
use super::ground::Footholds;
use super::haul::Haul;
use super::mode::Stance;
use super::reach::{CELL, JumpReach};
use super::surroundings::{Shot, is_carried};
use super::tour::Tour;
use super::{IsLate, puzzle};
use crate::bosses::Status;
use crate::elements::air_vent;
use crate::rules::{Hbf, TILE, World};

/// Each so many ticks of air that he lacks seem a tick of distance, without a vent and with one.
const AIR_A_TICK: u32 = 2;
const VENTED_AIR_A_TICK: u32 = 5;
/// The most places of all the floods that are remembered.
const PLACES: usize = 16_000_000;

pub(crate) struct Heuristic {
    pub graph: Graph,
    pub barriers: Barriers,
    gates: Gates,
    /// By a hash of the question. Only a thread that asks the same one waits while a flood is made.
    floods: Mutex<HashMap<u64, Arc<OnceLock<Arc<Flood>>>>>,
}

/// The ticks that the hero still seems to need.
pub(crate) struct Estimate {
    /// From his cell, with what is left of his jump.
    pub rough: u32,
    /// From where he is in that cell.
    pub fine: u32,
}

impl Heuristic {
    pub(crate) fn new(start: &World, is_late: IsLate) -> Self {
        let footholds = Footholds::watch(start, &is_late);
        let graph = Graph::new(start, &footholds, is_late);
        let barriers = Barriers::new(start, &footholds.beats);
        let gates = Gates::new(&graph, start, &footholds.beats, || barriers.tolls(start, None));
        Self { graph, barriers, gates, floods: Mutex::default() }
    }

    /// A tour of these prizes that ends at an exit.
    pub(crate) fn tour(&self, start: &World, prizes: Vec<SpriteId>) -> Tour {
        let flood = |starts| flood(&self.graph, starts, self.tolls(start, None));
        Tour::new(&self.graph, start, prizes, &Vec::from_iter(puzzle::exits(start)), flood)
    }

    /// How far it is to take the prizes that are `left` of a tour, and leave. What a shot is about
    /// to hit counts as worked.
    pub(crate) fn estimate(
        &self,
        world: &World,
        (tour, left): (&Tour, &[usize]),
        shot: Option<Shot>,
        fight: Option<Status>,
    ) -> Estimate {
        let (flood, hero) = (self.flood(world, tour, left, shot), &world[world.state.hero]);
        if let Some(fight) = fight {
            // Wherever he dodges to, he is as near to the end as the room is in the level's own gravity.
            let room = self.graph.nodes_in(&world.tiles, self.gates.beat(world, fight.boss));
            let at_first = room.into_iter().filter(|node| node.mode == 0);
            let rough = at_first
                .map(|node| flood[self.graph.place(node)])
                .min()
                .map_or(FAR, |it| it.min(FAR));
            return Estimate { rough, fine: rough };
        }
        let at = hero.rect().centre().clamp(IVec2::ZERO, world.tiles.bounds().max() - 1);
        let cell = world.tiles.cell_at(at);
        let stance = if is_carried(world) { Stance::STANDING } else { JumpReach::of(hero).into() };
        let thrown = shot.and_then(|shot| {
            let &(_, hue) = self.graph.switches.iter().find(|it| it.0 == shot.target)?;
            (hue != world.state.hue).then_some((hue, shot.ticks))
        });
        let far = FAR.saturating_mul(left.len() as u32 + 1);
        let in_mode = |(hue, flight): (_, u32)| {
            let mode = self.graph.mode(hero.gravity(), hue);
            let spot = mode.spot(cell);
            let stance = spot.settle(stance)?;
            let rough = flood[spot.place(stance)].min(far);
            // Within a cell, the side toward the goal is nearer to it.
            let offset = at - world.tiles.cell_rect(cell).centre();
            let gains = Dir::ALL.into_iter().filter_map(|dir| {
                let next = mode.spot(cell.step(dir));
                let (after, ticks) = mode.step(spot, stance, dir, next)?;
                let is_onward = flood[next.place(after)].saturating_add(ticks) <= rough;
                is_onward.then(|| offset.dot(dir.vec()) * ticks.min(CELL) as i32 / TILE)
            });
            let fine = rough.saturating_add_signed(flight as i32 - gains.max().unwrap_or(0));
            let dirt = flood.first_dirt(spot.place(stance));
            let haul = dirt.map(|dirt| Haul { world, flood: &flood, mode, dirt });
            Some(Estimate { rough, fine: haul.map_or(fine, |haul| haul.ticks(shot, fine)) })
        };
        let mut modes = thrown.into_iter().chain([(world.state.hue, 0)]);
        let estimate = modes.find_map(in_mode).unwrap_or(Estimate { rough: far, fine: far });
        let opens = shot.filter(|it| self.gates.want(world, it.target));
        let fine =
            estimate.fine.saturating_sub(opens.map_or(0, |it| ERRAND.saturating_sub(it.ticks)));
        Estimate { fine: self.with_air(world, &flood, fine), ..estimate }
    }

    /// The air that he lacks counts against him, but less so by way of a vent that is in sight.
    fn with_air(&self, world: &World, flood: &Flood, distance: u32) -> u32 {
        let (hero, lack) = (&world[world.state.hero], Hbf::FULL_AIR.0 - world.state.air.0);
        let mut least = distance.saturating_add(lack / AIR_A_TICK);
        let mode = self.graph.mode(hero.gravity(), world.state.hue);
        for vent in
            world.find_all(air_vent::KIND.name).take_while(|_| lack > 0).map(|id| &world[id])
        {
            let plume = vent.rect().moved(vent.down().vec() * -TILE);
            let spot = mode.spot(world.tiles.cell_at(plume.centre()));
            let Some(stance) = spot.settle(Stance::STANDING) else { continue };
            let swim = (plume.centre() - hero.rect().centre()).abs().element_sum() as u32;
            let ticks = swim * (CELL + SWIMMING) / TILE as u32 + lack / VENTED_AIR_A_TICK;
            let by_vent = flood[spot.place(stance)].saturating_add(ticks);
            let sight = Ray { from: hero.rect().middle(), to: plume.middle() };
            if by_vent < least && world.cast(sight, Layers::NONE, |_| false).is_none() {
                least = by_vent;
            }
        }
        least
    }

    fn tolls(&self, world: &World, shot: Option<Shot>) -> Tolls {
        let mut tolls = self.barriers.tolls(world, shot);
        self.gates.shut(&self.graph, world, &mut tolls);
        tolls
    }

    fn flood(&self, world: &World, tour: &Tour, left: &[usize], shot: Option<Shot>) -> Arc<Flood> {
        let key = hash::of(&(
            &tour.prizes,
            left,
            self.barriers.state(world, shot),
            self.gates.state(world),
        ))
        .0;
        let mut floods = self.floods.lock().unwrap_or_else(PoisonError::into_inner);
        if floods.len() * self.graph.places() > PLACES {
            floods.clear();
        }
        let answer = floods.entry(key).or_default().clone();
        drop(floods);
        let flood = || Arc::new(flood(&self.graph, tour.starts(left), self.tolls(world, shot)));
        answer.get_or_init(flood).clone()
    }
}
