//! Baron Thistle pops every bubble that comes near him, until his needle is stuck, a shell has stunned
//! him, or a black hole has him. Then one catches him.

use bb_engine::draw::{Colour, DrawList, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::fight::{self, Boss, Fight, Phase, Stage, Tactics, age, is_done, wreck};
use super::part::{Part, wear};
use super::{nearest, shifted, shot, to_hero};
use crate::elements::{black_hole, bubble_source};
use crate::enemies::{cannon, shell};
use crate::rules::harm::hurt;
use crate::rules::{
    Cause, Cue, Debris, EnemyType, GLOWING, Kind, Message, Stomp, TILE, Thing, World, layers,
};

/// The Baron's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(24, 60),
    stomp: Stomp::Stings,
    clings: true,
    light: |_, _| Some(Light::new(Colour::hex(0xdc9be6), 72)),
    phase: fight::phase::<Baron>,
    properties: fight::PROPERTIES,
    paint: Some(paint),
    ..Kind::new(Baron::KIND, HELP, spawn).enemy(EnemyType::Boss)
};

const HELP: &str = "A boss who flies, lunges, throws burrs and pops bubbles. One catches him while his needle is stuck in the floor (phase 1), a shell in the back has stunned him (2), or he has lunged into a black hole (3). The source, cannon or hole then breaks.";

/// In pixels a tick: across and up, in a lunge, and as he sinks, is drawn in or floats.
const CRUISE: Vec2 = vec2(1.5, 0.8);
const LUNGE: f32 = 5.0;
const SINK: f32 = 1.0;
const DRAWN_IN: f32 = 2.0;
const FLOAT: f32 = 0.6;
/// The share of the way to the speed he wants that he makes up in a tick.
const GRIP: f32 = 0.12;
/// In pixels: how far he keeps from the hero and from a black hole, how near one catches him, how far
/// his needle reaches, and how far above his place he enters.
const STAND_OFF: f32 = 6.5 * TILE as f32;
const BERTH: i32 = 2 * TILE;
const CLUTCH: i32 = 10;
const NEEDLE_REACH: i32 = 12;
const ENTRANCE: Tween<f32> = Tween::new(-11.0 * TILE as f32, 0.0, Ticks(54)).eased(Ease::QuadOut);
/// He is seen to be helpless for this long before a bubble can catch him.
const HELPLESS: Ticks = Ticks(24);
/// The longest lunge, in ticks.
const LONGEST_LUNGE: u32 = 60;
/// The angles of a throw's burrs to the way to the hero, in radians.
const FAN: [f32; 3] = [0.0, -0.7, 0.7];

const HAND: IVec2 = ivec2(13, -31);
/// The needle's tags, from pointing up to pointing down.
const AIMS: [&str; 5] = ["aim_up", "aim_high", "aim_level", "aim_low", "aim_down"];
const LUNGES: [&str; 5] = ["lunge_up", "lunge_high", "lunge_level", "lunge_low", "lunge_down"];

const WARNING: Colour = Colour::hex(0xf5304f);

const LAUGH: Cue = Cue::sound("baron_laugh");
const AIM: Cue = Cue::sound("baron_aim");
const DASH: Cue = Cue::sound("baron_lunge").shake(1.5);
const TWANG: Cue =
    Cue::sound("baron_twang").ground_effect("land").debris(Debris::Sparks).shake(4.0);
const WIND_UP: Cue = Cue::sound("baron_wind_up");
const THROW: Cue = Cue::sound("baron_throw");
const PARRY: Cue = Cue::sound("clang").effect("puff").debris(Debris::Sparks);
const STUN: Cue = Cue::sound("tom_bonk").flash().shake(4.0).freeze(5);
const WHIRL: Cue = Cue::sound("swallow").shake(3.0).freeze(4);
const CATCH: Cue = Cue::sound("baron_caught").debris(Debris::Spray);
const POP: Cue = Cue::sound("bubble_pop").effect("pop").debris(Debris::Spray).shake(2.0);

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
enum Act {
    #[default]
    Hover,
    /// He follows the hero with his needle, and then holds it still.
    Aim,
    Locked,
    Lunge,
    Throw,
    Recover,
    Stuck,
    Dizzy,
    Spun,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Baron {
    act: Act,
    /// How many attacks he has chosen.
    turn: u32,
    /// The way of his lunge, as a unit vector in his own frame.
    aim: Vec2,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    fight::spawn::<Baron>(thing, thing.sprite().with_gravity(Gravity::None), world)
}

impl Tactics for Baron {
    const KIND: &str = "baron";
    const TITLE: &str = "Baron Thistle";
    const BANES: [&str; 3] = [bubble_source::KIND.name, shell::KIND.name, black_hole::KIND.name];
    const CRY: &Cue = &LAUGH;
    const WAITS_IN_VIEW: bool = false;
    const LEAVES_REMAINS: bool = false;

    fn begin(&mut self, me: SpriteId, _fight: Fight, world: &mut World) {
        self.start(Act::Recover, me, world);
    }

    fn fight(&mut self, me: SpriteId, fight: Fight, world: &mut World) -> bool {
        if !self.act().1 {
            self.fend_off(me, world);
        } else if age(me, world) >= HELPLESS
            && let Some(bubble) = world.first_at(world[me].rect(), layers::BUBBLE)
        {
            CATCH.give(me, world);
            world.kill(bubble);
            let (culprit, reach) = match self.act {
                Act::Stuck => (bubble_source::KIND.name, TILE),
                Act::Dizzy => (cannon::KIND.name, 30 * TILE),
                _ => (black_hole::KIND.name, BERTH),
            };
            nearest(culprit, reach, me, world).inspect(|&it| wreck(it, world));
            return true;
        }
        let moved = self.advance(me, fight, world);
        self.next(moved, me, fight.phase, world).inspect(|&act| self.start(act, me, world));
        false
    }

    fn hear(&mut self, message: Message, me: SpriteId, world: &mut World) -> bool {
        if message == Message::Hurt(Cause::Blast) && !self.act().1 {
            self.start(Act::Dizzy, me, world);
        }
        false
    }

    fn mark(&mut self, slice: &str, at: Vec2, me: SpriteId, _fight: Fight, world: &mut World) {
        match slice {
            "lock" => self.act = Act::Locked,
            "pop" => POP.give_at(at, me, world),
            "muzzle" => {
                THROW.give(me, world);
                let toward = world[world.state.hero].rect().middle() - at;
                let way = toward.normalize_or(Vec2::X);
                FAN.into_iter().for_each(|by| shot::burr(at, heading(by).rotate(way), me, world));
            }
            _ => {}
        }
    }

    /// He comes and goes through the roof.
    fn drift(me: SpriteId, fight: Fight, world: &mut World) {
        let (baron, age) = (&world[me], age(me, world));
        let (from, by) = match fight.stage {
            Stage::Entering => (fight.home, ENTRANCE.at(age)),
            Stage::Fleeing => (baron.rect(), -(age.0.saturating_sub(20) as f32) / 4.0),
            Stage::Defeated => (baron.rect(), -(age.0.saturating_sub(110) as f32) / 22.0),
            _ => {
                let above = baron.rect().beside(baron.to_screen(Dir::Up), 1);
                let is_barred = world
                    .sprites_at(above, layers::SOLID)
                    .any(|it| world[it].surface == Surface::Solid);
                world[me].vel = vec2(0.0, if is_barred { 0.0 } else { -FLOAT });
                world.travel(me);
                return;
            }
        };
        world.place(me, shifted(from, vec2(0.0, by), baron));
    }

    fn act(&self) -> (u8, bool) {
        (self.act as u8, matches!(self.act, Act::Stuck | Act::Dizzy | Act::Spun))
    }
}

impl Baron {
    /// Pops the bubbles round him, and turns aside the shells that he sees coming.
    fn fend_off(&self, me: SpriteId, world: &mut World) {
        let (rect, ahead) = (world[me].rect(), world[me].ahead());
        let is_oncoming = |&id: &SpriteId| {
            world[id].rect().overlaps(rect.beside(ahead, NEEDLE_REACH))
                && world[id].screen_vel().dot(ahead.vec().as_vec2()) < 0.0
        };
        let shell = world.find_all(shell::KIND.name).find(is_oncoming);
        let bubble = world.first_at(rect.grown(NEEDLE_REACH), layers::BUBBLE);
        bubble.inspect(|&bubble| hurt(world, bubble, Cause::Touch));
        if let Some(shell) = shell {
            PARRY.give(shell, world);
            world.kill(shell);
        }
        let Some(needle) = world.attached(me).next() else { return };
        if matches!(self.act, Act::Hover | Act::Throw | Act::Recover) {
            if shell.or(bubble).is_some() {
                world.animate_anew(needle, "needle_jab");
            } else if !world.is_animating(needle, "needle_jab") {
                world.animate(needle, "needle");
            }
        }
    }

    fn advance(&mut self, me: SpriteId, fight: Fight, world: &mut World) -> Moved {
        let (baron, hero) = (&world[me], world[world.state.hero].rect());
        let hole = nearest(black_hole::KIND.name, BERTH, me, world)
            .map(|it| baron.offset_to(world[it].rect()));
        let (toward, home) = (baron.offset_to(hero), baron.offset_to(fight.home));
        let beside = toward.x - STAND_OFF.copysign(toward.x);
        let station = match fight.phase {
            Phase::First => vec2(beside, home.y),
            Phase::Second => vec2(home.x, toward.y),
            // With his back to a wall, he keeps his distance above or below.
            Phase::Third if toward.x.abs() < STAND_OFF / 2.0 => {
                vec2(beside, -STAND_OFF.copysign(toward.y))
            }
            Phase::Third => vec2(beside, toward.y),
        };
        let cruise = match hole {
            Some(hole) => -hole.normalize_or(Vec2::Y) * CRUISE.x,
            None => (station / 8.0).clamp(-CRUISE, CRUISE),
        };
        let vel = match self.act {
            Act::Hover | Act::Recover => baron.vel.lerp(cruise, GRIP),
            Act::Throw if fight.phase == Phase::Second => baron.vel.lerp(cruise, GRIP),
            Act::Throw | Act::Aim | Act::Locked | Act::Stuck => Vec2::ZERO,
            Act::Lunge => self.aim * LUNGE,
            Act::Dizzy => vec2(0.0, SINK),
            Act::Spun => hole.unwrap_or_default().clamp_length_max(DRAWN_IN),
        };
        if matches!(self.act, Act::Hover | Act::Aim) {
            world[me].face(toward.x);
        }
        if self.act == Act::Aim {
            // Foot to foot, he comes down on the very spot where the hero stood.
            let way = if fight.phase == Phase::First { to_hero(me, world) } else { toward };
            self.aim = way.normalize_or(Vec2::Y);
            let needle = world.attached(me).next();
            needle.inspect(|&needle| world.animate(needle, AIMS[self.pitch()]));
        }
        world[me].vel = vel;
        world.travel(me)
    }

    fn next(&mut self, moved: Moved, me: SpriteId, phase: Phase, world: &World) -> Option<Act> {
        let done = |limit| is_done(me, limit, world);
        let is_near_hole = |reach| nearest(black_hole::KIND.name, reach, me, world).is_some();
        Some(match self.act {
            Act::Hover if done(Some(60)) && !is_near_hole(CLUTCH) || done(Some(180)) => {
                self.turn += 1;
                match (phase, self.turn % 6) {
                    (Phase::Second, _) | (Phase::First, 0 | 3) | (Phase::Third, 0 | 2 | 4) => {
                        Act::Throw
                    }
                    _ => Act::Aim,
                }
            }
            Act::Locked if done(None) => Act::Lunge,
            Act::Lunge if is_near_hole(CLUTCH) => Act::Spun,
            Act::Lunge if phase == Phase::First && moved.floor.is_some() => Act::Stuck,
            Act::Lunge if moved.obstacle().is_some() || done(Some(LONGEST_LUNGE)) => Act::Recover,
            Act::Stuck if done(Some(150)) => Act::Recover,
            Act::Dizzy | Act::Spun if done(Some(270)) => Act::Recover,
            Act::Throw | Act::Recover if done(None) => Act::Hover,
            _ => return None,
        })
    }

    /// Which of the needle's five angles is nearest to his aim.
    fn pitch(&self) -> usize {
        [-0.85, -0.35, 0.35, 0.85].into_iter().filter(|&limit| self.aim.y > limit).count()
    }

    fn start(&mut self, act: Act, me: SpriteId, world: &mut World) {
        let (tag, needle, cue) = match act {
            Act::Hover => ("idle", Some("needle"), None),
            Act::Aim | Act::Locked => ("aim", Some("needle"), Some(&AIM)),
            Act::Lunge => ("lunge", Some(LUNGES[self.pitch()]), Some(&DASH)),
            Act::Throw => ("throw", Some("needle"), Some(&WIND_UP)),
            Act::Recover => ("recover", Some("needle"), None),
            Act::Stuck => ("stuck", Some("needle_stuck"), Some(&TWANG)),
            Act::Dizzy => ("dizzy", None, Some(&STUN)),
            Act::Spun => ("spun", None, Some(&WHIRL)),
        };
        self.act = act;
        cue.inspect(|cue| cue.give(me, world));
        world.animate_anew(me, tag);
        wear(needle.map(|tag| Part::new(tag, HAND)).as_slice(), me, world);
    }
}

/// Shows the way that a lunge will go: faint while he aims, and bright once that is settled.
fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(Boss { tactics: baron, .. }) = world.behaviour::<Boss<Baron>>(me) else { return };
    let (opacity, size) = match baron.act {
        Act::Aim => (0.55, 1),
        Act::Locked => (1.0, 2),
        _ => return,
    };
    let (sprite, mut pen) = (&world[me], list.world(GLOWING));
    let places = (3..LONGEST_LUNGE).map(|ticks| {
        let place = shifted(sprite.rect(), baron.aim * LUNGE * ticks as f32, sprite);
        (ticks, place)
    });
    let clear = places.take_while(|(_, place)| !world.is_solid(*place));
    for (_, place) in clear.filter(|(ticks, _)| ticks % 3 == age(me, world).0 / 3 % 3) {
        // The two sides of the part of him that hurts.
        let body = shifted(place, vec2(0.0, 11.0), sprite).middle();
        for side in [-14.0, 14.0] {
            let at = body + sprite.down().to_screen(baron.aim.perp() * side);
            pen.circle(at.as_ivec2(), size, WARNING.faded(opacity));
        }
    }
}
