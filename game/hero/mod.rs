//! The hero: he runs, jumps, climbs, swims, shoots and stomps.

pub(crate) mod arrow;
mod breath;
mod foes;
mod motion;
mod pose;
mod safety;

use bb_engine::draw::{Colour, Light};
use bb_engine::platformer::{Controller, Tuning};
use bb_engine::prelude::*;
use serde::Serialize;

use self::pose::Pose;
pub(crate) use self::safety::stand_at;
use crate::rules::buttons::{DOWN, INVINCIBLE, JUMP, LEFT, RIGHT, SHOOT, SPARE_LIVES, UP};
use crate::rules::{
    Cause, Cue, Debris, Fate, Hbf, Kind, Message, Property, Thing, Windage, World, layers,
};

/// The hero's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 14),
    layer: layers::HERO,
    depth: 70,
    jump: Tuning::DEFAULT.jump_speed,
    properties: &[LIVES.spec],
    paint: Some(pose::paint_shield),
    light: |world, _| (world.state.fate != Fate::Dead).then_some(LIGHT),
    windage: Windage::Light,
    ..Kind::new("hero", "Where the player starts. A level has exactly one.", spawn)
};

pub(crate) const LIVES: Property<i32> = Property::whole(
    "lives",
    Hbf::LIVES as i32,
    [1, 99],
    "The lives that he starts the level with.",
);

/// It shows him a jump's length of the way ahead.
const LIGHT: Light = Light::new(Colour::hex(0xffe0a8), 128).strength(1.25).offset(ivec2(0, -3));
/// From one arrow to the next.
const RELOAD: Ticks = Ticks(15);
/// A press of shoot waits this long for the bow to be ready.
const SHOT_BUFFER: Ticks = Ticks(8);
/// From a death to the return.
const DYING: Ticks = Ticks(45);

const DIE: Cue = Cue::sound("die").shake(4.0).freeze(6);
const DROWN: Cue = Cue::sound("drown").shake(2.0).debris(Debris::Bubbles);
const CRUSH: Cue = Cue::sound("crush").shake(5.0).freeze(6).debris(Debris::Chips);
const SHIELD_END: Cue = Cue::sound("shield_end").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Default, Serialize)]
struct Hero {
    controller: Controller,
    pose: Pose,
    /// How far he came down in his last move, in pixels.
    fell: i32,
    /// Whether that move shoved a crate along.
    pushes: bool,
    wet: bool,
    reload: Ticks,
    wants_shot: Ticks,
    grace: Ticks,
    /// Whether he has come back and has not been moved since. His grace waits until he is.
    idle: bool,
    /// After a stomp, the enemy that he is still leaving cannot hurt him.
    rebound: Ticks,
    dying: Ticks,
    /// For how long he has stood safely with a gem that is not yet his.
    stood: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    world.state.lives = thing.get(LIVES) as u32;
    world.state.hero = world.spawn(thing.sprite(), Hero::default());
    world.state.hero
}

/// The hero, while enemies can see and hurt him.
pub(crate) fn target(world: &World) -> Option<&Sprite> {
    world.get(world.state.hero).filter(|_| world.state.fate == Fate::Alive)
}

/// The point of a box that is nearest to the hero: where something large is heard, or shines.
pub(crate) fn nearest_in(area: Rect, world: &World) -> Vec2 {
    let hero = world.get(world.state.hero).map_or(area, Sprite::rect);
    hero.middle().clamp(area.min().as_vec2(), area.max().as_vec2())
}

/// Ends the level in his favour, unless he is dying. Returns whether it did.
pub(crate) fn win(world: &mut World) -> bool {
    let alive = world.state.fate == Fate::Alive;
    if alive {
        world.state.fate = Fate::Won;
        world.state.keep_gems();
    }
    alive
}

impl Behaviour<Hbf> for Hero {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        match world.state.fate {
            Fate::Alive => self.play(me, world),
            Fate::Dying if self.dying.count_down() => {
                world.state.fate = Fate::Dead;
                world[me].look.visible = false;
            }
            Fate::Dying | Fate::Dead => {}
            Fate::Won => pose::celebrate(me, world),
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        self.meet(me, other, world);
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        match notice {
            Notice::Message(Message::Hurt(cause)) => self.suffer(me, cause, world),
            Notice::Message(Message::Launched) => self.controller.interrupt(),
            Notice::Message(Message::Return) => self.start_afresh(me, world),
            _ => {}
        }
        if world.state.fate == Fate::Alive {
            self.pose(me, world);
        }
    }

    fn crush(&mut self, me: SpriteId, _by: SpriteId, world: &mut World) {
        self.suffer(me, Cause::Crushed, world);
    }
}

impl Hero {
    fn play(&mut self, me: SpriteId, world: &mut World) {
        self.move_by_buttons(me, world);
        self.shoot(me, world);
        if !breath::breathe(me, world) {
            return self.suffer(me, Cause::Drowned, world);
        }
        if world.state.shield.count_down() {
            SHIELD_END.give(me, world);
        }
        self.idle &= ![LEFT, RIGHT, UP, DOWN, JUMP, SHOOT].iter().any(|&b| world.input().held(b));
        if !self.idle {
            self.grace.count_down();
        }
        self.rebound.count_down();
        self.secure_gems(me, world);
        self.pose(me, world);
    }

    fn shoot(&mut self, me: SpriteId, world: &mut World) {
        self.reload.count_down();
        self.wants_shot.count_down();
        if world.input().pressed(SHOOT) {
            self.wants_shot = SHOT_BUFFER;
        }
        if self.wants_shot.is_running() && !self.reload.is_running() {
            (self.wants_shot, self.reload) = (Ticks::ZERO, RELOAD);
            arrow::loose(me, world);
        }
    }

    /// A shield wards off all that attacks him, but not walls, floods or the void.
    fn suffer(&mut self, me: SpriteId, cause: Cause, world: &mut World) {
        let attack = !matches!(
            cause,
            Cause::Crushed | Cause::Drowned | Cause::Swallowed | Cause::Fell | Cause::Burned
        );
        let invincible = world.input().held(INVINCIBLE);
        let warded =
            attack && (invincible || world.state.shield.is_running() || self.grace.is_running());
        if warded || world.state.fate != Fate::Alive {
            return;
        }
        match cause {
            Cause::Drowned => &DROWN,
            Cause::Crushed => &CRUSH,
            _ => &DIE,
        }
        .give(me, world);
        let cost = u32::from(!SPARE_LIVES.iter().any(|&assist| world.input().held(assist)));
        let state = &mut world.state;
        (state.fate, state.lives, state.shield) = (Fate::Dying, state.lives - cost, Ticks::ZERO);
        self.dying = DYING;
        world.set_layer(me, layers::APART);
        world.place(me, world[me].rect());
        (world[me].vel, world[me].look.visible) = (Vec2::ZERO, true);
        world[me].play("die");
    }
}
