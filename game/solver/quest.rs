//! A level as a puzzle for the engine's search.

use std::sync::Arc;

use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::search::{Puzzle, Standing, Survey};

use super::choices::choices;
use super::guide::{CELL, Guide};
use crate::play::Play;
use crate::rules::buttons::JUMP;
use crate::rules::{Fate, Hbf, TILE, World, layers};

/// The grain of the hero's place in a pose, and of other sprites' in a scene, in pixels.
const POSE_GRAIN: i32 = 4;
const SCENE_GRAIN: i32 = 12;
/// Sprites within this many pixels of the hero make up the scene.
const NEARBY: i32 = 4 * TILE;
/// The grain of his air.
const BREATH: Ticks = Ticks::seconds(2.0);
/// At most what a clone of a world takes, and each sprite in it.
const WORLD_BYTES: usize = 8 << 10;
const SPRITE_BYTES: usize = 700;

/// What one search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// To touch this checkpoint.
    Checkpoint(SpriteId),
    /// To finish the level.
    Finish,
    /// To finish it with every gem.
    FinishWithGems,
}

/// To reach an aim without dying.
#[derive(Clone)]
pub struct Quest {
    pub aim: Aim,
    /// What has to be picked up first.
    prizes: Vec<SpriteId>,
    /// Where it ends.
    exits: Vec<SpriteId>,
    /// The level at the start. Floods are made from this, so they depend on nothing but their key.
    start: Arc<World>,
    guide: Arc<Guide>,
    /// More than any way through the level takes, so that taking a prize always seems a gain.
    errand_ticks: u32,
}

impl Quest {
    pub fn new(start: &World, aim: Aim) -> Self {
        let all = |kind| start.find_all(kind);
        let (mut prizes, exits): (Vec<_>, _) = match aim {
            Aim::Checkpoint(id) => (Vec::new(), vec![id]),
            _ if start.count_kind("door") == 0 => (Vec::new(), all("princess").collect()),
            _ => (all("key").collect(), all("door").chain(all("princess")).collect()),
        };
        prizes.extend(all("gem").filter(|_| aim == Aim::FinishWithGems));
        let guide = Arc::<Guide>::default();
        let flood = guide.flood(0, start, || vec![start[start.state.hero].rect()]);
        let furthest = flood.iter().map(|cell| *cell.1).filter(|&ticks| ticks < u32::MAX).max();
        let across = (start.tiles.cols() + start.tiles.rows()) as u32 * CELL;
        let errand_ticks = furthest.unwrap_or(0).saturating_mul(2).saturating_add(across);
        Self { aim, prizes, exits, start: Arc::new(start.clone()), guide, errand_ticks }
    }

    /// Whether there is anywhere for it to end.
    pub fn has_exit(&self) -> bool {
        !self.exits.is_empty()
    }

    fn prizes_left(&self, world: &World) -> impl Iterator<Item = SpriteId> {
        self.prizes.iter().copied().filter(|&id| world.is_alive(id))
    }

    /// What the hero has to reach next: any one of these.
    pub fn goals(&self, world: &World) -> Vec<SpriteId> {
        let left: Vec<_> = self.prizes_left(world).collect();
        if left.is_empty() { self.exits.clone() } else { left }
    }

    fn distance(&self, world: &World, goals: &[SpriteId], errand: u64) -> u32 {
        let places = || goals.iter().map(|&id| self.start[id].rect()).collect();
        let flood = self.guide.flood(errand, &self.start, places);
        let at = world[world.state.hero].rect().centre();
        let cell = world.tiles.cell_at(at.clamp(IVec2::ZERO, world.tiles.bounds().max() - 1));
        let prizes = self.prizes_left(world).count() as u32;
        flood[cell].min(self.errand_ticks).saturating_add(prizes.saturating_mul(self.errand_ticks))
    }
}

impl Puzzle for Quest {
    type State = Play;

    fn step(&self, play: &mut Play, held: Buttons) -> Standing {
        play.step(held);
        let world = &play.world;
        match (world.state.fate, self.aim) {
            (Fate::Alive, Aim::Checkpoint(id)) if world.state.checkpoint == Some(id) => {
                Standing::Won
            }
            (Fate::Alive, _) => Standing::Open,
            (Fate::Won, Aim::Finish) => Standing::Won,
            (Fate::Won, Aim::FinishWithGems) if world.count_kind("gem") == 0 => Standing::Won,
            _ => Standing::Lost,
        }
    }

    fn choices(&self, play: &Play) -> Vec<Buttons> {
        choices(&play.world)
    }

    fn survey(&self, play: &Play) -> Survey {
        let world = &play.world;
        let (hero, state) = (&world[world.state.hero], &world.state);
        let (at, goals) = (hero.rect().centre(), self.goals(world));
        let errand = hash::of(&goals).0;
        let breaths = (Hbf::FULL_AIR.0 - state.air.0) / BREATH.0;
        let switches = world
            .find_all("color_block")
            .fold(0u64, |all, id| hash::of(&(all, world[id].layer(), world[id].surface)).0);
        let region = (
            (world.tiles.cell_at(at), hero.gravity(), hero.carrier().is_some()),
            (errand, breaths, state.shield.is_running(), switches, &world.terrain),
        );
        let pose = (
            at.div_euclid(IVec2::splat(POSE_GRAIN)),
            hero.vel.round().as_ivec2(),
            (hero.on_ground(), hero.climbing, world.input().held(JUMP)),
        );
        Survey {
            region: hash::of(&region).0,
            pose: hash::of(&pose).0,
            scene: scene(world, hero),
            distance: self.distance(world, &goals, errand).saturating_add(breaths * CELL),
        }
    }

    fn position(&self, play: &Play) -> IVec2 {
        play.world[play.world.state.hero].rect().centre()
    }

    /// A run holds two worlds: the present one, and that of the last checkpoint.
    fn bytes(&self, play: &Play) -> usize {
        2 * (WORLD_BYTES + play.world.count() * SPRITE_BYTES)
    }
}

/// A sum, so that the order of the sprites does not count.
fn scene(world: &World, hero: &Sprite) -> u64 {
    let still = [layers::HERO, layers::MARKER, layers::ZONE];
    let near = world.sprites_at(hero.rect().grown(NEARBY), Layers::ALL).map(|id| &world[id]);
    near.filter(|sprite| !still.contains(&sprite.layer())).fold(0, |sum: u64, sprite| {
        let place = sprite.rect().centre().div_euclid(IVec2::splat(SCENE_GRAIN));
        sum.wrapping_add(hash::of(&(place, sprite.layer(), sprite.facing, sprite.look.animation)).0)
    })
}
