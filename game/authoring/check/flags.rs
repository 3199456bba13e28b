//! Flags to which the hero can never come back.

use bb_engine::prelude::*;

use crate::elements::{checkpoint, color_block, gravity};
use crate::hero;
use crate::level::{Faults, Level, is_rock};
use crate::play::{self, Outcome, Play};
use crate::rules::buttons::{ENDLESS_AIR, INVINCIBLE};
use crate::rules::{Choice, Hue, World};

/// A flag is tried this often, which is in step with no usual cycle, in this much of the level's time.
const EVERY: Ticks = Ticks(13);
const WATCHED: Ticks = Ticks::seconds(30.0);
/// Each try plays the whole level for a while, so its ticks times its sprites are held to this in all.
const MOST_WORK: usize = 20_000_000;

pub(crate) fn check(level: &Level, faults: &mut Faults) {
    let start = Play::new(level, 0);
    let things = level.things.iter().filter(|thing| thing.kind.name == checkpoint::KIND.name);
    let hues = if level.count_kind(color_block::KIND.name) > 0 { Hue::VALUES } else { &[] };
    let mut tries = MOST_WORK / start.world.count() / (EVERY.0 + play::SAFE_FOR.0) as usize;
    let gravities = gravities(&start.world);
    for (thing, flag) in things.zip(start.world.find_all(checkpoint::KIND.name)) {
        let rect = start.world[flag].rect();
        // These have been reported as out of place.
        if is_rock(&level.tiles, rect.intersection(thing.area).unwrap_or(rect).centre())
            || !rect.overlaps(level.tiles.bounds())
        {
            continue;
        }
        let others = hues.iter().copied().filter(|&hue| hue != start.world.state.hue);
        let mut hues = std::iter::once(start.world.state.hue).chain(others);
        if !hues.any(|hue| may_be_taken(flag, hue, &gravities, &start, &mut tries)) {
            let what = "can never be used: a hero who came back to it would have no room, or die within 3 seconds; stand it on safe ground, turned the way that he falls there";
            faults.add(level.fault(thing, what));
        }
    }
}

/// The ways in which the hero may be falling when he comes to a flag.
fn gravities(world: &World) -> Vec<Gravity> {
    let mut all = vec![world[world.state.hero].gravity()];
    for zone in world.find_all(gravity::KIND.name) {
        if !all.contains(&world[zone].gravity()) {
            all.push(world[zone].gravity());
        }
    }
    all
}

/// A flag that could not be tried to the end has the benefit of the doubt.
fn may_be_taken(
    flag: SpriteId,
    hue: Hue,
    gravities: &[Gravity],
    start: &Play,
    tries: &mut usize,
) -> bool {
    if *tries == 0 {
        return true;
    }
    let (mut play, rect) = (start.clone(), start.world[flag].rect());
    play.world.state.hue = hue;
    // He has dug his way to a flag in dirt.
    play.world.terrain.remove(rect);
    (0..WATCHED.0 / EVERY.0).any(|_| {
        (0..EVERY.0).for_each(|_| play.step_without_saving(INVINCIBLE | ENDLESS_AIR));
        if hero::target(&play.world).is_none() {
            return play.outcome() == Outcome::Won;
        }
        gravities.iter().any(|&gravity| {
            let mut arrived = play.world.clone();
            arrived.set_gravity(arrived.state.hero, gravity);
            *tries = tries.saturating_sub(1);
            *tries == 0 || play::is_safe_at(flag, &arrived)
        })
    })
}
