//! Set pieces with both ends at one height. Each can be crossed both ways, and is 18 tiles wide or more.

use bb_engine::prelude::*;

use super::canvas::{Backing, LADDER, ROCK, WATER};
use super::hops::{self, CRAMPED, Hop};
use super::monsters::Home;
use super::pen::{Bed, DEPTH, HEADROOM, Pen};

/// A dip that keeps its monsters, with ledges to get over it by and a prize among them.
pub(crate) fn hollow(pen: &mut Pen, width: i32) {
    pen.room = 8;
    pen.ground(0..1, 0);
    pen.ground(1..width - 1, -2);
    pen.ground(width - 1..width, 0);
    let (gap, ledge) = (pen.scale(3, 5), pen.scale(4, 2));
    for x in (1 + gap..width - 2 - ledge).step_by((gap + ledge) as usize) {
        pen.ledge(x..x + ledge, 1);
        // Moths circle these, and so leave him the low way.
        if pen.wish.names("moth") && pen.wish.allows("lamp") {
            pen.thing(x + ledge / 2, 1, "lamp", "");
        }
    }
    pen.turf(3..width - 3, -2, Home::Pit);
    pen.turf(5..width - 5, 5, Home::Air);
    pen.perch(width / 2, -1, None);
    if pen.wish.names("spawner") {
        let kind = ["blob", "hooper", "mummy"].into_iter().find(|kind| pen.wish.allows(kind));
        pen.thing(
            width / 2 + 2,
            -2,
            "spawner",
            &format!("makes = \"{}\"", kind.unwrap_or("crate")),
        );
    }
}

/// Terraces, whose edges keep a monster on each.
pub(crate) fn terraces(pen: &mut Pen, width: i32) {
    pen.room = HEADROOM;
    let (first, second, low) = (width / 3, width - width / 3, pen.roll(1..3));
    let high = low + pen.scale(1, 2);
    for (xs, y) in [(0..first, low), (first..second, high), (second..width, 1 + high / 4)] {
        pen.ground(xs.clone(), y);
        pen.turf(xs.start + 1..xs.end - 1, y, Home::Floor);
    }
    pen.turf(5..width - 5, high + 4, Home::Air);
    pen.perch(second + 1, high + 5, Some((second - 1, high + 3)));
}

/// Open water, with rafts for those who would stay dry.
pub(crate) fn pond(pen: &mut Pen, width: i32) {
    pen.room = 8;
    let deepest = if pen.backing == Backing::Earth { 6 } else { DEPTH - 1 };
    for x in 0..width {
        let depth = (x.min(width - 1 - x) * 2).min(deepest);
        pen.ground(x..x + 1, -depth);
        pen.fill(x..x + 1, -depth..0, WATER);
    }
    for x in (4..width - 5).step_by(pen.scale(5, 7) as usize) {
        let y = pen.roll(1..3);
        pen.ledge(x..x + 2, y);
    }
    (1 - deepest..-1).for_each(|y| pen.turf(4..width - 4, y, Home::Water));
    pen.turf(5..width - 5, 5, Home::Air);
    pen.perch(width / 2, -deepest, None);
    if pen.wish.names("air_vent") {
        pen.thing(width / 2 - 3, -deepest, "air_vent", "");
    }
}

/// A cistern too deep to jump out of, which fills while he is in it, and a wall to dive under.
pub(crate) fn cistern(pen: &mut Pen, width: i32) {
    const RIM: i32 = 4;
    let (middle, basin) = (width / 2, 4..width - 4);
    pen.room = HEADROOM;
    for (inset, y) in [(0, RIM / 2), (2, RIM)] {
        pen.ground(inset..inset + 2, y);
        pen.ground(width - inset - 2..width - inset, y);
    }
    pen.ground(basin.clone(), -1);
    let half = pen.scale(1, 3);
    pen.roof(middle - half..middle + half, 2);
    let signal = pen.presence(2..width - 2, -1..HEADROOM);
    pen.area(basin, -1..RIM, "flood", &format!("needs = {signal}, low = 1, speed = 2"));
    pen.perch(middle, -1, None);
}

/// Jumps over lava, even where other pits have no bottom.
pub(crate) fn lava_lake(pen: &mut Pen, width: i32) {
    pen.bed = Bed::Lava;
    hops::cross(pen, &[Hop::Block], width, 0);
}

/// Patches of spikes. When it is hot, more hang over them, so that each jump has to be cut short.
pub(crate) fn thorns(pen: &mut Pen, width: i32) {
    pen.ground(0..width, 0);
    let is_low = pen.heat >= CRAMPED;
    if is_low {
        pen.roof(1..width - 1, 4);
    }
    let (mut x, mut patch) = (2, pen.scale(1, 5).min(3));
    while x + patch < width - 1 {
        for x in x..x + patch {
            pen.spike(x, 0, Dir::Down);
            if is_low {
                pen.spike(x, 3, Dir::Up);
            }
        }
        if (x..x + patch + pen.scale(4, 1)).contains(&(width / 2)) {
            pen.perch(x + patch / 2, if is_low { 2 } else { 3 }, None);
        }
        x += patch + pen.scale(4, 1);
        patch = (pen.scale(1, 5) + pen.roll(0..2)).min(3);
    }
}

/// A low tunnel whose flames come out in a wave, with safe ground between them.
pub(crate) fn gauntlet(pen: &mut Pen, width: i32) {
    pen.ground(0..width, 0);
    pen.roof(2..width - 2, 2);
    pen.roof(1..width - 1, 4);
    let (hidden, wide) = (pen.scale(22, 11) as f32 / 10.0, pen.scale(1, 3));
    for (turn, x) in (3..width - 2 - wide).step_by(5).enumerate() {
        let fields = format!("out = 1, hidden = {hidden}, delay = {}", turn as f32 / 2.0);
        (x..x + wide).for_each(|x| pen.thing(x, 0, "flame", &fields));
    }
}

/// A wall too high to jump. Returns the columns beside it, and its height.
fn wall(pen: &mut Pen, width: i32) -> ([i32; 2], i32) {
    let (half, height) = (pen.roll(3..5), 5);
    let xs = width / 2 - half..width / 2 + half;
    pen.room = HEADROOM;
    pen.ground(0..xs.start, 0);
    pen.ground(xs.clone(), height);
    pen.ground(xs.end..width, 0);
    pen.turf(xs.start + 2..xs.end - 2, height, Home::Floor);
    pen.perch(xs.end + 1, height + 3, None);
    ([xs.start - 1, xs.end], height)
}

fn wall_with(pen: &mut Pen, width: i32, kind: &str, fields: &str) {
    let ([near, far], _) = wall(pen, width);
    [near - 1, far + 1].into_iter().for_each(|x| pen.thing(x, 0, kind, fields));
}

pub(crate) fn spring_wall(pen: &mut Pen, width: i32) {
    wall_with(pen, width, "spring", "");
}

pub(crate) fn bubble_wall(pen: &mut Pen, width: i32) {
    wall_with(pen, width, "bubble", "lifetime = 2");
}

pub(crate) fn geyser_wall(pen: &mut Pen, width: i32) {
    wall_with(pen, width, "bubble_source", "lifetime = 2, interval = 1.2");
}

pub(crate) fn ladder_wall(pen: &mut Pen, width: i32) {
    let (sides, height) = wall(pen, width);
    sides.into_iter().for_each(|x| pen.fill(x..x + 1, 0..height, LADDER));
}

pub(crate) fn updraft_wall(pen: &mut Pen, width: i32) {
    let ([near, far], height) = wall(pen, width);
    [near - 1, far].into_iter().for_each(|x| pen.updraft(x..x + 2, height));
}

/// Two pits, with a pier between them to wait on.
fn twin_pits(pen: &mut Pen, width: i32) -> [std::ops::Range<i32>; 2] {
    let pits = [0..width / 2 - 1, width / 2 + 1..width];
    pen.room = 8;
    pen.ground(pits[0].end..pits[1].start, 0);
    for xs in &pits {
        pen.pit(xs.clone(), 0);
        pen.turf(xs.start + 3..xs.end - 3, 5, Home::Air);
    }
    pen.perch(pits[1].start + 3, 3, None);
    pits
}

/// Trap doors that open in a wave.
pub(crate) fn trap_bridge(pen: &mut Pen, width: i32) {
    for x in twin_pits(pen, width).into_iter().flatten() {
        pen.thing(x, -1, "trap_door", "");
    }
}

/// Bridges to run across. Their ends are open, so that they never shut him in a pit.
pub(crate) fn crumbling_bridge(pen: &mut Pen, width: i32) {
    for xs in twin_pits(pen, width) {
        hops::crumble(pen, xs.start + 2..xs.end - 2, 0);
    }
}

/// Platforms that go to and fro. When it is hot, they pass under spikes that have to be jumped.
pub(crate) fn ferries(pen: &mut Pen, width: i32) {
    let pits = twin_pits(pen, width);
    for (xs, way) in pits.into_iter().zip([Dir::Right, Dir::Left]) {
        let x = if way == Dir::Right { xs.start + 1 } else { xs.end - 2 };
        let (way, range) = (pen.direction(way), xs.len() - 3);
        pen.thing(x, -1, "platform", &format!("{way}, range = {range}, speed = 4, pause = 0.6"));
        if pen.heat >= 5 && pen.wish.allows("spike") {
            let middle = (xs.start + xs.end) / 2;
            pen.put(middle, 0, ROCK);
            pen.spike(middle, 1, Dir::Down);
        }
    }
}

/// A ball to ride over spikes. A ball can be left out of reach, so ledges cross them too.
pub(crate) fn ball_run(pen: &mut Pen, width: i32) {
    pen.room = 8;
    pen.ground(0..width, -1);
    pen.thing(0, -1, "ball", "");
    if pen.wish.allows("spike") {
        (2..width - 1).for_each(|x| pen.spike(x, -1, Dir::Down));
    }
    (2..width - 1).step_by(5).for_each(|x| pen.ledge(x..x + 1, 2));
    pen.perch(width / 2, 1, None);
}

/// A room whose doorways are curtains of gravity, so that none of its own gets out.
fn chamber(pen: &mut Pen, width: i32, height: i32, pull: Option<Dir>) {
    pen.roof(0..width, height);
    for (x, side) in [(0, Some(Dir::Down)), (1, pull)] {
        pen.gravity(x, 0..height, side);
        pen.gravity(width - 1 - x, 0..height, side);
    }
}

/// A pit too wide to jump, and a ceiling to cross it on.
pub(crate) fn overhead(pen: &mut Pen, width: i32) {
    const HEIGHT: i32 = 6;
    pen.ground(0..3, 0);
    pen.pit(3..width - 3, 0);
    pen.ground(width - 3..width, 0);
    chamber(pen, width, HEIGHT, Some(Dir::Up));
    for x in (6..width - 7).step_by(6) {
        if pen.wish.allows("spike") && pen.heat > 0 {
            (x..x + pen.scale(1, 4)).for_each(|x| pen.spike(x, HEIGHT - 1, Dir::Up));
        } else {
            pen.fill(x..x + 2, HEIGHT - 1..HEIGHT, ROCK);
        }
    }
    pen.perch(width / 2, 2, None);
}

/// A room with no gravity, and baffles to steer between.
pub(crate) fn drift(pen: &mut Pen, width: i32) {
    const HEIGHT: i32 = 8;
    pen.ground(0..width, 0);
    chamber(pen, width, HEIGHT, None);
    let length = pen.scale(3, 5);
    for (turn, x) in (5..width - 5).step_by(5).enumerate() {
        let (ys, tip, root) = match turn % 2 {
            0 => (0..length, length, Dir::Down),
            _ => (HEIGHT - length..HEIGHT, HEIGHT - length - 1, Dir::Up),
        };
        pen.fill(x..x + 1, ys.clone(), ROCK);
        if pen.wish.allows("spike") && pen.heat > 1 {
            pen.spike(x, tip, root);
            if pen.heat >= 5 {
                ys.for_each(|y| pen.spike(x - 1, y, Dir::Right));
            }
        }
    }
    pen.perch(7, 0, None);
}
