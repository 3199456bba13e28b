//! How hard a route is: how many of its presses kill a player who mistimes them.

use std::iter;

use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::choices::toward;
use crate::level::Level;
use crate::play::{Outcome, Play, Recording};
use crate::rules::buttons::JUMP;

/// Each change of buttons is made this many ticks early, and as many late.
const SLIPS: [usize; 3] = [4, 8, 12];
/// The player goes on as he meant to for this many ticks, before he sees that he has slipped.
const REACTION: usize = 18;
/// To save himself he holds some buttons for one of these times.
const RESCUES: [usize; 3] = [12, 30, 90];
/// He is saved once he has footing after the first of these times, or if he lives to the second.
const SAVED: [usize; 2] = [45, 240];

/// A press of a route that cannot be mistimed in every way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peril {
    /// When the route makes it.
    pub at: Ticks,
    /// The hero's box then.
    pub hero: Rect,
    /// The share of the slips that kill him, up to 1.
    pub risk: f32,
}

/// The perils of a run, in their order. It must win with no death or retry.
///
/// The sum of their risks is the deaths to expect of a player who mistimes every press by up to 0.2 s,
/// and then does his best.
pub fn perils(level: &Level, run: &Recording) -> Result<Vec<Peril>, FileError> {
    let Ok(end) = run.run(level, |_| Ok::<_, std::convert::Infallible>(()));
    if (end.outcome(), end.returns()) != (Outcome::Won, 0) {
        let cause = format!(
            "this replay does not win {} without a death or a retry; `hbf solve` writes one that does",
            level.file.display()
        );
        return Err(FileError::whole(run.file(), cause));
    }
    let route = Vec::from_iter(run.replay.ticks().take(end.ticks().0 as usize));
    let changes = |tick: usize| (1..route.len()).contains(&tick) && route[tick] != route[tick - 1];
    let (mut play, mut deaths) = (Play::new(level, run.seed), vec![0_u8; route.len()]);
    let mut perils = Vec::new();
    for (tick, &held) in route.iter().enumerate() {
        for slip in SLIPS {
            if changes(tick + slip) {
                deaths[tick + slip] += u8::from(kills(&play, &[], &route[tick + slip..]));
            }
            if changes(tick) {
                let lingering = vec![route[tick - 1]; slip];
                deaths[tick] += u8::from(kills(&play, &lingering, &route[tick..]));
            }
        }
        if deaths[tick] > 0 {
            let hero = play.world[play.world.state.hero].rect();
            let risk = f32::from(deaths[tick]) / (2 * SLIPS.len()) as f32;
            perils.push(Peril { at: play.ticks(), hero, risk });
        }
        play.step_without_saving(held);
    }
    Ok(perils)
}

/// Whether he dies who holds `first` and goes on with the `rest` of the route, whatever he does once
/// he has seen his slip.
fn kills(play: &Play, first: &[Buttons], rest: &[Buttons]) -> bool {
    let (unawares, rest) = rest.split_at(REACTION.min(rest.len()));
    let mut play = play.clone();
    if !first.iter().chain(unawares).all(|&held| survives(&mut play, held)) {
        return true;
    }
    let hero = &play.world[play.world.state.hero];
    let ways = [Dir::Left, Dir::Right, Dir::Up, Dir::Down].map(|side| toward(hero, side));
    let mut rescues = iter::once(Buttons::NONE).chain(ways).flat_map(|way| {
        // He goes on with a jump, makes a new one, or does neither.
        let holds = [(way | JUMP, way | JUMP), (way, way | JUMP), (way, way)];
        holds.into_iter().flat_map(|(first, then)| {
            RESCUES.map(|ticks| iter::once(first).chain(iter::repeat_n(then, ticks)))
        })
    });
    !saves(&play, rest.iter().copied()) && !rescues.any(|rescue| saves(&play, rescue))
}

/// Whether these ticks, and then none, bring him to safety.
fn saves(play: &Play, ticks: impl Iterator<Item = Buttons>) -> bool {
    let mut play = play.clone();
    for (tick, held) in ticks.chain(iter::repeat(Buttons::NONE)).take(SAVED[1]).enumerate() {
        if !survives(&mut play, held) {
            return false;
        }
        let (world, me) = (&play.world, play.world.state.hero);
        if tick >= SAVED[0] && (world[me].on_ground() || world[me].climbing || world.in_water(me)) {
            break;
        }
    }
    true
}

/// Plays a tick, and returns whether he has lived through it.
fn survives(play: &mut Play, held: Buttons) -> bool {
    play.step_without_saving(held);
    !play.world.state.fate.is_death()
}
