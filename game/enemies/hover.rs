//! The hover floats to and fro, and reels when it bumps into something.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::is_perched;
use crate::rules::harm::enemy_type;
use crate::rules::{
    Cue, EnemyType, Hbf, Kind, Message, Property, TILE, Thing, Timing, World, per_tick,
};

/// The hover's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 12),
    phase: |world, me| world.behaviour::<Hover>(me).is_some_and(|it| it.bumped.is_running()).into(),
    properties: &[SPEED.spec, RANGE.spec, VERTICAL.spec],
    ..Kind::new("hover", HELP, spawn).enemy(EnemyType::Mechanical)
};

const HELP: &str = "Floats to and fro, and turns back when it bumps into a wall or an enemy. The hero can bounce on it.";
const SPEED: Property<f32> = Property::number("speed", 3.0, [0.5, 9.0], "In tiles a second.");
const RANGE: Property<f32> = Property::number(
    "range",
    0.0,
    [0.0, 1000.0],
    "The tiles that it goes from its start before it turns back. With 0 only a bump turns it.",
);
const VERTICAL: Property<bool> =
    Property::flag("vertical", false, "True sends it up and down instead, up first.");

/// The share of the way to the speed that it wants which it makes up in a tick.
const EASE: f32 = 0.06;
/// Its speed off what it has bumped, and toward the floor of a new gravity, in pixels a tick.
/// The second takes it 4 tiles, the fall in which a sprite finishes turning.
const RECOIL: f32 = 0.6;
const LURCH: f32 = 4.4;
static BUMPED: Timing = Timing::length("hover", "bump");
/// How long it flinches at a blow.
const HURT: Ticks = Ticks(14);
/// With less room than this on both sides it keeps still, in pixels.
const CRAMPED: i32 = 4;

const BUMP: Cue = Cue::sound("hover_bump");

#[derive(Clone, Serialize)]
struct Hover {
    speed: f32,
    /// The length of its run in pixels, if that has ends, and how much of it lies ahead.
    run: Option<(f32, f32)>,
    vertical: bool,
    rising: bool,
    gravity: Gravity,
    bumped: Ticks,
    hurt: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (mut sprite, range) = (thing.sprite().playing("float"), thing.get(RANGE) * TILE as f32);
    sprite.follows_slopes = false;
    let hover = Hover {
        speed: per_tick(thing.get(SPEED)),
        run: (range > 0.0).then_some((range, range)),
        vertical: thing.get(VERTICAL),
        rising: true,
        gravity: sprite.gravity(),
        bumped: Ticks::ZERO,
        hurt: Ticks::ZERO,
    };
    world.spawn(sprite, hover)
}

impl Behaviour<Hbf> for Hover {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let gravity = world[me].gravity();
        if std::mem::replace(&mut self.gravity, gravity) != gravity && gravity != Gravity::None {
            world[me].vel.y = LURCH;
        }
        self.hurt.count_down();
        if self.bumped.count_down() {
            self.turn_back(&mut world[me]);
        }
        let heading = self.heading(&world[me]);
        let goes = !self.bumped.is_running() && !self.hurt.is_running() && !self.rests(me, world);
        let wanted = heading.vec().as_vec2() * if goes { self.speed } else { 0.0 };
        world[me].vel = world[me].vel.lerp(wanted, EASE);
        let progress = world[me].vel.dot(heading.vec().as_vec2());
        world.travel(me);

        if let Some((_, ahead)) = &mut self.run {
            *ahead -= progress;
        }
        if goes && world.probe(me, world[me].to_screen(heading), 1).is_some() {
            self.bump(me, world);
        } else if goes && self.run.is_some_and(|(_, ahead)| ahead <= 0.3 * progress / EASE) {
            // It overshoots by that much while it slows.
            self.turn_back(&mut world[me]);
        }
        world[me].play(match (self.hurt.is_running(), self.bumped.is_running()) {
            (true, _) => "hurt",
            (_, true) => "bump",
            _ => "float",
        });
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        let (hover, heading) = (&world[me], self.heading(&world[me]).vec().as_vec2());
        let head_on = hover.offset_to(world[other].rect()).dot(heading) > 0.0;
        if head_on && hover.vel.dot(heading) > 0.0 && enemy_type(world, other).is_some() {
            self.bump(me, world);
        }
    }

    fn notice(&mut self, _me: SpriteId, notice: Notice<Message>, _world: &mut World) {
        if let Notice::Message(Message::Hurt(_)) = notice {
            self.hurt = HURT;
        }
    }
}

impl Hover {
    /// In its own frame.
    fn heading(&self, hover: &Sprite) -> Dir {
        match (self.vertical, self.rising) {
            (false, _) => hover.facing.dir(),
            (true, true) => Dir::Up,
            (true, false) => Dir::Down,
        }
    }

    /// Whether it is boxed in, or is being carried on something narrow.
    fn rests(&self, me: SpriteId, world: &World) -> bool {
        let ahead = world[me].to_screen(self.heading(&world[me]));
        [ahead, ahead.opposite()].iter().all(|&side| world.probe(me, side, CRAMPED).is_some())
            || !self.vertical && world.carrier_vel(me) != Vec2::ZERO && is_perched(me, world)
    }

    fn bump(&mut self, me: SpriteId, world: &mut World) {
        let heading = self.heading(&world[me]).vec().as_vec2();
        world[me].vel = world[me].vel.reject_from_normalized(heading) - heading * RECOIL;
        self.bumped = BUMPED.get();
        BUMP.give(me, world);
    }

    fn turn_back(&mut self, hover: &mut Sprite) {
        if self.vertical {
            self.rising = !self.rising;
        } else {
            hover.turn_round();
        }
        self.run = self.run.map(|(length, ahead)| (length, length - ahead));
    }
}
