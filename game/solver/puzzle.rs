//! A level as a puzzle for the engine's search.

use std::sync::Arc;

use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::search::{Puzzle, Standing, Survey};

use super::IsLate;
use super::choices::choices;
use super::graph::Graph;
use super::heuristic::Heuristic;
use crate::elements::{bomb, door, gem, key, princess};
use crate::play::Play;
use crate::rules::buttons::JUMP;
use crate::rules::harm::hits_left;
use crate::rules::{Fate, Hbf, TILE, World, kind_of, layers};

/// The grain of the hero's place in a pose, and of other sprites' in a scene, in pixels.
const POSE_GRAIN: i32 = 4;
const SCENE_GRAIN: i32 = 12;
/// Sprites within this many pixels of the hero make up the scene.
const NEARBY: i32 = 4 * TILE;
/// A lit bomb within this many pixels tells one region from another.
const EARSHOT: i32 = 7 * TILE;
/// The grain of a bomb's fuse, and of his air.
const FUSE: Ticks = Ticks(45);
const BREATH: Ticks = Ticks::seconds(2.0);
/// Each so many ticks of air that he lacks seem a tick of distance, so a vent is worth a stop.
const AIR_A_TICK: u32 = 3;
/// A carrier within this many pixels is within a jump, and this is the grain of its place.
const BOARDING: i32 = 5 * TILE;
const CARRIER_GRAIN: i32 = 3 * TILE;
/// While he stands still each such time is a new scene, up to so many, so that he can wait for
/// what is still far off.
const WAIT: Ticks = Ticks::seconds(2.0);
const WAITS: u32 = 16;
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
    /// What has to be touched first.
    prizes: Vec<SpriteId>,
    /// Where it ends.
    exits: Vec<SpriteId>,
    heuristic: Arc<Heuristic>,
}

/// The sprites that end a level.
pub(crate) fn exits(world: &World) -> impl Iterator<Item = SpriteId> {
    world.find_all(door::KIND.name).chain(world.find_all(princess::KIND.name))
}

impl LevelPuzzle {
    pub(crate) fn new(start: &World, objective: Objective, is_late: IsLate) -> Self {
        let (exits, needs_keys): (Vec<_>, _) =
            (exits(start).collect(), start.count_kind(door::KIND.name) > 0);
        let keys = key::for_door(start).filter(|_| needs_keys);
        let gems =
            start.find_all(gem::KIND.name).filter(|_| objective == Objective::FinishWithGems);
        let graph = Graph::new(start, exits.iter().map(|&id| start[id].rect()).collect(), is_late);
        let mut prizes: Vec<_> = keys.chain(gems).collect();
        // As a stop on the way to the finish, it comes after the keys that he could not go back for.
        if let Objective::Checkpoint(id) = objective {
            prizes.push(id);
        }
        Self { objective, prizes, exits, heuristic: Arc::new(Heuristic::new(graph)) }
    }

    /// What the hero has to reach next: any one of these.
    pub(crate) fn goals(&self, world: &World) -> Vec<SpriteId> {
        if let Objective::Checkpoint(id) = self.objective {
            return vec![id];
        }
        let left: Vec<_> = self.prizes.iter().copied().filter(|&id| world.is_alive(id)).collect();
        if left.is_empty() { self.exits.clone() } else { left }
    }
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
            (Fate::Alive, _) => Standing::Open,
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
        let prizes: Vec<_> =
            self.prizes.iter().filter_map(|&id| Some(world.get(id)?.rect())).collect();
        let breathless = Hbf::FULL_AIR.0 - state.air.0;
        let (cell, estimate) = (world.tiles.cell_at(at), self.heuristic.estimate(world, &prizes));
        // Far holes and guards count only through the estimate, so those that he has left behind do not.
        let region = (
            (cell, estimate.rough, hero.gravity(), hero.carrier().is_some()),
            (&prizes, breathless / BREATH.0, state.shield.is_running(), state.hue),
            (
                self.heuristic.graph.barriers.holes_near(world, cell),
                fuses(world, hero),
                next_carrier(world, hero),
                is_over_a_ball(world, hero),
            ),
        );
        let pose = (
            at.div_euclid(IVec2::splat(POSE_GRAIN)),
            hero.vel.round().as_ivec2(),
            (hero.on_ground(), hero.climbing, world.input().held(JUMP)),
        );
        Survey {
            region: hash::of(&region).0,
            pose: hash::of(&pose).0,
            scene: hash::of(&(scene(world, hero), &world.terrain)).0,
            chapter: hash::of(&(&prizes, state.hue)).0,
            distance: estimate.fine.saturating_add(breathless / AIR_A_TICK),
        }
    }

    fn position(&self, play: &Play) -> IVec2 {
        play.world[play.world.state.hero].rect().centre()
    }

    fn is_late(&self) -> bool {
        (self.heuristic.graph.is_late)()
    }

    /// A run holds two worlds: the present one, and that of the last checkpoint.
    fn bytes(&self, play: &Play) -> usize {
        2 * (WORLD_BYTES + play.world.count() * SPRITE_BYTES)
    }
}

/// About where the nearest carrier is that a standing hero might jump to. Its coming then counts
/// as progress.
fn next_carrier(world: &World, hero: &Sprite) -> Option<IVec2> {
    let near = world
        .sprites_at(hero.rect().grown(BOARDING), layers::PLATFORM | layers::BUBBLE | layers::PROP);
    let others = near.filter(|&id| hero.on_ground() && hero.carrier() != Some(id));
    let offsets = others.map(|id| world[id].rect().centre() - hero.rect().centre());
    let nearest = offsets.min_by_key(|offset| (offset.length_squared(), offset.to_array()))?;
    Some(nearest.div_euclid(IVec2::splat(CARRIER_GRAIN)))
}

/// A ball rolls on under one who jumps from it, and is then all that he can come down on.
fn is_over_a_ball(world: &World, hero: &Sprite) -> bool {
    world.first_at(hero.rect().beside(hero.down(), BOARDING).grown(TILE), layers::PROP).is_some()
}

/// Where bombs near him are lit, and about how far they have burnt. Waiting for a blast then counts as progress.
fn fuses(world: &World, hero: &Sprite) -> u64 {
    let near = |id: &SpriteId| world[*id].rect().overlaps(hero.rect().grown(EARSHOT));
    world.find_all(bomb::KIND.name).filter(near).fold(0, |all, id| {
        let Some(left) = bomb::fuse_left(world, id) else { return all };
        hash::of(&(all, world.tiles.cell_at(world[id].rect().centre()), left.0 / FUSE.0)).0
    })
}

/// A sum, so that the order of the sprites does not count.
fn scene(world: &World, hero: &Sprite) -> u64 {
    let waited = if hero.vel == Vec2::ZERO { world.tick().0 / WAIT.0 % WAITS } else { 0 };
    let inert = layers::HERO | layers::MARKER | layers::ZONE | layers::PLANT;
    let near = world.sprites_at(hero.rect().grown(NEARBY), Layers::ALL);
    near.filter(|&id| !inert.has(world[id].layer())).fold(waited.into(), |sum: u64, id| {
        let sprite = &world[id];
        let place = sprite.rect().centre().div_euclid(IVec2::splat(SCENE_GRAIN));
        let motion = (sprite.facing, sprite.vel.x != 0.0, sprite.vel.y < 0.0, sprite.on_ground());
        let phase = ((kind_of(world, id).phase)(world, id), hits_left(world, id));
        let seen = (place, sprite.layer(), sprite.surface, motion, phase);
        sum.wrapping_add(hash::of(&seen).0)
    })
}
