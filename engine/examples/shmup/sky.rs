//! Stars and a planet, drawn from the tick alone.

use bb_engine::arcade::prelude::*;

use crate::{SPACE, Shmup};

/// From far to near: how many stars, their speed in pixels a tick, and their colour.
const FIELDS: [(u32, f32, u32); 3] =
    [(90, 0.2, 0x454263), (40, 0.7, 0x6b6d8c), (12, 2.5, 0x84a9cf)];
/// From the lit limb to the night side.
const PLANET: [u32; 4] = [0x2f76c4, 0x27468f, 0x1c2459, 0x181a3c];

pub fn draw(world: &World<Shmup>, list: &mut DrawList) {
    let (mut random, age) = (Kiss::new(3), world.tick().0 as f32);
    let mut pen = list.world(Depth(-100));
    for (count, speed, colour) in FIELDS {
        for _ in 0..count {
            let x = (random.range(0..SPACE.w) - (age * speed) as i32).rem_euclid(SPACE.w);
            let streak = Rect::new(x, random.range(0..SPACE.h), 1 + 2 * speed as i32, 1);
            pen.rect(streak, Colour::hex(colour));
        }
    }
    let centre = ivec2(330 - (age * 0.04) as i32, 420);
    pen.circle(centre, 226, Colour::hex(PLANET[0]).faded(0.15));
    for (band, colour) in (0..).zip(PLANET) {
        let inset = band * band * 2 + band;
        pen.circle(centre + ivec2(inset, inset) / 2, 220 - inset, Colour::hex(colour));
    }
}
