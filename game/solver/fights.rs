//! What counts as progress against a boss, where the hero gets no nearer to anything.

use bb_engine::hash;
use bb_engine::prelude::*;

use crate::bosses::{self, Stage, Status};
use crate::rules::harm::{enemy_type, hits_left};
use crate::rules::{EnemyType, TILE, World, kind_of};

/// What each wound seems to take, and then the boss's going, in ticks. It is more than any [`gain`].
const A_WOUND: u32 = 1000;
/// The gains of being in the fight at all, of having the boss at his bane, of the hero being at it or
/// at its switch, of its working, and of the boss being open to it.
const FIGHTING: u32 = 100;
const LURED: u32 = 300;
const BAITED: u32 = 100;
const WORKING: u32 = 120;
const OPEN: u32 = 250;
/// A bane counts within this many pixels of him.
const ROOM: f32 = 26.0 * TILE as f32;
/// The grain of his place in a region, and of the time for which he has done a thing.
const GRAIN: i32 = 3 * TILE;
const MOMENT: u32 = 24;

pub(crate) fn is_boss(world: &World, id: SpriteId) -> bool {
    enemy_type(world, id) == Some(EnemyType::Boss)
}

/// The fight that is going on, if it has to be won. One that sends no signal can be walked away from.
pub(crate) fn in_the_way(world: &World) -> Option<Status> {
    bosses::under_way(world).filter(|fight| world.state.signals.sends(fight.boss).is_some())
}

/// Where the hero has to get to, to fight a boss who starts in a box: that, down to the floor.
pub(crate) fn arena(world: &World, start: Rect, down: Dir) -> Rect {
    let floor = world.first_solid(start, down, 12 * TILE);
    start.union(start.moved(down.vec() * floor.map_or(0, |floor| floor.distance)))
}

/// The ticks that it still seems to take to beat all the bosses that send a signal.
pub(crate) fn ticks_left(world: &World, fight: Option<Status>) -> u32 {
    let bosses = world.state.kinds.iter().filter(|kind| kind.enemy == Some(EnemyType::Boss));
    let bosses = bosses.flat_map(|kind| world.find_all(kind.name));
    let wired = bosses.filter(|&id| world.state.signals.sends(id).is_some());
    let all =
        wired.map(|id| A_WOUND * (hits_left(world, id) + 1) as u32).fold(0, u32::saturating_add);
    all.saturating_sub(fight.map_or(0, |fight| gain(world, fight)))
}

/// How much of the way to the next wound seems to have been gone, in ticks.
fn gain(world: &World, fight: Status) -> u32 {
    match fight.stage {
        Stage::Waiting | Stage::Entering | Stage::Reeling => (fight.age.0 / 2).min(FIGHTING),
        Stage::Fighting => {
            let banes = world.find_all(fight.bane).map(|bane| promise(world, fight.boss, bane));
            FIGHTING + banes.max().unwrap_or(0) + if fight.is_open { OPEN } else { 0 }
        }
        Stage::Fleeing | Stage::Defeated => FIGHTING + fight.age.0.min(LURED),
    }
}

/// How near one bane seems to wounding him.
fn promise(world: &World, boss: SpriteId, bane: SpriteId) -> u32 {
    let nearness = |one: SpriteId, other: SpriteId, most: u32| {
        let gap = world[one].rect().middle().distance(world[other].rect().middle());
        (most as f32 * (1.0 - gap / ROOM)) as u32
    };
    let (signals, hero) = (&world.state.signals, world.state.hero);
    let unmet = signals.needs(bane).iter().filter(|&&need| !signals.holds(need));
    let switch =
        unmet.flat_map(|need| signals.senders(need.signal)).find(|&&it| world.is_alive(it));
    match (nearness(boss, bane, LURED), switch) {
        (0, _) => 0,
        (lured, Some(&switch)) => lured + nearness(hero, switch, BAITED),
        (lured, None) => lured + WORKING + nearness(hero, bane, BAITED),
    }
}

/// A hash of what he is doing, and about where.
pub(crate) fn moment(world: &World, fight: Status) -> u64 {
    let boss = &world[fight.boss];
    let act = (kind_of(world, fight.boss).phase)(world, fight.boss);
    let place = boss.rect().centre().div_euclid(IVec2::splat(GRAIN));
    hash::of(&(act, place, boss.facing, fight.age.0 / MOMENT)).0
}
