//! A level as a puzzle for the engine's trap finder.

use std::sync::Arc;

use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::search::traps::{Situation, TrapPuzzle};
use bb_engine::search::{Puzzle, Standing, Survey};

use super::changes::{Changes, movables};
use super::moves::{is_afloat, moves};
use crate::elements::{bomb, spring};
use crate::hero::arrow;
use crate::play::Play;
use crate::rules::buttons::RETRY;
use crate::rules::{Fate, TILE, World, layers};
use crate::solver::choices::RANGE;
use crate::solver::puzzle::LevelPuzzle;

/// He waits for what is falling within this many pixels of him.
const NEARBY: i32 = 4 * TILE;

/// To finish a level without dying, taking checkpoints on the way.
#[derive(Clone)]
pub(super) struct TrapLevel {
    pub finish: LevelPuzzle,
    pub changes: Arc<Changes>,
    pub has_checkpoints: bool,
    /// The one checkpoint that counts, if not all do.
    pub only: Option<SpriteId>,
}

impl Puzzle for TrapLevel {
    type State = Play;

    fn step(&self, play: &mut Play, held: Buttons) -> Standing {
        play.step(held);
        match play.world.state.fate {
            Fate::Alive => Standing::Open,
            Fate::Won => Standing::Won,
            Fate::Dying | Fate::Dead => Standing::Lost,
        }
    }

    fn choices(&self, play: &Play) -> Vec<Buttons> {
        self.finish.choices(play)
    }

    fn survey(&self, play: &Play) -> Survey {
        self.finish.survey(play)
    }

    fn changes(&self, play: &Play) -> Vec<u64> {
        self.finish.changes(play)
    }

    fn position(&self, play: &Play) -> IVec2 {
        self.finish.position(play)
    }

    fn bytes(&self, play: &Play) -> usize {
        self.finish.bytes(play)
    }

    fn is_late(&self) -> bool {
        self.finish.is_late()
    }
}

impl TrapPuzzle for TrapLevel {
    const TILE: i32 = TILE;

    /// One who is afloat can go any way, so his spots are two tiles across.
    fn spot(&self, play: &Play) -> u64 {
        let (hero, floats) = (&play.world[play.world.state.hero], is_afloat(&play.world));
        let grain = IVec2::splat(if floats { 2 * TILE } else { TILE });
        let place = hero.rect().centre().div_euclid(grain);
        hash::of(&(place, floats, hero.gravity(), hero.carrier().is_some())).0
    }

    fn is_steady(&self, play: &Play) -> bool {
        has_footing(&play.world) && !is_astir(&play.world)
    }

    fn situation(&self, play: &Play) -> Situation {
        self.changes.situation(&play.world)
    }

    fn moves(&self, play: &Play) -> Vec<Vec<(Buttons, Ticks)>> {
        moves(&play.world, &self.changes)
    }

    fn retry(&self) -> Option<Buttons> {
        self.has_checkpoints.then_some(RETRY.into())
    }

    fn saves(&self, play: &Play) -> u32 {
        let counts = self.only.is_none() || play.world.state.checkpoint == self.only;
        if counts { play.saves() } else { 0 }
    }

    fn step_without_saving(&self, play: &mut Play, held: Buttons) -> Standing {
        self.finish.step(play, held)
    }
}

/// A spring that has just thrown him counts, since he never stands on one.
fn has_footing(world: &World) -> bool {
    let hero = &world[world.state.hero];
    let is_thrown = || {
        let mut below = world.sprites_at(hero.rect().beside(hero.down(), TILE / 2), layers::SOLID);
        hero.vel.y < 0.0 && below.any(|id| world[id].kind() == spring::KIND.name)
    };
    hero.on_ground() || hero.climbing || is_afloat(world) || is_thrown()
}

/// Whether an arrow, a fuse or a fall is about to change something.
fn is_astir(world: &World) -> bool {
    let hero = world[world.state.hero].rect();
    let is_active = |id: SpriteId| {
        let (thing, within) = (&world[id], |pixels| world[id].rect().overlaps(hero.grown(pixels)));
        within(RANGE) && bomb::fuse_left(world, id).is_some()
            || within(NEARBY) && thing.vel.y > 0.0 && !thing.on_ground() && !world.in_water(id)
    };
    world.count_kind(arrow::KIND.name) > 0 || movables(world).any(is_active)
}
