//! Set pieces in which something bars the way. What opens it can always be had again.

use super::canvas::DIRT;
use super::hops::{self, Hop};
use super::pen::{HEADROOM, Pen};

/// The height of a doorway.
pub(crate) const DOORWAY: i32 = 3;

/// A wall with a doorway that a kind fills.
fn bar(pen: &mut Pen, x: i32, kind: &str, fields: &str) {
    pen.roof(x - 1..x + 2, DOORWAY);
    pen.zone(x..x + 1, 0..DOORWAY, kind, fields);
}

/// Ledges that climb from the floor at `x`. Returns where a thing on the last one stands.
pub(crate) fn lookout(pen: &mut Pen, x: i32) -> (i32, i32) {
    let (width, step) = (pen.scale(3, 1), pen.scale(2, 4).min(3));
    let far = x + width + pen.scale(1, 3);
    pen.room = HEADROOM;
    pen.ledge(far..far + width, step);
    pen.ledge(x..x + width, 2 * step);
    (x + width / 2, 2 * step)
}

/// A wall that a switch takes away, as it lays a bridge.
pub(crate) fn colour_gate(pen: &mut Pen, width: i32) {
    let (middle, wall) = (width / 2, pen.hue());
    let bridge = pen.next_hue();
    pen.room = 8;
    pen.ground(0..middle - 4, 0);
    pen.pit(middle - 4..middle + 5, 0);
    pen.ground(middle + 5..width, 0);
    pen.roof(middle - 1..middle + 2, DOORWAY);
    // Its ends are open, so that it never shuts him in the pit.
    (middle - 3..middle + 4).for_each(|x| pen.thing(x, -1, "color_block", &bridge));
    (0..DOORWAY).for_each(|y| pen.thing(middle, y, "color_block", &wall));
    for x in [middle - 6, middle + 6] {
        pen.thing(x, 3, "color_switch", &bridge);
    }
}

/// A plug of dirt, and a bomb to shoot. They lie in a trench, so that the bomb cannot be pushed into
/// another piece's pit, where he could stand on it and not get out.
pub(crate) fn dig(pen: &mut Pen, width: i32) {
    let middle = width / 2;
    pen.ground(0..1, 0);
    pen.ground(1..width - 1, -1);
    pen.ground(width - 1..width, 0);
    pen.roof(middle - 2..middle + 4, 4);
    pen.fill(middle..middle + 2, -1..4, DIRT);
    pen.thing(middle - 1, -1, "bomb", "radius = 3, fuse = 1.5");
}

/// A gate whose lever is too high for a stray arrow.
pub(crate) fn lever_gate(pen: &mut Pen, width: i32) {
    let signal = pen.signal();
    pen.ground(0..width, 0);
    let (x, y) = lookout(pen, 4);
    pen.thing(x, y, "lever", &format!("sends = {signal}"));
    bar(pen, width - 4, "gate", &format!("needs = {signal}, stays = true"));
}

/// A plate opens a gate for a while, with jumps between them.
pub(crate) fn race(pen: &mut Pen, width: i32) {
    let (pressed, running) = (pen.signal(), pen.signal());
    pen.ground(0..2, 0);
    pen.thing(0, 0, "plate", &format!("sends = {pressed}"));
    pen.advance(2, 0);
    hops::cross(pen, &[Hop::Block], width - 6, 0);
    pen.advance(width - 6, 0);
    // The caller moves on by the whole width.
    pen.shift(4 - width, 0);
    pen.ground(width - 4..width, 0);
    let seconds = pen.scale(60, 35) as f32 / 10.0;
    let fields = format!("needs = {pressed}, sends = {running}, seconds = {seconds}");
    pen.thing(width - 4, 0, "timer", &fields);
    bar(pen, width - 2, "gate", &format!("needs = {running}"));
}

/// A crate in a trench with a plate at each end, so that it cannot be pushed to a useless place.
pub(crate) fn weight(pen: &mut Pen, width: i32) {
    let signal = pen.signal();
    pen.ground(0..2, 0);
    pen.ground(2..9, -1);
    pen.ground(9..width, 0);
    for x in [2, 8] {
        pen.thing(x, -1, "plate", &format!("sends = {signal}"));
    }
    pen.thing(5, -1, "crate", "");
    bar(pen, width - 4, "gate", &format!("needs = {signal}"));
}

/// A lock, and its key on a ledge before it.
pub(crate) fn lock(pen: &mut Pen, width: i32) {
    pen.signals += 1;
    let colour = format!("color = \"{}\"", ["blue", "pink", "green", "violet"][pen.signals % 4]);
    pen.ground(0..width, 0);
    let (x, y) = lookout(pen, 4);
    pen.thing(x, y, "key", &colour);
    bar(pen, width - 4, "lock", &colour);
}

/// A mound with a prize in it, and a tunnel that looks like more of the mound.
pub(crate) fn secret(pen: &mut Pen, width: i32) {
    let middle = width / 2;
    pen.room = HEADROOM;
    pen.ground(0..middle - 4, 0);
    pen.ground(middle - 4..middle + 3, 3);
    pen.ground(middle + 3..middle + 6, 2);
    pen.ground(middle + 6..width, 0);
    pen.ledge(middle - 5..middle - 4, 2);
    pen.zone(middle - 4..middle, 0..1, "secret", "");
    pen.thing(middle, 0, "life", "");
}
