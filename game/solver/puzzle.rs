//! A level as a puzzle for the engine's search.

use std::sync::Arc;

use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::search::{Puzzle, Standing, Survey};

use super::choices::choices;
use super::surroundings::{clocks, fuses, is_over_a_ball, next_carrier, scene, shot, signals};
use super::tour::Tour;
use super::{Guide, fights};
use crate::elements::{door, gem, princess};
use crate::play::Play;
use crate::rules::buttons::JUMP;
use crate::rules::harm::hurt_box;
use crate::rules::{Fate, Hbf, World, layers};

/// The grain of the hero's place in a pose, in pixels.
const POSE_GRAIN: i32 = 4;
/// The grain of his air.
const BREATH: Ticks = Ticks::seconds(2.0);
/// A clumsy hero keeps a pixel clear of harm for each so many ticks of his beat.
const TICKS_A_PIXEL: u32 = 3;
/// What he can move from place to place.
const MOVABLE: Layers = Layers::of(&[layers::PROP, layers::BOMB, layers::CRATE]);
/// At most what a clone of a world takes, and each sprite in it.
const WORLD_BYTES: usize = 8 << 10;
const SPRITE_BYTES: usize = 700;

/// What one search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// To touch this checkpoint.
    Checkpoint(SpriteId),
    /// To finish the level.
    Finish,
    /// To finish it with every gem.
    FinishWithGems,
}

/// To reach an objective without dying.
#[derive(Clone)]
pub(crate) struct LevelPuzzle {
    pub objective: Objective,
    /// See [`Task::clumsiness`](super::Task::clumsiness).
    pub clumsiness: Ticks,
    guide: Guide,
    tour: Arc<Tour>,
    /// The kinds that can be moved, and a hash of each cell that one of them starts in, in order.
    movables: Arc<(Vec<&'static str>, Vec<u64>)>,
}

/// The sprites that end a level.
pub(crate) fn exits(world: &World) -> impl Iterator<Item = SpriteId> {
    world.find_all(door::KIND.name).chain(world.find_all(princess::KIND.name))
}

impl LevelPuzzle {
    pub(super) fn new(guide: Guide, objective: Objective, tour: Arc<Tour>) -> Self {
        let start = &guide.start().world;
        let kinds = start.state.kinds.iter().filter(|kind| MOVABLE.has(kind.layer));
        let kinds = Vec::from_iter(kinds.map(|kind| kind.name));
        let mut homes = Vec::from_iter(placings(start, &kinds));
        homes.sort_unstable();
        Self { objective, clumsiness: Ticks::ZERO, movables: Arc::new((kinds, homes)), guide, tour }
    }

    /// What the hero has to reach next: any one of these.
    pub(crate) fn goals(&self, world: &World) -> Vec<SpriteId> {
        if let Objective::Checkpoint(id) = self.objective {
            return vec![id];
        }
        let prizes = self.tour.prizes.iter().copied();
        let left = Vec::from_iter(prizes.filter(|&id| world.is_alive(id)));
        if left.is_empty() { exits(world).collect() } else { left }
    }

    fn is_too_near_harm(&self, world: &World) -> bool {
        let margin = (self.clumsiness.0 / TICKS_A_PIXEL) as i32;
        margin > 0 && !world.state.shield.is_running() && {
            let area = hurt_box(&world[world.state.hero]).grown(margin);
            world.first_at(area, layers::ENEMY | layers::TURRET | layers::HAZARD).is_some()
        }
    }
}

/// A hash of the layer and cell of each thing of these kinds.
fn placings(world: &World, kinds: &[&str]) -> impl Iterator<Item = u64> {
    let things = kinds.iter().flat_map(|kind| world.find_all(kind)).map(|id| &world[id]);
    let things = things.filter(|thing| MOVABLE.has(thing.layer()));
    things.map(|thing| hash::of(&(thing.layer(), world.tiles.cell_at(thing.rect().centre()))).0)
}

impl Puzzle for LevelPuzzle {
    type State = Play;

    fn step(&self, play: &mut Play, held: Buttons) -> Standing {
        match self.objective {
            Objective::Checkpoint(_) => play.step(held),
            Objective::Finish | Objective::FinishWithGems => play.step_without_saving(held),
        }
        let (world, state) = (&play.world, &play.world.state);
        match (state.fate, self.objective) {
            (Fate::Alive, Objective::Checkpoint(id)) if state.checkpoint == Some(id) => {
                Standing::Won
            }
            (Fate::Alive, _) if !self.is_too_near_harm(world) => Standing::Open,
            (Fate::Won, Objective::Finish) => Standing::Won,
            (Fate::Won, Objective::FinishWithGems) if world.count_kind(gem::KIND.name) == 0 => {
                Standing::Won
            }
            _ => Standing::Lost,
        }
    }

    fn choices(&self, play: &Play) -> Vec<Buttons> {
        choices(&play.world)
    }

    fn survey(&self, play: &Play) -> Survey {
        let (world, at) = (&play.world, self.position(play));
        let (hero, state) = (&world[world.state.hero], &world.state);
        let prizes = self.tour.prizes.iter().enumerate();
        let left = Vec::from_iter(prizes.filter(|it| world.is_alive(*it.1)).map(|it| it.0));
        let (heuristic, shot) = (self.guide.heuristic(), shot(world));
        let fuses = fuses(world, hero, shot);
        let fight = fights::in_the_way(world);
        let estimate = heuristic.estimate(world, (&self.tour, &left), shot, fight);
        let (cell, breathless) = (world.tiles.cell_at(at), Hbf::FULL_AIR.0 - state.air.0);
        let gains = (state.key_ring, state.shield.is_running());
        let chapter = hash::of(&(&left, state.hue, gains, signals(world))).0;
        let chapter = fight.map_or(chapter, |it| hash::of(&(chapter, it.hits_left)).0);
        // Far holes and guards count only through the estimate, so those that he has left behind do not.
        let region = (
            (chapter, cell, estimate.rough, hero.gravity(), hero.carrier().is_some()),
            (breathless / BREATH.0, shot.map(|it| world[it.target].rect()), fuses.rough),
            (heuristic.barriers.holes_near(world, cell), clocks(world)),
            (next_carrier(world, hero), is_over_a_ball(world, hero)),
        );
        let pose = (
            at.div_euclid(IVec2::splat(POSE_GRAIN)),
            hero.vel.round().as_ivec2(),
            (hero.on_ground(), hero.climbing, world.input().held(JUMP)),
        );
        Survey {
            region: hash::of(&region).0 ^ fight.map_or(0, |it| fights::moment(world, it)),
            pose: hash::of(&pose).0,
            scene: hash::of(&(scene(world, hero), &world.terrain, fuses.fine)).0,
            chapter,
            distance: estimate
                .fine
                .saturating_add(fuses.ticks)
                .saturating_add(fights::ticks_left(world, fight)),
        }
    }

    fn changes(&self, play: &Play) -> Vec<u64> {
        let (kinds, homes) = &*self.movables;
        let moved = placings(&play.world, kinds).filter(|it| homes.binary_search(it).is_err());
        moved.chain(self.guide.heuristic().barriers.dug(&play.world)).collect()
    }

    fn beat(&self) -> Ticks {
        self.clumsiness.max(Ticks(1))
    }

    fn position(&self, play: &Play) -> IVec2 {
        play.world[play.world.state.hero].rect().centre()
    }

    fn is_late(&self) -> bool {
        self.guide.is_late()
    }

    /// A run holds two worlds: the present one, and that of the last checkpoint.
    fn bytes(&self, play: &Play) -> usize {
        2 * (WORLD_BYTES + play.world.count() * SPRITE_BYTES)
    }
}
