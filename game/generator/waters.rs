//! Long dives. The hero swims where he likes, so all that they need is room and air.

use std::ops::Range;

use bb_engine::prelude::*;

use super::canvas::{ROCK, WATER};
use super::monsters::Home;
use super::pen::Pen;

/// The width of the hole at each end of a sump.
const MOUTH: i32 = 5;
/// The water round a reef, in tiles.
const CHANNEL: i32 = 3;

fn is_wet(pen: &Pen, x: i32, y: i32) -> bool {
    pen.canvas.get(pen.cell(x, y)) == Some(WATER)
}

/// Under the surface, all that was not drawn is rock.
fn is_rock(pen: &Pen, x: i32, y: i32) -> bool {
    y < 0 && pen.canvas.get(pen.cell(x, y)).is_none_or(|symbol| symbol == ROCK)
}

/// Levels the bottom under a wet place, and returns the height of things that stand there.
fn shelf(pen: &mut Pen, x: i32, from: i32) -> i32 {
    let y = (i32::MIN..=from).rev().find(|&y| !is_wet(pen, x, y - 1)).unwrap_or(from);
    pen.fill(x - 2..x + 3, y..y + 2, WATER);
    pen.fill(x - 2..x + 3, y - 1..y, ROCK);
    y
}

/// No dive can do without them, whatever the sentence says.
fn vent(pen: &mut Pen, x: i32, y: i32) {
    pen.thing(x, y, "air_vent", "");
    if pen.wish.dark && pen.wish.allows("lamp") {
        pen.thing(x - 1, y, "lamp", "");
    }
}

/// Lets fish into the open water and, by the heat, grows spikes on the rock, clear of `spared` columns.
fn stock(pen: &mut Pen, xs: Range<i32>, depth: i32, spared: &[i32]) {
    let chance = if pen.wish.names("spike") { 0.5 } else { (pen.heat - 2) as f32 / 10.0 };
    let mut spikes = Vec::new();
    for x in xs {
        let is_spiky = pen.wish.allows("spike")
            && spared.iter().all(|spared| (spared - x).abs() > 2)
            && pen.random.chance(chance);
        for y in -depth..-2 {
            let all_wet = |ys: Range<i32>| ys.into_iter().all(|up| is_wet(pen, x, y + up));
            let has_side = is_wet(pen, x - 1, y) && is_wet(pen, x + 1, y);
            if is_spiky && has_side && all_wet(0..CHANNEL) && is_rock(pen, x, y - 1) {
                spikes.push((x, y, Dir::Down));
            } else if is_spiky && has_side && all_wet(1 - CHANNEL..1) && is_rock(pen, x, y + 1) {
                spikes.push((x, y, Dir::Up));
            } else if has_side && all_wet(-2..3) {
                pen.turf(x..x + 1, y, Home::Water);
            }
        }
    }
    spikes.into_iter().for_each(|(x, y, side)| pen.spike(x, y, side));
}

/// A flooded tunnel that winds through the rock from cavern to cavern, with air in each deep one.
pub(crate) fn sump(pen: &mut Pen, width: i32) {
    let (depth, bore) = (pen.roll(18..23), pen.scale(28, 20) as f32 / 10.0);
    let mut knots = vec![(ivec2(2, -3), bore)];
    let bends = (width / 20 * 2 + 1).max(3);
    for bend in 0..bends {
        let x = 8 + (width - 17) * bend / (bends - 1) + pen.roll(-2..3);
        let y = if bend % 2 == 0 { -depth + pen.roll(0..9) } else { -pen.roll(8..12) };
        knots.push((ivec2(x, y), pen.roll(40..58) as f32 / 10.0));
    }
    knots.push((ivec2(width - 3, -3), bore));
    for pair in knots.windows(2) {
        for step in 0..=16 {
            let along = step as f32 / 16.0;
            let centre = pair[0].0.as_vec2().lerp(pair[1].0.as_vec2(), along);
            let swell = (pair[0].1 - 8.0 * along).max(pair[1].1 - 8.0 * (1.0 - along));
            for cell in (GridSize { cols: width, rows: depth + 6 }).cells() {
                let at = ivec2(cell.col, -3 - cell.row);
                if ((at.as_vec2() - centre) * vec2(0.8, 1.0)).length() <= swell.max(bore) {
                    pen.put(at.x, at.y, WATER);
                }
            }
        }
    }
    for xs in [0..MOUTH, width - MOUTH..width] {
        pen.open(xs.clone(), 0);
        pen.fill(xs, -3..0, WATER);
    }
    let deeps = Vec::from_iter(knots.iter().skip(1).step_by(2).map(|knot| knot.0));
    for deep in &deeps {
        let y = shelf(pen, deep.x, deep.y);
        vent(pen, deep.x, y);
    }
    pen.perch(knots[2].0.x, knots[2].0.y + 2, None);
    stock(pen, 1..width - 1, depth + 6, &Vec::from_iter(deeps.iter().map(|deep| deep.x)));
    pen.advance(width, 0);
}

/// Open sea, whose bed goes down in terraces to a trench, under reefs. Returns where in the trench
/// the key goes, and where flags do.
pub(crate) fn sea(pen: &mut Pen, width: i32, depth: i32) -> (Cell, Vec<Cell>) {
    let (mut x, mut terraces) = (0, Vec::new());
    while x < width {
        let end = x + pen.roll(3..7);
        let end = if width - end < 3 { width } else { end };
        let from_shore = (x + end).min(2 * width - x - end) * 100 / width;
        let share = 100 - (100 - from_shore).pow(2) / 100;
        let y = -(depth * share / 100 + pen.roll(-2..3)).max(2);
        pen.ground(x..end, y);
        pen.fill(x..end, y..0, WATER);
        pen.turf(x + 1..end - 1, y, Home::Seabed);
        terraces.push(((x + end) / 2, y));
        x = end;
    }

    let mut reefs = Vec::new();
    for _ in 0..width * depth / 12 {
        let (x, y, half) = (pen.roll(0..width), -pen.roll(4..depth), pen.roll(3..8));
        let (xs, thick) = (x - half - CHANNEL..=x + half + CHANNEL, 1 + half / 2);
        let is_clear = |x| (y - thick - CHANNEL..y + CHANNEL + 1).all(|y| is_wet(pen, x, y));
        if xs.into_iter().all(is_clear) {
            for row in 0..thick {
                let (left, right) =
                    (row * 2 - pen.roll(0..2).min(row), row * 2 - pen.roll(0..2).min(row));
                pen.fill(x - half + left..x + half + 1 - right, y - 1 - row..y - row, ROCK);
            }
            reefs.push((x, y));
        }
    }

    let trench = terraces.iter().copied().min_by_key(|it| (it.1, (it.0 - width / 2).abs()));
    let (key_x, key_y) = trench.expect("the sea has a bed");
    let (mut spared, mut flags) = (vec![key_x], Vec::new());
    for &(x, y) in terraces.iter().skip(2).step_by(3).filter(|it| it.0 != key_x && it.1 < -6) {
        vent(pen, x, y);
        spared.push(x);
        if flags.is_empty() && y < -depth * 2 / 3 {
            flags.push(pen.cell(x + 1, y));
        }
    }
    reefs.sort_unstable();
    for (turn, &(x, y)) in reefs.iter().enumerate() {
        if turn % 2 == 0 {
            pen.perch(x, y, None);
        } else {
            vent(pen, x, y);
        }
        spared.push(x);
    }
    stock(pen, 3..width - 3, depth + 3, &spared);
    let key = pen.cell(key_x, key_y);
    pen.advance(width, 0);
    (key, flags)
}
