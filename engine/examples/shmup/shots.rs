//! Bullets. Each is a whole sprite, and the matrix decides what it can hit.

use bb_engine::arcade::prelude::*;

use crate::{BOLT, DART, EMBER, SPACE, Shmup};

/// In pixels a tick.
const EMBER_SPEED: f32 = 0.8;
const DART_SPEED: f32 = 2.0;

#[derive(Clone, serde::Serialize)]
struct Shot;

impl Behaviour<Shmup> for Shot {
    fn update(&mut self, me: SpriteId, world: &mut World<Shmup>) {
        world.travel(me);
        if !world[me].rect().overlaps(SPACE) {
            world.kill(me);
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<Shmup>) {
        if world[other].layer() == EMBER {
            world.state.score += 1;
        } else {
            world.kill(me);
        }
    }
}

fn fire(world: &mut World<Shmup>, shot: Sprite, vel: Vec2) {
    world.spawn(shot.with_gravity(Gravity::None).moving(vel), Shot);
}

fn pellet(from: Vec2) -> Sprite {
    Sprite::new("pellet", Rect::around(from.as_ivec2(), ivec2(3, 3)))
}

/// The ship's shot, which goes on through embers.
pub fn bolt(world: &mut World<Shmup>, from: Vec2, vel: Vec2) {
    fire(world, Sprite::new("bolt", Rect::around(from.as_ivec2(), ivec2(8, 3))).on(BOLT), vel);
}

/// A slow shot, at an angle in radians from straight to the left.
pub fn ember(world: &mut World<Shmup>, from: Vec2, angle: f32) {
    fire(world, pellet(from).on(EMBER).playing("slow"), -heading(angle) * EMBER_SPEED);
}

/// A fast shot, at an angle in radians from straight at the ship.
pub fn dart(world: &mut World<Shmup>, from: Vec2, angle: f32) {
    let Some(ship) = world.find("ship") else { return };
    let aim = (world[ship].rect().middle() - from).try_normalize().unwrap_or(Vec2::NEG_X);
    fire(world, pellet(from).on(DART).at_depth(1), heading(angle).rotate(aim) * DART_SPEED);
}

/// Shows a blast on a sprite, and shakes the view by some pixels.
pub fn explode(world: &mut World<Shmup>, id: SpriteId, shake: f32) {
    world.emit(Effect::Show("boom", world[id].rect().middle()));
    world.emit(Effect::Sound("boom"));
    world.emit(Effect::Shake(shake));
}
