//! The bat hangs until the hero is near, swoops through the place where he is, and flies home.

use std::sync::Arc;

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::hero_in_sight;
use crate::rules::{
    Cue, EnemyType, Hbf, Kind, Message, Property, Route, TILE, Thing, World, per_tick,
};

/// The bat's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 10),
    light: |_, _| Some(GLINT),
    phase: |world, me| world.behaviour::<Bat>(me).map_or(0, |bat| bat.flight.phase()),
    properties: &[SPEED.spec, RANGE.spec, PATH.spec],
    ..Kind::new("bat", HELP, spawn).enemy(EnemyType::Organic)
};

/// Just enough for it to be seen in the dark before it swoops.
const GLINT: Light = Light::new(Colour::hex(0xffb0c0), 26);
const HELP: &str = "Hangs from a ceiling within 3 tiles, or hovers, and swoops when it sees the hero. With a `path` it flies that instead.";
const SPEED: Property<f32> =
    Property::number("speed", 5.0, [1.0, 10.0], "In tiles a second. It swoops half as fast again.");
const RANGE: Property<f32> =
    Property::number("range", 6.0, [0.0, 15.0], "How near it lets the hero come, in tiles.");
const PATH: Property<Option<Arc<Route>>> =
    Property::route("path", "A line that it flies to and fro, or round if it is closed.");

/// How far it goes up to a ceiling, in pixels.
const ROOST_REACH: i32 = 3 * TILE;
/// It spreads its wings for this long before a swoop, and rests for the second after one.
const WAKE: Ticks = Ticks(30);
const REST: Ticks = Ticks(50);
/// A swoop's speed as a multiple of its own, and the least ticks that it takes to reach the hero.
const DASH: f32 = 1.5;
const SHORTEST_DIVE: f32 = 24.0;
/// A swoop goes on past the hero for this share of the time that it took to reach him.
const CLIMB: f32 = 0.8;
/// It settles where it is when it has not come home in this time.
const HOMING: Ticks = Ticks::seconds(4.0);
/// The share of the way to the speed it wants that it makes up in a tick.
const GRIP: f32 = 0.12;

const SQUEAK: Cue = Cue::sound("bat_squeak").stretch(0.2);

#[derive(Clone, Copy, Serialize)]
enum Flight {
    Placed,
    Roost,
    Wake,
    /// A parabola, as the speed on the screen that it has and what that gains each tick.
    Swoop(Vec2, Vec2),
    Homeward,
}

impl Flight {
    fn phase(self) -> u8 {
        match self {
            Self::Placed | Self::Roost => 0,
            Self::Wake => 1,
            Self::Swoop(..) => 2,
            Self::Homeward => 3,
        }
    }
}

#[derive(Clone, Serialize)]
struct Bat {
    speed: f32,
    range: f32,
    home: Rect,
    flight: Flight,
    left: Ticks,
}

/// A bat on a path, which minds nothing else.
#[derive(Clone, Serialize)]
struct Rounds(Follower);

impl Behaviour<Hbf> for Rounds {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.0.advance(me, world);
    }
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (mut sprite, speed) = (thing.sprite().playing("fly"), per_tick(thing.get(SPEED)));
    sprite.follows_slopes = false;
    if let Some(follower) = thing.follower(PATH, speed) {
        return world.spawn(sprite, Rounds(follower));
    }
    let (range, home) = (thing.get(RANGE) * TILE as f32, sprite.rect());
    world.spawn(sprite, Bat { speed, range, home, flight: Flight::Placed, left: Ticks::ZERO })
}

impl Behaviour<Hbf> for Bat {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.left.count_down();
        let (over, up) = (!self.left.is_running(), world[me].to_screen(Dir::Up));
        let ceiling = || world.probe(me, up, ROOST_REACH).map(|hit| hit.distance);
        match self.flight {
            Flight::Placed => {
                world.move_by(me, up.vec() * ceiling().unwrap_or(0));
                self.flight = Flight::Roost;
                self.update(me, world);
            }
            Flight::Roost => {
                let ceiling = ceiling();
                world[me].play(if ceiling == Some(0) { "hang" } else { "fly" });
                self.steer(me, Vec2::NEG_Y * f32::from(ceiling > Some(0)), world);
                if over && let Some(hero) = hero_in_sight(me, self.range, world) {
                    SQUEAK.give(me, world);
                    let bat = &mut world[me];
                    (self.flight, self.left, self.home) = (Flight::Wake, WAKE, bat.rect());
                    bat.face(hero.x);
                    bat.play(if ceiling == Some(0) { "wake" } else { "swoop" });
                }
            }
            Flight::Wake if over => self.swoop(me, world),
            Flight::Wake => {}
            Flight::Swoop(vel, gain) => {
                world[me].set_screen_vel(vel);
                let ends = world.travel(me).hit_wall() || over;
                self.flight = Flight::Swoop(vel + gain, gain);
                if ends {
                    (self.flight, self.left) = (Flight::Homeward, HOMING);
                }
            }
            Flight::Homeward => {
                let way = world[me].offset_to(self.home);
                world[me].play("fly");
                self.steer(me, (way / TILE as f32).clamp_length(0.4, 1.0), world);
                if over || way.length() < 2.0 {
                    (self.flight, self.left, world[me].vel) = (Flight::Roost, REST, Vec2::ZERO);
                }
            }
        }
    }

    fn notice(&mut self, _me: SpriteId, notice: Notice<Message>, _world: &mut World) {
        if notice == Notice::Message(Message::Launched) {
            (self.flight, self.left) = (Flight::Homeward, HOMING);
        }
    }
}

impl Bat {
    /// Flies toward `way`, which is a share of its speed.
    fn steer(&self, me: SpriteId, way: Vec2, world: &mut World) {
        let bat = &mut world[me];
        let wish = if way.is_finite() { way * self.speed } else { Vec2::ZERO };
        bat.vel = bat.vel.lerp(wish, GRIP);
        if bat.vel.x.abs() > self.speed / 4.0 {
            bat.face(bat.vel.x);
        }
        world.travel(me);
    }

    /// The aim is fixed from here on, so a hero who moves is missed.
    fn swoop(&mut self, me: SpriteId, world: &mut World) {
        let hero = world[world.state.hero].rect();
        let bat = &mut world[me];
        let aim = bat.offset_to(hero).clamp_length_max(self.range + 2.0 * TILE as f32);
        let dive = (aim.length() / (DASH * self.speed)).max(SHORTEST_DIVE);
        let (vel, gain) =
            (vec2(aim.x, 2.0 * aim.y) / dive, vec2(0.0, -2.0 * aim.y) / (dive * dive));
        self.flight =
            Flight::Swoop(bat.down().to_screen(vel + gain / 2.0), bat.down().to_screen(gain));
        self.left = Ticks((dive * (1.0 + CLIMB)) as u32);
        bat.face(aim.x);
        bat.play("swoop");
    }
}
