//! Bullets. The enemies' are the members of two swarms, and the ship's few are whole sprites.

use bb_engine::arcade::prelude::*;

use crate::{BOLT, DART, EMBER, SPACE, Shmup};

/// In pixels a tick.
const EMBER_SPEED: f32 = 0.8;
const DART_SPEED: f32 = 2.0;

#[derive(Clone, serde::Serialize)]
struct Bolt;

impl Behaviour<Shmup> for Bolt {
    fn update(&mut self, me: SpriteId, world: &mut World<Shmup>) {
        world.travel(me);
        if !world[me].rect().overlaps(SPACE) {
            world.kill(me);
        }
    }

    fn touch(&mut self, me: SpriteId, _enemy: SpriteId, world: &mut World<Shmup>) {
        world.kill(me);
    }

    fn swarm_hit(&mut self, _me: SpriteId, _ember: SwarmHit, world: &mut World<Shmup>) {
        world.state.score += 1;
    }
}

pub fn add_swarms(world: &mut World<Shmup>) {
    let pellets = Swarm::new("pellet", 3, 3).within(SPACE);
    world.state.embers = world.add_swarm(pellets.clone().on(EMBER).playing("slow"));
    world.state.darts = world.add_swarm(pellets.on(DART).at_depth(1));
}

/// The ship's shot, which goes on through embers.
pub fn bolt(world: &mut World<Shmup>, from: Vec2, vel: Vec2) {
    let bolt = Sprite::new("bolt", Rect::around(from.as_ivec2(), ivec2(8, 3))).on(BOLT);
    world.spawn(bolt.with_gravity(Gravity::None).moving(vel), Bolt);
}

/// A slow shot, at an angle in radians from straight to the left.
pub fn ember(world: &mut World<Shmup>, from: Vec2, angle: f32) {
    world.swarms[world.state.embers].spawn(Member::new(from, -heading(angle) * EMBER_SPEED));
}

/// A fast shot, at an angle in radians from straight at the ship.
pub fn dart(world: &mut World<Shmup>, from: Vec2, angle: f32) {
    let Some(ship) = world.find("ship") else { return };
    let aim = (world[ship].rect().middle() - from).try_normalize().unwrap_or(Vec2::NEG_X);
    world.swarms[world.state.darts]
        .spawn(Member::new(from, heading(angle).rotate(aim) * DART_SPEED));
}

/// Removes all the enemies' shots, and leaves sparkles where some were.
pub fn clear(world: &mut World<Shmup>) {
    for swarm in [world.state.embers, world.state.darts] {
        let sparkling: Vec<_> = world.swarms[swarm].members().step_by(20).collect();
        sparkling.iter().for_each(|shot| world.emit(Effect::Show("sparkle", shot.at)));
        world.swarms[swarm].clear();
    }
}

/// Shows a blast on a sprite, and shakes the view by some pixels.
pub fn explode(world: &mut World<Shmup>, id: SpriteId, shake: f32) {
    world.emit(Effect::Show("boom", world[id].rect().middle()));
    world.emit(Effect::Sound("boom"));
    world.emit(Effect::Shake(shake));
}
