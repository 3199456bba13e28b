//! Keeping inside water.

use bb_engine::prelude::*;

use crate::rules::World;

/// Whether all of a sprite is under water.
pub(crate) fn is_submerged(me: SpriteId, world: &World) -> bool {
    world.tiles.is_under_water(world[me].rect())
}

/// How many pixels, up to `reach`, a sprite can swim toward one of its own sides.
pub(crate) fn water_room(me: SpriteId, side: Dir, reach: i32, world: &World) -> i32 {
    let (rect, dir) = (world[me].rect(), world[me].to_screen(side));
    let free = world.probe(me, dir, reach).map_or(reach, |hit| hit.distance);
    (0..=free).rfind(|&by| world.tiles.is_under_water(rect.beside(dir, by))).unwrap_or(0)
}

/// Travels at `vel`, or as much of it as keeps the sprite under water.
pub(crate) fn swim(me: SpriteId, vel: Vec2, world: &mut World) {
    let within = |speed: f32, side: Dir| {
        let side = if speed < 0.0 { side.opposite() } else { side };
        let room = water_room(me, side, speed.abs().ceil() as i32, world) as f32;
        speed.clamp(-room, room)
    };
    let mut vel = vec2(within(vel.x, Dir::Right), within(vel.y, Dir::Down));
    // Each axis may be wet where the corner between them is not.
    let reach = world[me].down().to_screen(vel.abs().ceil().copysign(vel));
    if !world.tiles.is_under_water(world[me].rect().moved(reach.as_ivec2())) {
        vel.x = 0.0;
    }
    world[me].vel = vel;
    world.travel(me);
}
