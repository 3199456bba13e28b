//! Going along a floor that rises and falls: slopes, and the steps that dirt is made of.

use super::mover::{Mover, Shifted};
use super::obstacle::{Met, Stop};
use crate::geom::{Dir, Rect};
use crate::terrain::{CELL, STEP};
use crate::tiles::Ramp;

/// Goes along the floor: up the slopes that it meets and, if it stood on a `floor`, down them too.
#[inline(always)]
pub(super) fn go_along<M: Mover>(mover: &mut M, dir: Dir, pixels: i32, mut floor: Met) -> Shifted {
    if !M::UNEVEN || !mover.body().follows_slopes {
        let stop = mover.probe(dir, pixels);
        if stop.distance < pixels {
            std::hint::cold_path();
            return mover.shift_to(stop, dir, pixels);
        }
        // Few moves meet a wall. On a branch of its own, the rest of this one need not wait to know.
        return mover.shift_to(Stop { distance: pixels, met: Met::NOTHING }, dir, pixels);
    }
    let (mut left, mut last) = (pixels, Shifted::default());
    while left > 0 && !last.obstacle.is_some() && last.pinched.is_none() {
        // Dirt is taken a cell at a time, or at speed a cliff would pass for a flight of steps.
        let length = if floor == Met::DIRT { left.min(CELL) } else { left };
        last = stride(mover, dir, length);
        if floor.is_some() {
            floor = keep_to_floor(mover, floor, length);
        }
        left -= length;
    }
    last
}

/// Returns the last of the straight moves that it took.
#[inline(always)]
fn stride(mover: &mut impl Mover, dir: Dir, mut left: i32) -> Shifted {
    loop {
        let shifted = mover.shift(dir, left);
        left -= shifted.distance;
        let probe = |rect, dir, reach| mover.probe_from(rect, dir, reach);
        let body = mover.body();
        let way =
            way_past(probe, body.rect, body.down, shifted.obstacle, dir, mover.is_near_dirt());
        if way.is_none_or(|(aside, by)| mover.shift(aside, by).distance < by) {
            return shifted;
        }
    }
}

/// The way and the pixels by which the slope or step that has stopped a box turns it aside.
#[inline(always)]
pub(super) fn way_past(
    probe: impl Fn(Rect, Dir, i32) -> Stop,
    rect: Rect,
    down: Dir,
    obstacle: Met,
    dir: Dir,
    near_dirt: bool,
) -> Option<(Dir, i32)> {
    let clears = |aside: Dir, by| !probe(rect.moved(aside.vec() * by), dir, 1).met.is_some();
    let step = |aside, most| (1..=most).find(|&by| clears(aside, by)).map(|by| (aside, by));
    let room = |aside, most| probe(rect, aside, most).distance;
    if let Some((aside, most)) = deflection(obstacle, dir)
        && let Some(way) = step(aside, if most > 1 { room(aside, most) } else { most })
    {
        return Some(way);
    }
    if !near_dirt || !obstacle.is_some() || obstacle.sprite().is_some() {
        return None;
    }
    [down.opposite(), down].into_iter().find_map(|aside| {
        // A step rises from a floor or hangs from a roof. The lip of a cliff has neither near.
        let tread = probe(rect, aside.opposite(), STEP).met;
        if !tread.is_some() || tread != Met::DIRT && obstacle != Met::DIRT {
            return None;
        }
        step(aside, room(aside, STEP))
    })
}

/// Brings a body down the slope or step that it has just walked off, and returns that floor.
#[inline(always)]
fn keep_to_floor(mover: &mut impl Mover, before: Met, stride: i32) -> Met {
    let down = mover.body().down;
    let on_dirt = mover.is_near_dirt() || before == Met::DIRT;
    let furthest = stride * Ramp::LONGEST_RUN;
    let stop @ Stop { distance, met } =
        mover.probe(down, 1 + if on_dirt { furthest.max(STEP) } else { furthest });
    let slopes = [before, met]
        .into_iter()
        .any(|floor| floor.slope().is_some_and(|ramp| distance <= stride * ramp.drop(down)));
    let steps = [before, met].contains(&Met::DIRT) && distance <= STEP;
    let follows = (slopes || steps) && mover.shift_to(stop, down, distance).distance == distance;
    met.only_if(follows)
}

/// The way that a slope turns aside a body that walks into it along `dir`, and the most pixels of a step.
#[inline]
fn deflection(obstacle: Met, dir: Dir) -> Option<(Dir, i32)> {
    let ramp = obstacle.slope().filter(|ramp| ramp.faces(dir))?;
    let down = if dir == ramp.base() { ramp.high_end() } else { ramp.base() };
    Some((down.opposite(), ramp.drop(down)))
}
