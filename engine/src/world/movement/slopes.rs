//! The way past a slope, or a step of dirt, that a box has walked into.

use super::obstacle::{Met, Stop};
use crate::geom::{Dir, Rect};
use crate::terrain::STEP;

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

/// The way that a slope turns aside a body that walks into it along `dir`, and the most pixels of a step.
#[inline]
fn deflection(obstacle: Met, dir: Dir) -> Option<(Dir, i32)> {
    let ramp = obstacle.slope().filter(|ramp| ramp.faces(dir))?;
    let down = if dir == ramp.base() { ramp.high_end() } else { ramp.base() };
    Some((down.opposite(), ramp.drop(down)))
}
