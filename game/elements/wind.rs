//! The wind pushes what is light, steadily or in gusts, and lifts it where it blows against gravity.

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::hash;
use bb_engine::prelude::*;
use serde::Serialize;

use super::bubble;
use super::current::whole_pixels;
use crate::hero;
use crate::rules::tiling::pointing;
use crate::rules::wiring::NEEDS;
use crate::rules::{
    BEHIND_GROUND, Cue, Hbf, Kind, Message, Property, TILE, Thing, Windage, World, kind_of, layers,
    per_tick,
};

/// The wind's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::ZONE,
    depth: 3,
    hums: true,
    phase: |world, me| world.behaviour::<Wind>(me).map_or(0, |wind| wind.phase as u8),
    properties: &[DIRECTION.spec, SPEED.spec, GUST.spec, LULL.spec, DELAY.spec, NEEDS.spec],
    paint: Some(paint),
    ..Kind::new("wind", HELP, spawn).filling()
};

const HELP: &str = "A zone of any size. It blows the hero, bubbles that rise, arrows, bombs, puffers, moths, and walkers that are in the air. Against gravity it is an updraft, and under water a current. On a ladder he holds fast.";
const DIRECTION: Property<Dir> =
    Property::choice("direction", "right", "The way it blows, on the screen.");
const SPEED: Property<f32> = Property::number(
    "speed",
    4.0,
    [0.5, 20.0],
    "In tiles a second. From 9 the hero cannot run against it.",
);
const GUST: Property<Ticks> = Property::seconds(
    "gust",
    0.0,
    [0.0, 60.0],
    "Seconds that each gust lasts. With 0 it is steady.",
);
const LULL: Property<Ticks> = Property::seconds(
    "lull",
    2.0,
    [0.6, 60.0],
    "Seconds of calm before each gust, with its warning.",
);
const DELAY: Property<Ticks> =
    Property::seconds("delay", 0.0, [0.0, 60.0], "Seconds by which its gusts come later.");

/// The air stirs for this long before it blows.
const WARNING: Ticks = Ticks(36);
/// The upward speed that an updraft gives in a tick. It is over twice what gravity takes.
const LIFT: f32 = 0.8;
/// The ticks from one rush of air to the next.
const RUSHING: u32 = 70;
/// The pixels from one wisp to the next, and over which each fades at an end of the zone.
const WISP_GAP: i32 = 56;
const WISP_FADE: f32 = 12.0;

/// The wash of colour that shows how far it reaches. It is laid on several times, each some pixels
/// further in, so that its edge is soft.
const HAZE: Colour = Colour::hex(0x2f76c4);
const HAZE_INSETS: [i32; 4] = [0, 2, 4, 7];

const STIR: Cue = Cue::sound("wind_rise");
const RUSH: Cue = Cue::sound("wind");

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Phase {
    Calm,
    Stirring,
    Blowing,
}

#[derive(Clone, Serialize)]
struct Wind {
    dir: Dir,
    /// In pixels a tick.
    speed: f32,
    gust: u32,
    lull: u32,
    /// Ticks into its round, which is `lull` and then `gust`.
    at: u32,
    /// What is left of the warning that it owes for having been switched off.
    waking: Ticks,
    phase: Phase,
    /// The pixels that its wisps have gone.
    #[serde(skip)]
    drift: f32,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (gust, lull, works) = (thing.get(GUST).0, thing.get(LULL).0, thing.is_met_at_first());
    let wind = Wind {
        dir: thing.get(DIRECTION),
        speed: per_tick(thing.get(SPEED)),
        gust,
        lull,
        at: gust + lull - thing.get(DELAY).0 % (gust + lull),
        waking: Ticks::ZERO,
        phase: if works && gust == 0 { Phase::Blowing } else { Phase::Calm },
        drift: 0.0,
    };
    world.spawn(thing.sprite(), wind)
}

impl Behaviour<Hbf> for Wind {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let (before, area) = (self.phase, world[me].rect());
        self.advance(world.state.signals.is_met(me));
        let cue = match self.phase {
            Phase::Stirring if before == Phase::Calm => Some(&STIR),
            Phase::Blowing if before != Phase::Blowing => Some(&RUSH),
            Phase::Blowing if self.gust == 0 && world.tick().0.is_multiple_of(RUSHING) => {
                Some(&RUSH)
            }
            _ => None,
        };
        if let Some(cue) = cue {
            cue.give_at(hero::nearest_in(area, world), me, world);
        }
        if self.phase == Phase::Blowing {
            world.each_at(area, layers::BODIES | layers::BUBBLE | layers::ARROW, |world, id| {
                if area.contains(world[id].rect().centre()) && is_blown(id, world) {
                    self.blow(id, world);
                }
            });
        }
    }
}

impl Wind {
    /// Its round runs on while it is off, so that winds in a row stay in step.
    fn advance(&mut self, works: bool) {
        self.at = (self.at + 1) % (self.lull + self.gust);
        self.waking.count_down();
        if !works {
            self.waking = Ticks(WARNING.0 + 1);
        }
        let until_gust = if self.gust == 0 { 0 } else { self.lull.saturating_sub(self.at) };
        self.phase = match until_gust.max(self.waking.0) {
            0 => Phase::Blowing,
            wait if wait <= WARNING.0 => Phase::Stirring,
            _ => Phase::Calm,
        };
        self.drift += [0.1, 0.6, 1.0 + 1.2 * self.speed][self.phase as usize];
    }

    fn blow(&self, id: SpriteId, world: &mut World) {
        let (body, floats) = (&world[id], kind_of(world, id).windage == Windage::Floating);
        let pixels = whole_pixels(self.dir.vec().as_vec2() * self.speed, world.tick());
        if floats {
            world.move_by(id, pixels.as_ivec2());
            world.send(id, Message::Blown);
        } else if body.gravity().dir() == Some(self.dir.opposite()) && !world.in_water(id) {
            // Its next move begins with a tick of gravity.
            let top_speed = self.speed + body.weight.pull;
            if body.vel.y > -top_speed {
                let speed = (LIFT - body.vel.y).min(top_speed);
                if body.on_ground() {
                    world.launch(id, speed);
                }
                world[id].vel.y = -speed;
                if id == world.state.hero {
                    world.send(id, Message::Launched);
                }
            }
        } else if body.on_ground() && body.down().is_horizontal() != self.dir.is_horizontal() {
            // It goes as if it walked, and so keeps to slopes.
            let (own, along) = (body.vel, body.down().to_local(pixels));
            world[id].vel = along;
            world.travel(id);
            world[id].vel = own;
        } else {
            world.move_by(id, pixels.as_ivec2());
        }
    }
}

/// A rider goes with a carrier that is blown, and is not blown off it.
fn is_blown(id: SpriteId, world: &World) -> bool {
    let (body, windage) = (&world[id], |id| kind_of(world, id).windage);
    match windage(id) {
        Windage::Unmoved => false,
        Windage::Airborne => !body.on_ground(),
        Windage::Light => {
            !body.climbing && body.carrier().is_none_or(|it| windage(it) == Windage::Unmoved)
        }
        Windage::Floating => bubble::lift(world, id).is_none(),
    }
}

/// Wisps run along lanes that are a tile wide.
fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let (area, view) = (world[me].rect(), list.view());
    let Some(wind) = world.behaviour::<Wind>(me).filter(|_| area.overlaps(view)) else { return };
    let (tag, opacity, haze) =
        [("calm", 0.6, 0.04), ("stir", 1.0, 0.06), ("blow", 1.0, 0.08)][wind.phase as usize];
    for inset in HAZE_INSETS {
        list.world(BEHIND_GROUND).rect(area.grown(-inset), HAZE.faded(haze));
    }
    let across = wind.dir.turned(1);
    let span = |dir: Dir| area.size().dot(dir.vec().abs());
    let (run, first) = (span(wind.dir) - TILE, area.edge(wind.dir.opposite(), TILE));
    let (first, count) = (first.edge(across.opposite(), TILE), (run / WISP_GAP).max(1));
    for lane in 0..(span(across) / TILE).max(1) {
        let start = first.moved(across.vec() * lane * TILE);
        if !start.union(start.moved(wind.dir.vec() * run)).overlaps(view) {
            continue;
        }
        let luck = |wisp: i32| (hash::of(&(start.min(), wisp)).0 % 1024) as i32;
        for wisp in 0..count {
            let along = wind.drift as i32 + luck(-1) + luck(wisp) % 32 + wisp * run / count;
            let (along, shown) = match along.checked_rem(run.max(0)) {
                Some(along) => (along, (along.min(run - along) as f32 / WISP_FADE).min(1.0)),
                None => (0, 1.0),
            };
            let cell = start.moved(wind.dir.vec() * along);
            if cell.overlaps(view) && !world.is_solid(cell.grown(-TILE / 4)) {
                let age = Ticks(world.tick().0 + if run > 0 { luck(wisp) as u32 } else { 0 });
                let pose = pointing(list.sheets.picture(KIND.name, tag, age), cell, wind.dir);
                list.world(Depth(KIND.depth)).sprite(pose.faded(opacity * shown));
            }
        }
    }
}
