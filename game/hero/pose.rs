//! Which animation he shows.

use bb_engine::draw::{self, Depth, DrawList};
use bb_engine::prelude::*;
use serde::Serialize;

use super::{Hero, KIND};
use crate::rules::World;

/// Slower than this he stands, in pixels a tick.
const STILL: f32 = 0.2;
/// The ticks for which he is shown, and then not, while he blinks.
const BLINK: u32 = 4;
/// A shield blinks when it has less than this left.
const SHIELD_FADING: Ticks = Ticks::seconds(2.0);

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub(super) enum Pose {
    #[default]
    Stand,
    Run,
    Jump,
    Fall,
    Climb,
    Swim,
}

impl Pose {
    fn tag(self, shooting: bool, on_ground: bool) -> &'static str {
        match self {
            _ if shooting && !on_ground => "jump_shoot",
            Self::Stand if shooting => "shoot",
            Self::Stand => "idle",
            Self::Run if shooting => "run_shoot",
            Self::Run => "run",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Climb => "climb",
            Self::Swim => "swim",
        }
    }
}

fn blinks_on(left: Ticks) -> bool {
    (left.0 / BLINK).is_multiple_of(2)
}

impl Hero {
    pub(super) fn pose(&mut self, me: SpriteId, world: &mut World) {
        let blocked = world.is_at_wall(me, world[me].ahead()) && !self.pushes;
        let hero = &mut world[me];
        let (shooting, moving) = (self.reload.is_running(), hero.vel.x.abs() > STILL && !blocked);
        let afloat = hero.gravity() == Gravity::None || (self.wet && !hero.on_ground());
        let pose = match hero.on_ground() {
            _ if hero.climbing => Pose::Climb,
            _ if afloat => Pose::Swim,
            false if hero.vel.y < 0.0 => Pose::Jump,
            false => Pose::Fall,
            true if moving => Pose::Run,
            true => Pose::Stand,
        };
        let tag = pose.tag(shooting, hero.on_ground());
        if (std::mem::replace(&mut self.pose, pose), pose) == (Pose::Run, Pose::Run) {
            // The two runs match frame for frame, so his legs keep their stride.
            hero.look.animation = tag.into();
        }
        hero.play(tag);
        if pose == Pose::Climb && hero.vel == Vec2::ZERO && (hero.on_ground() || !shooting) {
            hero.look.age.count_down();
        }
        hero.look.visible = self.idle || blinks_on(self.grace);
    }
}

/// He comes to rest and cheers.
pub(super) fn celebrate(me: SpriteId, world: &mut World) {
    world[me].vel.x *= 0.8;
    world[me].climbing = false;
    world.fall(me);
    let hero = &mut world[me];
    hero.look.visible = true;
    if hero.on_ground() || hero.gravity() == Gravity::None {
        hero.play("win");
    }
}

pub(super) fn paint_shield(world: &World, me: SpriteId, list: &mut DrawList) {
    let left = world.state.shield;
    if left.is_running() && (left > SHIELD_FADING || blinks_on(left)) {
        let aura = list.sheets.picture("shield", "aura", world.tick());
        let aura = draw::Pose::standing(aura, world[me].rect(), world[me].down());
        list.world(Depth(KIND.depth + 1)).sprite(aura);
    }
}
