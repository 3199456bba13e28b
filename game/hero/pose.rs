//! Which animation he shows.

use bb_engine::draw::{self, Depth, DrawList};
use bb_engine::prelude::*;

use super::{Hero, KIND};
use crate::rules::World;

/// Slower than this he stands, in pixels a tick.
const STILL: f32 = 0.2;
/// The ticks for which he is shown, and then not, while he blinks.
const BLINK: u32 = 4;
/// A shield blinks when it has less than this left.
const SHIELD_FADING: Ticks = Ticks::seconds(2.0);

fn blinks_on(left: Ticks) -> bool {
    (left.0 / BLINK).is_multiple_of(2)
}

impl Hero {
    pub(super) fn pose(&self, me: SpriteId, world: &mut World) {
        let blocked = world.is_at_wall(me, world[me].ahead());
        let hero = &mut world[me];
        let (shooting, moving) = (self.reload.is_running(), hero.vel.x.abs() > STILL && !blocked);
        let afloat = hero.gravity() == Gravity::None || (self.wet && !hero.on_ground());
        let animation = match (hero.on_ground(), shooting) {
            (false, true) => "jump_shoot",
            _ if hero.climbing => "climb",
            _ if afloat => "swim",
            (false, false) if hero.vel.y < 0.0 => "jump",
            (false, false) => "fall",
            (true, true) if moving => "run_shoot",
            (true, false) if moving => "run",
            (true, true) => "shoot",
            (true, false) => "idle",
        };
        if animation.starts_with("run") && hero.look.animation.starts_with("run") {
            // The two runs match frame for frame, so his legs keep their stride.
            hero.look.animation = animation.into();
        }
        hero.play(animation);
        if animation == "climb" && hero.vel == Vec2::ZERO {
            hero.look.age.count_down();
        }
        hero.look.visible = self.idle || blinks_on(self.grace);
    }
}

/// He comes to rest and cheers.
pub fn celebrate(me: SpriteId, world: &mut World) {
    world[me].vel.x *= 0.8;
    world[me].climbing = false;
    world.fall(me);
    let hero = &mut world[me];
    hero.look.visible = true;
    if hero.on_ground() || hero.gravity() == Gravity::None {
        hero.play("win");
    }
}

pub fn paint_shield(world: &World, me: SpriteId, list: &mut DrawList) {
    let left = world.state.shield;
    if left.is_running() && (left > SHIELD_FADING || blinks_on(left)) {
        let aura = list.sheets.picture("shield", "aura", world.tick());
        let aura = draw::Pose::standing(aura, world[me].rect(), world[me].down());
        list.world(Depth(KIND.depth + 1)).sprite(aura);
    }
}
