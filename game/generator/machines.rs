//! Set pieces that are built round a machine, which cannot reach out of them.

use bb_engine::prelude::*;

use super::canvas::{AIR, ROCK, field};
use super::monsters::Home;
use super::pen::{DEPTH, LOW_ROOM, Pen};

/// A trench that a cannon fires along, from a niche in its far end. When it is hot, more fire up
/// from its floor.
pub(crate) fn barrage(pen: &mut Pen, width: i32) {
    pen.room = 8;
    pen.ground(0..1, 0);
    pen.ground(1..width - 1, -2);
    pen.ground(width - 1..width, 0);
    pen.fill(width - 3..width - 1, -1..0, ROCK);
    let every = pen.scale(30, 15) as f32 / 10.0;
    let fields = format!("every = {every}, speed = {}", pen.scale(3, 6));
    pen.thing_facing(width - 2, -2, "cannon", &fields, Dir::Left);
    if pen.heat >= 5 {
        for (x, delay) in [(width / 3, 0), (width - width / 3, 1)] {
            pen.ground(x..x + 1, -3);
            pen.thing(x, -3, "cannon", &format!("overhead = true, range = 6, delay = {delay}"));
        }
    }
    pen.turf(5..width - 5, 5, Home::Air);
    pen.perch(width / 2, 1, None);
}

/// A hall of crushers, with room to stand between them. They hang under the roof and not in it,
/// so that one who rides up can step off.
pub(crate) fn presses(pen: &mut Pen, width: i32) {
    pen.ground(0..width, 0);
    pen.room = LOW_ROOM + 2;
    pen.roof(2..width - 2, LOW_ROOM);
    let (warning, turn) = (pen.scale(9, 3) as f32 / 10.0, field("gravity", pen.screen(Dir::Down)));
    let fields = format!("warning = {warning}, {turn}");
    let (pitch, count) = (5, (width - 3) / 5);
    let first = (width - 2 - pitch * (count - 1)) / 2;
    for x in (0..count).map(|turn| first + pitch * turn) {
        pen.area(x..x + 2, LOW_ROOM - 2..LOW_ROOM, "crusher", &fields);
    }
    pen.perch(first + pitch, 2, None);
}

/// A tunnel with hurdles, and a grinder that comes down it behind him. That goes home whenever he
/// is out of the tunnel, so it never blocks the way.
pub(crate) fn chase(pen: &mut Pen, width: i32) {
    const FLOOR: i32 = 1 - DEPTH;
    const ROOF: i32 = 1;
    let tunnel = 6..width - 5;
    pen.room = 8;
    pen.ground(0..4, ROOF + 1);
    pen.fill(0..4, FLOOR - 1..ROOF, ROCK);
    pen.fill(1..4, FLOOR..ROOF, AIR);
    pen.ground(4..width - 3, FLOOR);
    pen.ground(width - 3..width - 1, -1);
    pen.ground(width - 1..width, 0);
    pen.roof(tunnel.clone(), ROOF);
    for (turn, x) in (tunnel.start + 3..tunnel.end - 1).step_by(5).enumerate() {
        let height = if turn % 2 == 1 { pen.scale(1, 2) } else { 1 };
        pen.fill(x..x + 2, FLOOR..FLOOR + height, ROCK);
    }
    pen.perch(tunnel.start + 6, ROOF - 1, None);

    let (way, speed, range) = (pen.direction(Dir::Right), pen.scale(4, 8), tunnel.end - 4);
    let signal = pen.presence(tunnel, FLOOR..ROOF);
    let fields = format!("{way}, speed = {speed}, range = {range}, back = 20, needs = {signal}");
    pen.area(1..3, FLOOR..ROOF, "grinder", &fields);
}
