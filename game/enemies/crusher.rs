//! The crusher shudders, drops on whatever is beneath it, and carries riders back up.
//!
//! It is a solid that moves, so it is the engine that presses what it meets against the floor.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::Beat;
use crate::elements::crumble;
use crate::rules::harm::hurt;
use crate::rules::wiring::NEEDS;
use crate::rules::{
    Cause, Cue, Debris, EnemyType, Hbf, Kind, Property, TILE, Thing, World, layers, per_tick,
};

/// The crusher's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(2 * TILE, 2 * TILE),
    layer: layers::SOLID,
    depth: 43,
    hums: true,
    light: |_, _| Some(Light::new(Colour::hex(0xffb0c0), 44)),
    endangers: |world, rect| shafts(world).any(|shaft| shaft.overlaps(rect)),
    phase: |world, me| world.behaviour::<Crusher>(me).map_or(0, |crusher| crusher.phase as u8),
    properties: &[
        WARNING.spec,
        MARGIN.spec,
        REST.spec,
        SPEED.spec,
        EVERY.spec,
        Beat::DELAY.spec,
        NEEDS.spec,
    ],
    ..Kind::new("crusher", HELP, spawn).enemy(EnemyType::Indestructible)
};

const HELP: &str = "A solid block that shudders and drops when the hero or an enemy is beneath it, and carries riders back up. It kills only what it presses against something. It breaks crumbling blocks and weighs on plates, and a crate props it. Its `gravity` makes it a piston.";
const WARNING: Property<Ticks> =
    Property::seconds("warning", 0.4, [0.2, 5.0], "Seconds that it shudders before it drops.");
const MARGIN: Property<f32> = Property::number(
    "margin",
    0.5,
    [0.0, 8.0],
    "The tiles to each side of its way in which it notices a body.",
);
const REST: Property<Ticks> =
    Property::seconds("rest", 1.0, [0.1, 60.0], "Seconds that it lies where it lands.");
const SPEED: Property<f32> =
    Property::number("speed", 3.0, [0.5, 12.0], "How fast it goes back, in tiles a second.");
const EVERY: Property<Ticks> = Property::seconds(
    "every",
    0.0,
    [0.0, 60.0],
    "Seconds from one drop to the next, whoever is beneath. With 0 it waits for a body.",
);

/// The speed that it gains in each tick of a drop, and the most that it reaches, in pixels a tick.
const PULL: f32 = 0.5;
const TOP_SPEED: f32 = 7.0;
/// How far it looks for a body, in pixels.
const SIGHT: i32 = 32 * TILE;
/// From coming home to being ready.
const SETTLING: Ticks = Ticks(18);
/// It shakes the view if the hero is within this many pixels.
const TREMOR: i32 = 10 * TILE;

const SHUDDER: Cue = Cue::sound("crusher_warn").debris(Debris::Dust);
const THUD: Cue =
    Cue::sound("crusher_slam").ground_effect("land").debris(Debris::Chips).stretch(-0.1);
const SLAM: Cue = THUD.shake(3.0);

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Phase {
    Ready,
    Shuddering,
    Dropping,
    Resting,
    Rising,
    Settling,
}

#[derive(Clone, Serialize)]
struct Crusher {
    warning: Ticks,
    rest: Ticks,
    /// In pixels, and pixels a tick.
    margin: i32,
    speed: f32,
    beat: Option<Beat>,
    home: Rect,
    phase: Phase,
    left: Ticks,
    /// Of its drop, in pixels a tick.
    falling: f32,
    /// What held it back in the last tick. If that is still there, it has landed on it.
    pinched: Option<SpriteId>,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (mut sprite, every, warning) = (thing.sprite(), thing.get(EVERY), thing.get(WARNING));
    sprite.follows_slopes = false;
    let crusher = Crusher {
        warning,
        rest: thing.get(REST),
        margin: (thing.get(MARGIN) * TILE as f32) as i32,
        speed: per_tick(thing.get(SPEED)),
        beat: every.is_running().then(|| Beat::new(thing, every, warning)),
        home: sprite.rect(),
        phase: Phase::Ready,
        left: Ticks::ZERO,
        falling: 0.0,
        pinched: None,
    };
    world.spawn(sprite, crusher)
}

/// For each crusher, the box from its home to the ground beneath.
pub(crate) fn shafts(world: &World) -> impl Iterator<Item = Rect> {
    world.find_all(KIND.name).filter_map(|id| {
        let (home, down) = (world.behaviour::<Crusher>(id)?.home, world[id].down());
        let drop = world.probe_from(id, home, down, SIGHT).map_or(SIGHT, |floor| floor.distance);
        Some(home.union(home.moved(down.vec() * drop)))
    })
}

/// How many pixels, up to `reach`, it can go before it meets ground, a block or a platform.
fn room(me: SpriteId, dir: Dir, reach: i32, world: &World) -> i32 {
    let rect = world[me].rect();
    let reach = world.probe(me, dir, reach).map_or(reach, |hit| hit.distance);
    let ahead = world.sprites_at(rect.beside(dir, reach), layers::SOLID | layers::PLATFORM);
    let solids = ahead.map(|id| &world[id]).filter(|it| it.surface != Surface::Open);
    solids.map(|it| rect.gap_to(it.rect(), dir)).filter(|&gap| gap >= 0).fold(reach, i32::min)
}

/// Breaks the crumbling blocks in the next pixels of its way, and returns whether there were any.
fn smash(me: SpriteId, dir: Dir, pixels: i32, world: &mut World) -> bool {
    let mut smashed = false;
    world.each_at(world[me].rect().beside(dir, pixels), layers::SOLID, |world, id| {
        if world[id].kind() == crumble::KIND.name && world[id].surface == Surface::Solid {
            hurt(world, id, Cause::Crushed);
            smashed = true;
        }
    });
    smashed
}

impl Behaviour<Hbf> for Crusher {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let (before, is_over) = (self.phase, self.left.count_down());
        let (phase, left) = match before {
            Phase::Ready if self.is_set_off(me, world) => {
                SHUDDER.give(me, world);
                world[me].vel = Vec2::ZERO;
                (Phase::Shuddering, self.warning)
            }
            Phase::Shuddering if is_over => (Phase::Dropping, Ticks::ZERO),
            Phase::Dropping if !self.plunge(me, world) => {
                let is_felt = world.first_at(world[me].rect().grown(TREMOR), layers::HERO);
                if is_felt.is_some() { &SLAM } else { &THUD }.give(me, world);
                (world[me].vel, self.falling, self.pinched) = (Vec2::ZERO, 0.0, None);
                (Phase::Resting, self.rest)
            }
            Phase::Resting if is_over => (Phase::Rising, Ticks::ZERO),
            Phase::Rising if !self.rise(me, world) => (Phase::Settling, SETTLING),
            Phase::Settling if is_over => (Phase::Ready, Ticks::ZERO),
            // One that was held back goes on home once the way is clear.
            Phase::Ready if self.rise(me, world) => (Phase::Rising, Ticks::ZERO),
            phase => (phase, self.left),
        };
        (self.phase, self.left) = (phase, left);
        let works = world.state.signals.is_met(me);
        world[me].play(match phase {
            Phase::Ready | Phase::Settling if works => "idle",
            Phase::Ready | Phase::Settling => "asleep",
            Phase::Shuddering => "warn",
            Phase::Dropping => "drop",
            Phase::Resting => "rest",
            Phase::Rising => "rise",
        });
    }
}

impl Crusher {
    fn is_set_off(&self, me: SpriteId, world: &World) -> bool {
        let (rect, down) = (world[me].rect(), world[me].down());
        let aside = world[me].ahead().vec() * self.margin;
        let watched = rect.moved(aside).union(rect.moved(-aside));
        let sees = |depth| {
            let mut prey =
                world.sprites_at(watched.beside(down, depth), layers::HERO | layers::ENEMY);
            depth > 0 && prey.next().is_some()
        };
        world.state.signals.is_met(me)
            && match self.beat {
                Some(beat) => beat.is_due(world.tick()),
                None => sees(SIGHT) && sees(room(me, down, SIGHT, world)),
            }
    }

    /// Drops for a tick, and returns whether it has further to go.
    fn plunge(&mut self, me: SpriteId, world: &mut World) -> bool {
        self.falling = (self.falling + PULL).min(TOP_SPEED);
        let (down, wanted) = (world[me].down(), self.falling.ceil() as i32);
        let to_edge = world.tiles.bounds().front(down) - world[me].rect().front(down);
        let pixels = room(me, down, wanted, world).min(to_edge.max(0));
        world[me].vel = vec2(0.0, pixels as f32);
        let pinched = world.travel(me).pinched;
        let before = std::mem::replace(&mut self.pinched, pinched);
        match pinched {
            Some(_) => pinched != before,
            None => pixels == wanted || smash(me, down, 1, world),
        }
    }

    /// Goes back for a tick, and returns false if it is home or held back. It never presses a rider
    /// against a ceiling.
    fn rise(&mut self, me: SpriteId, world: &mut World) -> bool {
        let (rect, up) = (world[me].rect(), world[me].down().opposite());
        let reach = (self.home.front(up) - rect.front(up)).min(self.speed.ceil() as i32);
        if reach <= 0 {
            world[me].vel = Vec2::ZERO;
            return false;
        }
        let smashed = smash(me, up, reach, world);
        let riders = world.sprites_at(rect.beside(up, reach), layers::BODIES);
        let headroom = riders.filter_map(|id| {
            Some(rect.gap_to(world[id].rect(), up).max(0) + world.probe(id, up, reach)?.distance)
        });
        let free = headroom.fold(room(me, up, reach, world), i32::min);
        world[me].vel = vec2(0.0, -self.speed.min(free as f32));
        let is_held = world.travel(me).pinched.is_some();
        smashed || free > 0 && !is_held
    }
}
