//! Tom the cat dozes, wakes, charges, and is dazed by a wall.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{at_edge, hero_in_sight, hero_near, is_perched};
use crate::rules::harm::guard;
use crate::rules::{
    Cue, EnemyType, Hbf, Kind, Message, Property, TILE, Thing, Timing, Windage, World, per_tick,
};

/// Tom's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(26, 15),
    hits: 3,
    phase: |world, me| world.behaviour::<Tom>(me).map_or(0, |tom| tom.mood as u8),
    properties: &[SPEED.spec, RANGE.spec, DAZE.spec, DROPS.spec],
    windage: Windage::Airborne,
    ..Kind::new("tom", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "A big cat who dozes, wakes, charges, and is dazed by a wall. He takes three hits, and after each shrugs off more until he has charged.";
const SPEED: Property<f32> =
    Property::number("speed", 11.0, [4.0, 16.0], "Of his charge, in tiles a second.");
const RANGE: Property<f32> =
    Property::number("range", 7.0, [0.0, 30.0], "How near he lets the hero come, in tiles.");
const DAZE: Property<Ticks> =
    Property::seconds("daze", 2.0, [0.5, 20.0], "Seconds that a wall dazes him.");
const DROPS: Property<bool> = Property::flag("drops", false, "True lets him charge off ledges.");

/// He minds a hero who is this near to his own level, and gives up this far past him. In pixels.
const LEVEL: f32 = 2.5 * TILE as f32;
const OVERRUN: f32 = 7.0 * TILE as f32;
/// In pixels a tick.
const STROLL: f32 = 0.7;
const RECOIL: Vec2 = vec2(1.2, 2.2);
/// The share of the way to the speed he wants that he makes up in a tick.
const GRIP: f32 = 0.12;

static WAKING: Timing = Timing::length("tom", "wake");

const WAKE: Cue = Cue::sound("tom_wake").stretch(0.2);
const CHARGE: Cue = Cue::sound("tom_charge").ground_effect("dust");
const BONK: Cue = Cue::sound("tom_bonk").effect("hit").shake(3.0).stretch(0.3);
const SKID: Cue = Cue::sound("land").ground_effect("land").stretch(-0.2);

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Mood {
    Doze,
    Wake,
    Charge,
    Dazed,
    Halt,
    Homeward,
    Hurt,
}

#[derive(Clone, Serialize)]
struct Tom {
    speed: f32,
    range: f32,
    daze: Ticks,
    drops: bool,
    home: Rect,
    mood: Mood,
    /// The longest that the mood can still last.
    left: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let sprite = thing.sprite().playing("doze");
    let (speed, range) = (per_tick(thing.get(SPEED)), thing.get(RANGE) * TILE as f32);
    let (daze, drops, home) = (thing.get(DAZE), thing.get(DROPS), sprite.rect());
    world
        .spawn(sprite, Tom { speed, range, daze, drops, home, mood: Mood::Doze, left: Ticks::ZERO })
}

impl Behaviour<Hbf> for Tom {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let balks = at_edge(me, world) && !(self.drops && self.mood == Mood::Charge);
        let tom = &mut world[me];
        let ahead = tom.facing.sign();
        let wish = match self.mood {
            Mood::Charge => self.speed,
            Mood::Homeward => STROLL,
            _ => 0.0,
        };
        tom.vel.x += (wish * ahead - tom.vel.x) * GRIP;
        tom.vel.x *= f32::from(!balks || tom.vel.x * ahead < 0.0);
        let hit_wall = world.fall(me).hit_wall();

        let over = self.left.count_down();
        let is_past = |offset: Vec2, by: f32| offset.x * ahead <= -by;
        let overran = || hero_near(me, f32::MAX, world).is_none_or(|hero| is_past(hero, OVERRUN));
        let is_home = is_past(world[me].offset_to(self.home), 0.0);
        let next = match self.mood {
            Mood::Doze | Mood::Homeward if self.minds_hero(me, world) => Mood::Wake,
            Mood::Homeward if over || balks || hit_wall || is_home => Mood::Doze,
            Mood::Hurt if over => Mood::Wake,
            Mood::Wake if over => Mood::Charge,
            Mood::Charge if hit_wall => Mood::Dazed,
            Mood::Charge if over || balks || overran() => Mood::Halt,
            Mood::Dazed | Mood::Halt if over && self.minds_hero(me, world) => Mood::Wake,
            Mood::Dazed | Mood::Halt if over && is_perched(me, world) => Mood::Doze,
            Mood::Dazed | Mood::Halt if over => Mood::Homeward,
            _ => return,
        };
        self.turn(next, me, world);
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if let Notice::Message(Message::Hurt(_)) = notice {
            self.turn(Mood::Hurt, me, world);
        }
    }
}

impl Tom {
    fn minds_hero(&self, me: SpriteId, world: &World) -> bool {
        hero_in_sight(me, self.range, world).is_some_and(|hero| hero.y.abs() <= LEVEL)
            && !(world[me].carrier().is_some() && is_perched(me, world))
    }

    fn turn(&mut self, mood: Mood, me: SpriteId, world: &mut World) {
        let (animation, lasts, cue) = match mood {
            Mood::Doze => ("doze", Ticks::ZERO, None),
            Mood::Wake => ("wake", WAKING.get(), Some(&WAKE)),
            Mood::Charge => ("charge", Ticks::seconds(4.0), Some(&CHARGE)),
            Mood::Dazed => ("dazed", self.daze, Some(&BONK)),
            Mood::Halt => ("idle", Ticks::seconds(1.0), Some(&SKID)),
            Mood::Homeward => ("walk", Ticks::seconds(10.0), None),
            Mood::Hurt => ("hurt", Ticks::seconds(0.4), None),
        };
        (self.mood, self.left) = (mood, lasts);
        cue.inspect(|cue| cue.give(me, world));
        let hero = world[world.state.hero].rect();
        let tom = &mut world[me];
        tom.replay(animation);
        match mood {
            Mood::Wake => tom.face(tom.offset_to(hero).x),
            Mood::Homeward => tom.face(tom.offset_to(self.home).x),
            Mood::Dazed if tom.on_ground() => tom.vel = -RECOIL * vec2(tom.facing.sign(), 1.0),
            _ => {}
        }
        if !matches!(mood, Mood::Wake | Mood::Charge) {
            guard(world, me, mood == Mood::Hurt);
        }
    }
}
