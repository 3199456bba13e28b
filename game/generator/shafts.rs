//! The ways straight up, to a ledge. The way down is to drop past them.

use bb_engine::prelude::*;

use super::canvas::LADDER;
use super::pen::{HEADROOM, LOW_ROOM, Pen};

/// The width of a shaft, in tiles.
pub(crate) const SHAFT: i32 = 5;
/// A ride up more than this many tiles is a long wait.
const LONGEST_RIDE: i32 = 13;

type Fitting = fn(&mut Pen, i32);

/// A shaft on a floor of its own. The pen stays at its foot.
pub(crate) fn climb(pen: &mut Pen, height: i32, turn: usize) {
    let all: [(&str, Fitting); 6] = [
        ("spring", spring),
        ("jump", ledges),
        ("bubble", bubble),
        ("ladder", ladders),
        ("platform", lift),
        ("wind", |pen, height| pen.updraft(SHAFT - 2..SHAFT, height)),
    ];
    let fits = |name: &str| {
        pen.wish.allows(name) && (height <= LONGEST_RIDE || !["bubble", "platform"].contains(&name))
    };
    let among = |is_liked: &dyn Fn(&str) -> bool| {
        Vec::from_iter(all.iter().filter(|it| fits(it.0) && is_liked(it.0)).map(|it| it.1))
    };
    let mut fittings = among(&|name| pen.wish.names(name));
    if fittings.is_empty() {
        fittings = among(&|name| name == "jump" || pen.wish.style.ideas.contains(&name));
    }
    let fitting = fittings.get(turn % fittings.len().max(1)).copied().unwrap_or(ledges);
    dig(pen, height, SHAFT, fitting);
}

/// A shaft down from where the pen is, which can be climbed again. The pen goes to its foot.
pub(crate) fn descend(pen: &mut Pen, depth: i32) {
    pen.shift(0, -depth);
    let has_ladders = pen.wish.allows("ladder") && pen.wish.style.built;
    dig(pen, depth, 2, if has_ladders { ladders } else { ledges });
}

fn dig(pen: &mut Pen, height: i32, lid: i32, fitting: Fitting) {
    pen.ground(0..SHAFT, 0);
    pen.ledge(0..lid, height);
    fitting(pen, height);
    pen.room = (height + LOW_ROOM).max(HEADROOM + 1);
    pen.advance(SHAFT, 0);
    pen.shift(-SHAFT, 0);
}

/// Ledges from side to side.
fn ledges(pen: &mut Pen, height: i32) {
    let (step, width) = (if pen.heat < 2 { 2 } else { 3 }, pen.scale(2, 1));
    for (turn, y) in (1..=height - step).rev().step_by(step as usize).enumerate() {
        let x = if turn % 2 == 0 { SHAFT - width } else { 0 };
        pen.ledge(x..x + width, y);
    }
}

/// Two ladders, with a jump from one to the other.
fn ladders(pen: &mut Pen, height: i32) {
    pen.fill(3..4, 0..height / 2, LADDER);
    pen.fill(1..2, height / 2 - 1..height, LADDER);
}

fn spring(pen: &mut Pen, height: i32) {
    // The default power of 1.4 lifts him 7 tiles, and the rise goes by its square.
    let power = 1.4 * ((height as f32 + 1.5) / 7.0).sqrt();
    pen.thing(3, 0, "spring", &format!("power = {power:.2}"));
}

fn bubble(pen: &mut Pen, height: i32) {
    pen.thing(3, 0, "bubble", &format!("lifetime = {:.1}", height as f32 / 3.0));
}

fn lift(pen: &mut Pen, height: i32) {
    let way = pen.direction(Dir::Up);
    pen.thing(3, 0, "platform", &format!("{way}, speed = 6, pause = 0.6, range = {}", height - 1));
}
