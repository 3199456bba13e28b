//! The player's ship.

use bb_engine::arcade::prelude::*;

use crate::{SHIP, SPACE, Shmup, shots};

/// In pixels a tick.
const SPEED: f32 = 2.2;
const RELOAD: Ticks = Ticks(5);
/// After a hit, nothing can hurt it for this long.
const MERCY: Ticks = Ticks::seconds(2.0);

#[derive(Clone, Default, serde::Serialize)]
struct Ship {
    reload: Ticks,
    mercy: Ticks,
}

pub fn spawn(world: &mut World<Shmup>) {
    let ship = Sprite::new("ship", Rect::new(60, 200, 4, 4)).on(SHIP).at_depth(2);
    world.spawn(ship, Ship::default());
}

impl Behaviour<Shmup> for Ship {
    fn update(&mut self, me: SpriteId, world: &mut World<Shmup>) {
        let (input, at) = (world.input(), world[me].rect().middle());
        let way = vec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN)).normalize_or_zero();
        let room = SPACE.grown(-12);
        world[me].vel = (at + way * SPEED).clamp(room.min().as_vec2(), room.max().as_vec2()) - at;
        world.travel(me);

        self.mercy.count_down();
        world[me].look.visible = self.mercy.0 % 8 < 4;
        self.reload.count_down();
        if (input.held(JUMP) || input.held(FIRE)) && !self.reload.is_running() {
            self.reload = RELOAD;
            for spread in [-1.0, 0.0, 1.0] {
                shots::bolt(world, at + vec2(4.0, spread * 4.0), vec2(7.0, spread * 0.5));
            }
            world.emit(Effect::Sound("zap"));
        }
    }

    fn touch(&mut self, me: SpriteId, _enemy: SpriteId, world: &mut World<Shmup>) {
        self.lose_life(me, world);
    }

    fn swarm_hit(&mut self, me: SpriteId, _shot: SwarmHit, world: &mut World<Shmup>) {
        self.lose_life(me, world);
    }
}

impl Ship {
    fn lose_life(&mut self, me: SpriteId, world: &mut World<Shmup>) {
        if self.mercy.is_running() {
            return;
        }
        self.mercy = MERCY;
        world.state.lives -= 1;
        shots::explode(world, me, 6.0);
        if world.state.lives == 0 {
            world.kill(me);
            world.emit(Effect::Lose("Shot down"));
        }
    }
}
