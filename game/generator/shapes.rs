//! How each shape of level lays its beats out. From wherever the hero can stand, the way leads on.

use bb_engine::Kiss;
use bb_engine::prelude::*;

use super::barriers::DOORWAY;
use super::canvas::{AIR, Backing, LADDER, ROCK};
use super::course::{Course, FINISH, LANDING};
use super::monsters::{self, Home};
use super::pen::{Bed, DEPTH, HEADROOM, LOW_ROOM, ROUGHNESS};
use super::shafts::{self, SHAFT};
use super::waters;
use super::wish::{Shape, Wish};

/// From one floor to the next in rock, so that no pit breaks through a ceiling.
const STOREY: i32 = HEADROOM + ROUGHNESS + DEPTH;
/// The ground at the start.
const PORCH: i32 = 7;

/// The text of a sketch. It has not been played. `warmth` is added to the heat of all its beats.
pub(crate) fn sketch(wish: &Wish, sentence: Sentence, warmth: i32, random: Kiss) -> String {
    let (backing, count, lay_out): (_, _, fn(&mut Course)) = match wish.shape {
        Shape::Hills => (Backing::Earth, wish.pieces, hills),
        Shape::Islands => (Backing::Islands, wish.pieces, islands),
        Shape::Tower => (Backing::Air, wish.pieces, tower),
        Shape::Caves => (Backing::Rock, wish.pieces, caves),
        Shape::Flooded => (Backing::Rock, wish.pieces / 2, flooded),
        Shape::Sea => (Backing::Earth, (wish.pieces / 3).max(1), sea),
        Shape::Loop => (Backing::Rock, wish.pieces.next_multiple_of(2), ring),
        Shape::Gravity => (Backing::Rock, wish.pieces.max(3), spiral),
    };
    let mut course = Course::new(wish, backing, count, warmth, random);
    lay_out(&mut course);
    let mut canvas = course.into_canvas();
    monsters::place(&mut canvas, sentence, wish);
    canvas.to_sketch()
}

/// The last beats of a level that runs from left to right. Returns whether there are more.
fn goes_on(course: &mut Course) -> bool {
    if course.beats.is_empty() {
        course.finish();
        return false;
    }
    course.landing(LANDING);
    let doubles_back = course.doubles_back();
    if doubles_back {
        course.double_back();
    }
    !doubles_back
}

fn hills(course: &mut Course) {
    let (slant, is_built) = (course.pen.wish.slant, course.pen.wish.style.theme == "castle");
    let (mut height, first_hill) = (0, course.pen.roll(0..2) as usize);
    course.start(PORCH);
    for turn in 0.. {
        let way = if height > 0 { -1 } else { 1 };
        let rise =
            if slant == 0 { way * course.pen.roll(2..5) } else { slant * course.pen.roll(5..9) };
        if slant > 0 && turn % 2 == 1 {
            shafts::climb(&mut course.pen, rise + 2, turn / 2);
            course.pen.shift(SHAFT, rise + 2);
        } else if is_built && (turn % 2 == first_hill || turn == 0) {
            turret(course, rise);
        } else if slant == 0 && turn % 2 == first_hill && course.pen.heat < 6 {
            let over = course.pen.roll(1..6);
            course.ramp(rise.max(0) + over);
            course.crest(7);
            course.ramp(rise.min(0) - over);
        } else {
            course.ramp(rise);
        }
        height += rise;
        course.flat(2);
        course.cross(3 * slant);
        if !goes_on(course) {
            break;
        }
    }
    if is_built {
        keep(course);
    }
}

/// A tower on a wall, with battlements, and a ladder or ledges on each side.
fn turret(course: &mut Course, rise: i32) {
    let pen = &mut course.pen;
    let top = rise.max(0) + pen.roll(5..8);
    pen.ground(0..3, 0);
    pen.ground(3..12, top);
    pen.ground(12..15, rise);
    for (x, foot) in [(2, 0), (12, rise)] {
        if pen.wish.allows("ladder") {
            pen.fill(x..x + 1, foot..top, LADDER);
        } else {
            (foot + 1..=top).rev().step_by(2).for_each(|y| pen.ledge(x..x + 1, y));
        }
    }
    [3, 5, 9, 11].into_iter().for_each(|x| pen.put(x, top, ROCK));
    pen.turf(7..8, top, Home::Floor);
    pen.canvas.spare_perches.push(pen.cell(7, top + 3));
    pen.room = top + LOW_ROOM + rise.abs();
    pen.advance(15, rise);
}

/// What the ramparts end at, too high to get onto.
fn keep(course: &mut Course) {
    const HEIGHT: i32 = 14;
    course.pen.ground(0..7, HEIGHT);
    (0..7).step_by(2).for_each(|x| course.pen.put(x, HEIGHT, ROCK));
    course.pen.advance(7, 0);
}

fn islands(course: &mut Course) {
    let (slant, first_hill) = (course.pen.wish.slant, course.pen.roll(0..2) as usize);
    let mut way = if slant == 0 { course.pen.pick(&[-1, 1, 1]) } else { slant };
    course.pen.bed = Bed::Void;
    course.start(PORCH + 2);
    for turn in 0.. {
        if !course.hops_next() {
            // A set piece is an island of its own.
            strait(course, way);
            course.flat(2);
        }
        let is_island = !course.hops_next();
        course.cross(6 * way);
        if is_island {
            course.flat(2);
            strait(course, way);
        }
        if !course.beats.is_empty() && turn % 2 == first_hill {
            course.flat(1);
            course.ramp(1);
            course.crest(7);
            course.ramp(-1);
        } else if !course.beats.is_empty() && way > 0 {
            let height = course.pen.roll(8..12);
            course.flat(2);
            shafts::climb(&mut course.pen, height, turn / 2);
            course.pen.shift(SHAFT, height);
            course.flat(2);
        }
        if slant == 0 && course.pen.random.chance(0.6) {
            way = -way;
        }
        if !goes_on(course) {
            break;
        }
    }
}

/// One plain jump.
fn strait(course: &mut Course, way: i32) {
    let gap = course.pen.scale(2, 4);
    course.pen.shift(gap, way);
}

/// Flights from wall to wall, each with a shaft at its end. A fall ends on a lower one, or in a pit.
fn tower(course: &mut Course) {
    const FLIGHT: i32 = 20;
    const WALL: i32 = 2;
    const INSIDE: i32 = 2 * SHAFT + 3 + FLIGHT;
    const LAWN: i32 = 9;
    course.start(LAWN);
    let foot = course.pen.cell(0, 0);
    course.flat(WALL + SHAFT + 2);
    let mut bed = None;
    for turn in 0.. {
        let (rise, room) = course.cross_over(FLIGHT, if turn == 0 { 0 } else { 7 }, bed);
        if bed.is_none() {
            course.pen.fill(0..1, -rise - DEPTH..0, ROCK);
        }
        course.flat(1);
        let is_open = course.hops_next()
            && (turn % 3 != 2 && !course.pen.wish.names("spike") || turn % 2 == 0);
        bed = is_open.then_some(Bed::Void);
        let height =
            room.max(LOW_ROOM + 2) - (rise / 3).min(2) + if is_open { 0 } else { DEPTH - 1 };
        shafts::climb(&mut course.pen, height, turn);
        course.pen.shift(0, height);
        course.pen.turn_back();
        course.pen.bed = bed.unwrap_or(Bed::Ground);
        if course.beats.is_empty() {
            break;
        }
        course.landing(2);
    }
    course.pen.bed = Bed::Void;
    let roof = course.pen.cell(0, 0).row;
    course.landing(INSIDE - SHAFT - FINISH - 2);
    course.finish();
    course.flat(2);

    let canvas = &mut course.pen.canvas;
    let right = foot.col + WALL + INSIDE;
    for col in (foot.col..foot.col + WALL).chain(right..right + WALL) {
        let is_door = |row: &i32| col < right && (foot.row + 1 - DOORWAY..=foot.row).contains(row);
        (roof - 1..=foot.row + DEPTH)
            .filter(|row| !is_door(row))
            .for_each(|row| canvas.set(Cell { col, row }, ROCK));
    }
    // The battlements lean out, with nothing on their outside to stand on.
    for (col, out) in [(foot.col - 1, -1), (right + WALL, 1)] {
        (roof - 3..roof + 3).for_each(|row| canvas.set(Cell { col, row }, ROCK));
        (roof - 3..roof + 2).for_each(|row| canvas.set(Cell { col: col + out, row }, ROCK));
    }
    canvas.underlay(Cell { col: right + WALL + LAWN - 1, row: roof }, AIR);
}

/// Tunnels that slant to and fro, each further from the last as it goes.
fn caves(course: &mut Course) {
    let way = if course.pen.wish.slant > 0 { 1 } else { -1 };
    let count = course.beats.len();
    let in_tier = count.div_ceil(2 + count / 6);
    course.start(PORCH);
    for turn in 1.. {
        let steep = course.pen.roll(3..6);
        course.ramp(way * steep);
        course.flat(2);
        course.cross(3 * way);
        if course.beats.is_empty() {
            break;
        }
        course.landing(LANDING);
        if turn % in_tier == 0 {
            if way > 0 {
                shafts::climb(&mut course.pen, STOREY - 2, turn / in_tier);
                course.pen.shift(0, STOREY - 2);
            } else {
                shafts::descend(&mut course.pen, STOREY - 2);
            }
            course.pen.turn_back();
            course.flat(2);
        }
    }
    course.finish();
}

fn flooded(course: &mut Course) {
    let mut sumps = course.pen.wish.pieces.div_ceil(2);
    course.start(PORCH);
    while sumps > 0 || !course.beats.is_empty() {
        if sumps > 0 {
            let width = course.pen.roll(34..48);
            waters::sump(&mut course.pen, width);
            course.passed();
            course.landing(LANDING);
            sumps -= 1;
        }
        if !course.beats.is_empty() {
            course.cross(0);
            course.landing(LANDING);
        }
    }
    course.finish();
}

fn sea(course: &mut Course) {
    let wish = course.pen.wish;
    course.start(PORCH);
    while !course.beats.is_empty() {
        course.cross(0);
        course.landing(LANDING);
    }
    course.ramp(-2);
    if course.needs_key() && wish.allows("sign") {
        course.pen.thing(0, 0, "sign", "text = \"The key lies at the very bottom.\"");
    }
    course.flat(2);
    let pieces = wish.pieces as i32;
    let depth = (14 + 2 * pieces).min(26) * if wish.slant < 0 { 3 } else { 2 } / 2;
    let (key, flags) = waters::sea(&mut course.pen, 34 + 11 * pieces, depth);
    course.key(Some(key));
    flags.into_iter().for_each(|at| course.flag(at));
    course.flat(1);
    course.ramp(2);
    course.finish();
}

/// The hero starts before a locked vault. The way to its key leads under it, and back over it.
fn ring(course: &mut Course) {
    const BEAT: i32 = 22;
    const GOLD: &str = "color = \"gold\"";
    let over = LOW_ROOM + ROUGHNESS + DEPTH;
    let (below, lower) = (course.beats.len().div_ceil(2), STOREY - 1);
    course.key(None);
    course.start(PORCH);
    course.pen.fill(0..3, DOORWAY..LOW_ROOM + ROUGHNESS, ROCK);
    course.pen.zone(1..2, 0..DOORWAY, "lock", GOLD);
    course.flat(3);
    course.finish();
    course.pen.shift(-PORCH - 3 - FINISH, 0);
    course.pen.turn_back();
    shafts::descend(&mut course.pen, lower);
    course.pen.turn_back();

    let mut length = 2;
    course.flat(2);
    for _ in 0..below {
        course.cross_over(BEAT, 0, None);
        course.landing(LANDING);
        length += BEAT + LANDING;
    }
    for (turn, height) in [lower, over].into_iter().enumerate() {
        // The second shaft stands beside the first, so that the pen is on rock.
        shafts::climb(&mut course.pen, height, turn);
        course.pen.shift(if turn == 0 { SHAFT } else { 0 }, height);
    }
    course.pen.turn_back();
    course.passed();
    length += SHAFT;
    while !course.beats.is_empty() {
        course.landing(LANDING);
        course.cross_over(BEAT, 0, None);
        length -= BEAT + LANDING;
    }
    course.pen.thing(length - 3, 0, "key", GOLD);
    course.flat(length);
    // The drop to the start, which is too high to climb.
    course.pen.open(0..2, -over);
    course.pen.advance(2, 0);
}

/// Corridors that wind outward. At each corner the wall ahead becomes the floor.
fn spiral(course: &mut Course) {
    const CORNER: i32 = 8;
    course.beats.make_contiguous().sort_by_key(|beat| !beat.idea.is_upright);
    let mut sides = vec![PORCH];
    course.start(PORCH);
    loop {
        let side = sides.len() - 1;
        let least = match side {
            0 | 1 => 0,
            2 => sides[0] + ROUGHNESS + 4,
            _ => sides[side - 2] + CORNER + DEPTH + 6,
        };
        let mut length = sides[side];
        while length == sides[side]
            || length + 12 < least && !course.beats.is_empty()
            || course.beats.front().is_some_and(|beat| beat.idea.is_upright)
        {
            length += course.cross(0) + LANDING;
            course.pen.gravity(LANDING / 2, LOW_ROOM - 2..LOW_ROOM, Some(Dir::Down));
            course.landing(LANDING);
        }
        if course.beats.is_empty() {
            return course.finish();
        }
        course.flat(least - length);
        sides[side] = length.max(least);

        // A curtain of each gravity, from the outer corner to the inner one.
        let pen = &mut course.pen;
        pen.fill(0..CORNER, 0..CORNER, AIR);
        for y in 0..CORNER {
            pen.gravity(CORNER - 1 - y, y..y + 1, Some(Dir::Down));
            pen.gravity(CORNER - 1 - y, y + 1..(y + 2).min(CORNER), Some(Dir::Right));
        }
        pen.shift(CORNER - 1, CORNER);
        pen.turn_up();
        course.flat(4);
        sides.push(4);
    }
}
