//! The rules of one move: along the floor, then across it, and what the body is left standing on.
//!
//! Which way a body goes and whether it meets a floor cannot be predicted, so the usual move branches
//! on neither.

use std::hint::select_unpredictable;

use super::along::go_along;
use super::mover::{Mover, Shifted};
use super::obstacle::{Met, Outcome};
use crate::geom::{Dir, Gravity, IVec2, Vec2};
use crate::world::Facing;

/// Moves a body by whole pixels in its own frame, which is `down`. Returns also what it now stands on, which the
/// caller is to set.
#[inline(always)]
pub(super) fn advance(mover: &mut impl Mover, down: Dir, by: IVec2) -> (Outcome, Met) {
    let body = mover.body();
    let (stood_on, speed) = (body.ground, body.vel.y);
    let (rises, settles) = (by.y < 0, (speed >= 0.0) & (body.gravity != Gravity::None));
    let ahead = select_unpredictable(
        by.x < 0,
        down.dir_to_screen(Dir::Left),
        down.dir_to_screen(Dir::Right),
    );
    let along = go_along(mover, ahead, by.x.abs(), stood_on.only_if(speed >= 0.0));

    // A body that settles looks a pixel further, for a floor that it only just reaches.
    let (dir, pixels) = (select_unpredictable(rises, down.opposite(), down), by.y.abs());
    let stop = mover.probe(dir, pixels + i32::from(settles));
    let mut across = mover.shift_to(stop, dir, pixels);
    if mover.body().head_nudge > 0 {
        std::hint::cold_path();
        across = slip_round_corner(mover, across, -by.y);
    }
    let (ceiling, mut floor) = (across.obstacle.only_if(rises), across.obstacle.only_if(!rises));
    let mut ground = stop.met.only_if(settles);
    if settles & (rises | across.shoved & !floor.is_some()) {
        std::hint::cold_path();
        ground = mover.probe(down, 1).met;
    }
    floor = select_unpredictable(floor.is_some(), floor, ground);

    let body = mover.body_mut();
    let stopped = [along.obstacle.is_some(), floor.is_some() | ceiling.is_some()];
    body.vel = halted(body.vel, stopped);
    body.remainder = halted(body.remainder, stopped);
    let moved = Outcome {
        wall: along.obstacle,
        floor,
        ceiling,
        landed: (ground.is_some() & !stood_on.is_some()).then_some(speed),
        pinched: across.pinched.or(along.pinched),
    };
    (moved, ground)
}

/// A motion with nothing left along the axes that were stopped.
#[inline(always)]
fn halted(motion: Vec2, [x, y]: [bool; 2]) -> Vec2 {
    // This is a table because the compiler makes a choice between floats into a branch.
    static KEPT: [[u32; 2]; 4] = [[!0, !0], [0, !0], [!0, 0], [0, 0]];
    let kept = KEPT[usize::from(x) | usize::from(y) << 1];
    let keep = |speed: f32, bits: u32| f32::from_bits(speed.to_bits() & bits);
    Vec2::new(keep(motion.x, kept[0]), keep(motion.y, kept[1]))
}

/// Goes on with a rise of `pixels`, if it was one and was stopped, and the head only just caught a corner.
#[inline(always)]
fn slip_round_corner<M: Mover>(mover: &mut M, stopped: Shifted, pixels: i32) -> Shifted {
    if pixels <= 0 || !stopped.obstacle.is_some() {
        return stopped;
    }
    let body = mover.body();
    let (up, most) = (body.down.opposite(), body.head_nudge.into());
    // It is never nudged back against the way it is going.
    let sides = match Facing::of(body.vel.x) {
        Some(going) => [going; 2],
        None => [body.facing, body.facing.opposite()],
    };
    let sides = sides.map(|side| body.to_screen(side.dir()));
    let clear = |mover: &M, rect| !mover.probe_from(rect, up, 1).met.is_some();
    if mover.nudge(sides, most, clear) {
        mover.shift(up, pixels - stopped.distance)
    } else {
        stopped
    }
}
