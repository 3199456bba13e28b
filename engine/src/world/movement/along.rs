//! Going along a floor that rises and falls: slopes, and the steps that dirt is made of.

use super::mover::{Mover, Shifted};
use super::obstacle::{Met, Stop};
use super::slopes::way_past;
use crate::geom::Dir;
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
