//! The bosses, one file each, and what they share: the course of a fight, attached parts and shots.
//!
//! Their animations are part of play. A tell lasts as long as its tag, and only a `hit` slice hurts.

pub(crate) mod baron;
mod fight;
pub(crate) mod iron_mole;
pub(crate) mod mummy_king;
pub(crate) mod part;
pub(crate) mod shot;

use bb_engine::prelude::*;

use self::fight::status;
pub(crate) use self::fight::{PHASES, Stage, Status};
use crate::rules::World;

/// The sheets whose timing and slices decide play.
const SHEETS: [&str; 5] = ["mummy_king", "iron_mole", "baron", "boss_part", "boss_shot"];

/// The fight that is going on, from the boss's entrance until he is gone.
pub(crate) fn under_way(world: &World) -> Option<Status> {
    status::<mummy_king::King>(world)
        .or_else(|| status::<iron_mole::Mole>(world))
        .or_else(|| status::<baron::Baron>(world))
}

/// The way from a sprite's foot to the hero's, in its own frame.
fn to_hero(me: SpriteId, world: &World) -> Vec2 {
    let (boss, hero) = (&world[me], world[world.state.hero].rect());
    boss.down().to_local(hero.edge(boss.down(), 0).middle() - boss.foot())
}

/// A box moved along a sprite's floor and the way that it falls.
fn shifted(rect: Rect, by: Vec2, frame: &Sprite) -> Rect {
    rect.moved(frame.down().to_screen(by).round().as_ivec2())
}

/// The nearest working sprite of a kind whose box is within so many pixels of a sprite's.
fn nearest(kind: &str, reach: i32, me: SpriteId, world: &World) -> Option<SpriteId> {
    let rect = world[me].rect();
    let is_near = |&id: &SpriteId| world[id].rect().overlaps(rect.grown(reach));
    let near = world.find_all(kind).filter(is_near).filter(|&id| world.state.signals.is_met(id));
    near.min_by_key(|&id| {
        world[id].rect().centre().as_i64vec2().distance_squared(rect.centre().into())
    })
}
