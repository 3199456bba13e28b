//! The Iron Mole is fed lit bombs, jammed on a crate under a laser, and lured up into molten metal.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::fight::{self, Fight, Phase, Tactics, age, is_done, take_room};
use super::part::{Part, wear};
use super::{shifted, shot, to_hero};
use crate::elements::{bomb, flood};
use crate::enemies::ai::at_edge;
use crate::enemies::eye;
use crate::rules::{Cause, Cue, Debris, EnemyType, Kind, Message, TILE, World, layers};

/// The Iron Mole's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(44, 34),
    jump: 2.0,
    light: |_, _| Some(Light::new(Colour::hex(0xffe873), 72)),
    phase: fight::phase::<Mole>,
    properties: fight::PROPERTIES,
    ..Kind::new(Mole::KIND, HELP, |thing, world| fight::spawn::<Mole>(thing, thing.sprite(), world))
        .enemy(EnemyType::Boss)
};

const HELP: &str = "A boss. It charges and lobs slag, and in phase 3 burrows and comes up under the hero. A blast wounds it, or a lit bomb that it gulps, or a hot flood. A crate jams its drill and opens its hatch, and then a laser does too.";

/// In pixels a tick.
const CHARGE: f32 = 3.3;
const TUNNEL: f32 = 2.2;
/// How far before it the jaws and the drill reach, in pixels.
const JAWS: i32 = 6;
const DRILL_REACH: i32 = 12;
/// Under ground it follows a floor that is up to this many pixels over its own, or twice that under.
const STEP: i32 = 2 * TILE;
/// How long molten metal takes to wound it.
const SCALDING: Ticks = Ticks(24);
/// Where the slag of a volley falls, in pixels along from the hero.
const VOLLEY: [f32; 3] = [0.0, 48.0, -48.0];

const NOSE: IVec2 = ivec2(25, -23);
const BACK: IVec2 = ivec2(-3, -36);
const HATCH: Part = Part::new("hatch", BACK);
const OPEN_HATCH: Part = Part { deck: Some(28), ..Part::new("hatch_open", BACK) };

const WHISTLE: Cue = Cue::sound("mole_whistle").shake(2.0);
const REV: Cue = Cue::sound("mole_rev").shake(1.0);
const DRILL: Cue = Cue::sound("mole_drill").shake(2.0);
const DIG: Cue = Cue::sound("mole_drill").ground_effect("land").debris(Debris::Chips).shake(2.0);
const RUMBLE: Cue = Cue::sound("mole_rumble").ground_effect("land").debris(Debris::Dust).shake(2.0);
const CRASH: Cue = Cue::sound("boss_slam").debris(Debris::Sparks).shake(5.0).freeze(3);
const JAM: Cue = Cue::sound("mole_jam").debris(Debris::Chips).shake(4.0).freeze(4);
const SPLINTER: Cue = Cue::sound("crate_land").effect("puff").debris(Debris::Chips);
const GULP: Cue = Cue::sound("mole_gulp").stretch(0.15);
const BOOM: Cue = Cue::sound("explode").effect("explosion").debris(Debris::Scrap).stretch(-0.3);
const LOAD: Cue = Cue::sound("mole_load");
const FIRE: Cue = Cue::sound("mole_lob").debris(Debris::Embers).shake(1.0);

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
enum Act {
    #[default]
    Idle,
    Rev,
    Charge,
    Stall,
    Jammed,
    Gulp,
    Load,
    Lob,
    Dive,
    Tunnel,
    Rumble,
    Erupt,
    Cool,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Mole {
    act: Act,
    /// Whether its last attack was a charge, which a volley follows.
    has_charged: bool,
    /// How many shots it has lobbed.
    shots: u32,
    /// For how long it has stood in molten metal since it last dived.
    heat: Ticks,
    /// Whether it is coming up, or has come up, where a flood can reach it.
    is_in_basin: bool,
}

impl Tactics for Mole {
    const KIND: &str = "iron_mole";
    const TITLE: &str = "The Iron Mole";
    const BANES: [&str; 3] = [bomb::KIND.name, eye::KIND.name, flood::KIND.name];
    const CRY: &Cue = &WHISTLE;
    const WAITS_IN_VIEW: bool = false;
    const LEAVES_REMAINS: bool = true;

    fn begin(&mut self, me: SpriteId, fight: Fight, world: &mut World) {
        self.start(if fight.phase == Phase::Third { Act::Dive } else { Act::Stall }, me, world);
    }

    fn fight(&mut self, me: SpriteId, fight: Fight, world: &mut World) -> bool {
        let done = |limit| is_done(me, limit, world);
        let (is_over, hero) = (done(None), to_hero(me, world));
        let next = match self.act {
            Act::Idle if done(Some(24)) => {
                Some(if self.has_charged { Act::Load } else { Act::Rev })
            }
            Act::Jammed if done(Some(300)) => Some(Act::Stall),
            Act::Cool if done(Some(110)) => Some(Act::Load),
            Act::Tunnel if hero.x.abs() < TUNNEL && done(Some(45)) || done(Some(150)) => {
                Some(Act::Rumble)
            }
            Act::Charge if done(Some(240)) => Some(Act::Stall),
            Act::Charge => charge(me, world),
            _ if !is_over => None,
            Act::Gulp => {
                BOOM.give(me, world);
                return true;
            }
            Act::Rev => Some(Act::Charge),
            Act::Load => Some(Act::Lob),
            Act::Lob if fight.phase == Phase::Third => Some(Act::Dive),
            Act::Dive => Some(Act::Tunnel),
            Act::Rumble => Some(if take_room(me, world) { Act::Erupt } else { Act::Tunnel }),
            Act::Erupt => Some(Act::Cool),
            _ => Some(Act::Idle),
        };
        if next == Some(Act::Rumble) {
            come_up_level(me, fight, world);
            self.is_in_basin = world
                .find_all(flood::KIND.name)
                .any(|it| world[it].rect().overlaps(world[me].rect()));
        }
        next.inspect(|&act| self.start(act, me, world));
        match self.act {
            Act::Tunnel => {
                let next = surface(hero.x.clamp(-TUNNEL, TUNNEL), me, fight, world);
                next.inspect(|&next| world.place(me, next));
            }
            Act::Charge | Act::Dive | Act::Rumble => {}
            _ => _ = world.walk(me, 0.0),
        }
        false
    }

    fn hear(&mut self, message: Message, _me: SpriteId, _world: &mut World) -> bool {
        match message {
            Message::Hurt(Cause::Blast) => true,
            Message::Hurt(Cause::Burned) => {
                self.heat.count_up();
                self.heat >= SCALDING && self.act != Act::Erupt
            }
            Message::Hurt(Cause::Laser) => self.act == Act::Jammed,
            _ => false,
        }
    }

    fn mark(&mut self, slice: &str, at: Vec2, me: SpriteId, _fight: Fight, world: &mut World) {
        if slice == "muzzle" {
            FIRE.give_at(at, me, world);
            shot::slag(at, VOLLEY[self.shots as usize % VOLLEY.len()], me, world);
            self.shots += 1;
        }
    }

    fn drift(me: SpriteId, _fight: Fight, world: &mut World) {
        world.walk(me, 0.0);
    }

    fn act(&self) -> (u8, bool) {
        (self.act as u8, self.is_in_basin || matches!(self.act, Act::Jammed | Act::Gulp))
    }
}

impl Mole {
    fn start(&mut self, act: Act, me: SpriteId, world: &mut World) {
        let (tag, drill, cue) = match act {
            Act::Idle => ("idle", Some("drill"), None),
            Act::Rev => ("rev", Some("drill_rev"), Some(&REV)),
            Act::Charge => ("charge", Some("drill_charge"), Some(&DRILL)),
            Act::Stall => ("stall", Some("drill"), None),
            Act::Jammed => ("jammed", Some("drill_jammed"), Some(&JAM)),
            Act::Gulp => ("gulp", Some("drill"), None),
            Act::Load => ("load", Some("drill"), Some(&LOAD)),
            Act::Lob => ("lob", Some("drill"), None),
            Act::Dive => ("dive", None, Some(&DIG)),
            Act::Tunnel => ("tunnel", None, None),
            Act::Rumble => ("rumble", None, Some(&RUMBLE)),
            Act::Erupt => ("erupt", None, Some(&DIG)),
            Act::Cool => ("cool", Some("drill"), None),
        };
        self.act = act;
        cue.inspect(|cue| cue.give(me, world));
        world.animate_anew(me, tag);
        let hatch = if act == Act::Jammed { OPEN_HATCH } else { HATCH };
        wear(
            &Vec::from_iter(drill.into_iter().flat_map(|it| [Part::new(it, NOSE), hatch])),
            me,
            world,
        );
        let toward = to_hero(me, world).x;
        match act {
            Act::Idle | Act::Rev => world[me].face(toward),
            Act::Charge | Act::Lob => self.has_charged = act == Act::Charge,
            Act::Dive => {
                (self.heat, self.is_in_basin) = (Ticks::ZERO, false);
                world.set_layer(me, layers::APART);
            }
            _ => {}
        }
    }
}

/// Charges for a tick, and returns what it comes to.
fn charge(me: SpriteId, world: &mut World) -> Option<Act> {
    let (rect, ahead) = (world[me].rect(), world[me].ahead());
    if let Some(block) = world.first_at(rect.beside(ahead, DRILL_REACH), layers::CRATE) {
        SPLINTER.give(block, world);
        world.kill(block);
        return Some(Act::Jammed);
    }
    if let Some(morsel) = world.first_at(rect.union(rect.beside(ahead, JAWS)), layers::BOMB) {
        let is_lit = bomb::fuse_left(world, morsel).is_some();
        GULP.give(me, world);
        world.kill(morsel);
        if is_lit {
            return Some(Act::Gulp);
        }
    }
    if age(me, world).0 % 40 == 39 {
        DRILL.give(me, world);
    }
    let stops = at_edge(me, world) || world.walk(me, CHARGE).hit_wall();
    stops.then(|| CRASH.give(me, world)).map(|()| Act::Stall)
}

/// Where it would stand if it came up so many pixels further along, if there is room.
fn surface(along: f32, me: SpriteId, fight: Fight, world: &World) -> Option<Rect> {
    let mole = &world[me];
    let above = shifted(mole.rect(), vec2(along, mole.offset_to(fight.home).y - STEP as f32), mole);
    let floor = (!world.is_solid(above))
        .then(|| world.probe_from(me, above, mole.down(), 3 * STEP + 1))??;
    Some(above.moved(mole.down().vec() * floor.distance))
}

/// Moves aside to the hero's own floor, so as to come up in the basin that he is in and not on its rim.
fn come_up_level(me: SpriteId, fight: Fight, world: &mut World) {
    let shifts = (0..=KIND.size.x / 2).flat_map(|far| [far as f32, -far as f32]);
    let Some(floor) = shot::floor_by_hero(0.0, me, world) else { return };
    let down = world[me].down();
    let places = shifts.filter_map(|along| surface(along, me, fight, world));
    let level = places.min_by_key(|place| (place.front(down) - floor.front(down)).abs());
    level.inspect(|&place| world.place(me, place));
}
