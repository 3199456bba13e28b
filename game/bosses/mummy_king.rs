//! The Mummy King is lured under crushers, into titans, and onto springs under spikes.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::fight::{self, Fight, Phase, Stage, Tactics, age, is_done, wreck};
use super::{nearest, shot, to_hero};
use crate::elements::spring;
use crate::enemies::ai::at_edge;
use crate::enemies::{crusher, spike, titan};
use crate::rules::{Cause, Cue, Debris, EnemyType, Kind, Message, TILE, Thing, World, layers};

/// The Mummy King's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(24, 46),
    jump: 8.0,
    light: |_, _| Some(Light::new(Colour::hex(0xffd8a0), 72)),
    phase: fight::phase::<King>,
    properties: fight::PROPERTIES,
    ..Kind::new(King::KIND, HELP, spawn).enemy(EnemyType::Boss)
};

const HELP: &str = "A boss. In phase 1 he charges, and a crusher wounds him. In 2 he hops over titans, unless his crook is stuck or his face is shot. In 3 he leaps at the hero, and a spring throws him into hanging spikes. What wounds him breaks.";

const WEIGHT: Weight = Weight { pull: 0.35, top_speed: 9.0 };
/// In pixels a tick.
const WALK: f32 = 0.8;
const CHARGE: f32 = 3.2;
const HOP: Vec2 = vec2(1.9, 5.8);
const LEAP: Vec2 = vec2(8.0, 8.4);
const STAGGER: f32 = 1.1;
/// The ticks from a leap to its landing.
const FLIGHT: f32 = 2.0 * LEAP.y / WEIGHT.pull;
/// In pixels: how near the hero is when he strikes, how far above him when he brings down the roof,
/// and how far behind when he gives up a charge.
const CROOK_REACH: f32 = 54.0;
const OUT_OF_REACH: f32 = 2.5 * TILE as f32;
const OVERRUN: f32 = 5.0 * TILE as f32;
/// He keeps this many pixels from under a crusher, and hops a titan that is this near.
const WARINESS: i32 = 20;
/// From one flinch to the next.
const STEELED: Ticks = Ticks::seconds(2.5);
/// Where the stones of a roar fall, in pixels along from the hero.
const STONES: [f32; 3] = [0.0, -56.0, 56.0];

const ROAR: Cue = Cue::sound("king_roar").shake(3.0);
const HEAVE: Cue = Cue::sound("king_heave");
const SNORT: Cue = Cue::sound("king_snort");
const JUMP: Cue = Cue::sound("enemy_jump").ground_effect("jump").stretch(0.15);
const LAND: Cue = Cue::sound("boss_slam").ground_effect("land").debris(Debris::Dust).shake(3.0);
const SKID: Cue = Cue::sound("boss_step").ground_effect("land");
const BONK: Cue = Cue::sound("tom_bonk").debris(Debris::Chips).shake(5.0).freeze(4);
const OUCH: Cue = Cue::sound("hurt").flash().freeze(3);

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
enum Act {
    #[default]
    Glare,
    Walk,
    Raise,
    Slam,
    Roar,
    Paw,
    Charge,
    Dazed,
    Flinch,
    Hop,
    Crouch,
    Leap,
    Sprung,
    Recover,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct King {
    act: Act,
    /// How many attacks he has chosen.
    turn: u32,
    steeled: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let mut sprite = thing.sprite();
    sprite.weight = WEIGHT;
    fight::spawn::<King>(thing, sprite, world)
}

impl Tactics for King {
    const KIND: &str = "mummy_king";
    const TITLE: &str = "The Mummy King";
    const BANES: [&str; 3] = [crusher::KIND.name, titan::KIND.name, spike::KIND.name];
    const CRY: &Cue = &ROAR;
    const WAITS_IN_VIEW: bool = true;
    const LEAVES_REMAINS: bool = true;

    fn begin(&mut self, me: SpriteId, _fight: Fight, world: &mut World) {
        self.start(Act::Recover, me, world);
    }

    fn fight(&mut self, me: SpriteId, fight: Fight, world: &mut World) -> bool {
        self.steeled.count_down();
        let moved = self.advance(me, fight, world);
        let banes = self.banes(me, world);
        if banes.is_empty() {
            self.next(moved, me, fight, world).inspect(|&act| self.start(act, me, world));
        }
        banes.iter().for_each(|&bane| wreck(bane, world));
        !banes.is_empty()
    }

    fn hear(&mut self, message: Message, me: SpriteId, world: &mut World) -> bool {
        match message {
            Message::Launched => self.start(Act::Sprung, me, world),
            Message::Hurt(Cause::Stomp) => self.flinch(me, world),
            Message::Hurt(Cause::Crushed) => {
                let crusher = nearest(crusher::KIND.name, TILE / 2, me, world);
                return crusher.inspect(|&it| wreck(it, world)).is_some();
            }
            _ => {}
        }
        false
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        let (rect, is_arrow) = (world[other].rect(), world[other].layer() == layers::ARROW);
        if is_arrow && world.slices(me).any(|it| it.0 == "hurt_face" && it.1.overlaps(rect)) {
            self.flinch(me, world);
        }
    }

    fn mark(&mut self, slice: &str, at: Vec2, me: SpriteId, fight: Fight, world: &mut World) {
        match (slice, self.act) {
            ("impact", Act::Slam) if fight.phase != Phase::First => {
                shot::wave(at, world[me].facing, me, world);
            }
            ("cry", Act::Roar) => STONES.into_iter().for_each(|it| shot::stone(it, me, world)),
            _ => {}
        }
    }

    fn drift(me: SpriteId, fight: Fight, world: &mut World) {
        let king = &mut world[me];
        let staggers = fight.stage == Stage::Reeling && !king.on_ground();
        king.vel.x = if staggers { STAGGER.copysign(king.offset_to(fight.home).x) } else { 0.0 };
        world.fall(me);
    }

    fn act(&self) -> (u8, bool) {
        (self.act as u8, matches!(self.act, Act::Dazed | Act::Flinch | Act::Sprung))
    }
}

impl King {
    fn advance(&self, me: SpriteId, fight: Fight, world: &mut World) -> Moved {
        let (toward, balks) = (to_hero(me, world).x, self.balks(me, world));
        let king = &mut world[me];
        if matches!(self.act, Act::Glare | Act::Walk) && toward.abs() > KIND.size.x as f32 / 2.0 {
            king.face(toward);
        }
        king.vel.x = match self.act {
            Act::Walk if !balks => WALK * king.facing.sign(),
            Act::Charge if !balks => CHARGE * king.facing.sign(),
            Act::Hop | Act::Leap => king.vel.x,
            // He must not come down on the same spring for ever.
            Act::Sprung if king.vel.y > 0.0 => STAGGER.copysign(king.offset_to(fight.home).x),
            _ => 0.0,
        };
        world.fall(me)
    }

    /// He never goes over an edge, and only a charge takes him under a crusher.
    fn balks(&self, me: SpriteId, world: &World) -> bool {
        let king = &world[me];
        let ahead = king.rect().beside(king.ahead(), WARINESS);
        let above = ahead.union(ahead.beside(king.to_screen(Dir::Up), 12 * TILE));
        let mut dangers =
            world.find_all(crusher::KIND.name).chain(world.find_all(titan::KIND.name));
        at_edge(me, world)
            || self.act == Act::Walk && dangers.any(|it| world[it].rect().overlaps(above))
    }

    /// What wounds him in this tick, but for a crusher, which tells him so.
    fn banes(&self, me: SpriteId, world: &World) -> Vec<SpriteId> {
        let rect = world[me].rect();
        match self.act {
            Act::Slam | Act::Flinch | Act::Dazed => {
                Vec::from_iter(nearest(titan::KIND.name, 0, me, world))
            }
            Act::Sprung if nearest(spike::KIND.name, 0, me, world).is_some() => {
                let is_near = |&id: &_| world[id].rect().overlaps(rect.grown(3 * TILE));
                world.find_all(spike::KIND.name).filter(is_near).collect()
            }
            _ => Vec::new(),
        }
    }

    fn next(&mut self, moved: Moved, me: SpriteId, fight: Fight, world: &mut World) -> Option<Act> {
        let (hero, ahead) = (to_hero(me, world), world[me].facing.sign());
        let done = |limit| is_done(me, limit, world);
        let is_near = hero.x.abs() < CROOK_REACH && hero.y > -OUT_OF_REACH;
        let is_alert =
            matches!(self.act, Act::Glare | Act::Walk | Act::Raise | Act::Roar | Act::Recover);
        let has_landed = moved.floor.is_some() && age(me, world).0 > 1 || done(Some(240));
        Some(match self.act {
            _ if is_alert && world[me].on_ground() && oncoming_titan(me, world).is_some() => {
                Act::Hop
            }
            Act::Glare | Act::Walk if is_near && done(Some(20)) => Act::Raise,
            Act::Glare if done(Some(24)) => self.choose(hero, fight.phase, world),
            Act::Walk if done(Some(if fight.phase == Phase::First { 50 } else { 200 })) => {
                self.choose(hero, fight.phase, world)
            }
            Act::Raise if done(None) => Act::Slam,
            Act::Paw if done(None) => Act::Charge,
            Act::Charge if moved.hit_wall() => Act::Dazed,
            Act::Charge if hero.x * ahead < -OVERRUN || at_edge(me, world) || done(Some(240)) => {
                Act::Recover
            }
            Act::Crouch if done(None) => Act::Leap,
            Act::Leap if has_landed && nearest(spring::KIND.name, 0, me, world).is_none() => {
                LAND.give(me, world);
                let foot = world[me].foot();
                [Facing::Left, Facing::Right]
                    .into_iter()
                    .for_each(|way| shot::wave(foot, way, me, world));
                Act::Recover
            }
            Act::Hop | Act::Leap | Act::Sprung if has_landed => Act::Recover,
            Act::Dazed if done(Some(120)) => Act::Recover,
            Act::Slam | Act::Flinch if done(None) => Act::Recover,
            Act::Roar | Act::Recover if done(None) && fight.phase == Phase::Third => Act::Glare,
            Act::Roar | Act::Recover if done(None) => Act::Walk,
            _ => return None,
        })
    }

    fn choose(&mut self, hero: Vec2, phase: Phase, world: &World) -> Act {
        self.turn += 1;
        let is_perched = hero.y <= -OUT_OF_REACH && world[world.state.hero].on_ground();
        match phase {
            Phase::First if !is_perched => Act::Paw,
            Phase::Third if !self.turn.is_multiple_of(3) => Act::Crouch,
            _ => Act::Roar,
        }
    }

    fn flinch(&mut self, me: SpriteId, world: &mut World) {
        if !self.steeled.is_running()
            && matches!(self.act, Act::Glare | Act::Walk | Act::Raise | Act::Roar)
        {
            self.steeled = STEELED;
            self.start(Act::Flinch, me, world);
        }
    }

    fn start(&mut self, act: Act, me: SpriteId, world: &mut World) {
        let (tag, cue) = match act {
            Act::Glare => ("idle", None),
            Act::Walk => ("walk", None),
            Act::Raise => ("raise", Some(&HEAVE)),
            Act::Slam => ("slam", None),
            Act::Roar => ("roar", None),
            Act::Paw => ("paw", Some(&SNORT)),
            Act::Charge => ("charge", None),
            Act::Dazed => ("dazed", Some(&BONK)),
            Act::Flinch => ("flinch", Some(&OUCH)),
            Act::Hop => ("hop", Some(&JUMP)),
            Act::Crouch => ("crouch", Some(&HEAVE)),
            Act::Leap => ("leap", Some(&JUMP)),
            Act::Sprung => ("sprung", None),
            Act::Recover => (
                "recover",
                matches!(self.act, Act::Charge | Act::Hop | Act::Sprung).then_some(&SKID),
            ),
        };
        self.act = act;
        cue.inspect(|cue| cue.give(me, world));
        world.animate_anew(me, tag);
        let toward = to_hero(me, world).x;
        match act {
            Act::Raise | Act::Paw | Act::Crouch => world[me].face(toward),
            Act::Hop => {
                let toward = oncoming_titan(me, world).unwrap_or_default();
                world.launch(me, HOP.y);
                world[me].vel.x = HOP.x.copysign(toward);
            }
            Act::Leap => {
                shot::floor_by_hero(0.0, me, world)
                    .inspect(|&it| shot::mark(it, FLIGHT as u32, me, world));
                world.launch(me, LEAP.y);
                world[me].vel.x = (toward / FLIGHT).clamp(-LEAP.x, LEAP.x);
                world[me].face(toward);
            }
            _ => {}
        }
    }
}

/// How far along his floor a titan is that is about to run into him.
fn oncoming_titan(me: SpriteId, world: &World) -> Option<f32> {
    let titan = &world[nearest(titan::KIND.name, WARINESS, me, world)?];
    let along = world[me].offset_to(titan.rect()).x;
    (along * world[me].down().to_local(titan.screen_vel()).x < 0.0).then_some(along)
}
