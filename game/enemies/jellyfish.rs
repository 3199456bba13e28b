//! The jellyfish pulses up and sinks back, inside its water.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{is_submerged, swim, water_room};
use crate::rules::{Cue, EnemyType, Hbf, Kind, Property, Stomp, TILE, Thing, Timing, World};

/// The jellyfish's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 14),
    shadow: false,
    aquatic: true,
    stomp: Stomp::Stings,
    properties: &[HEIGHT.spec, DELAY.spec],
    ..Kind::new("jellyfish", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Pulses up and sinks back, inside water. It stings a stomp, so shoot it.";
const HEIGHT: Property<f32> =
    Property::number("height", 3.0, [1.0, 100.0], "How far it rises and sinks, in tiles.");
const DELAY: Property<Ticks> = Property::seconds(
    "delay",
    0.0,
    [0.0, 60.0],
    "Seconds before it starts, to make a wave in a row.",
);

static PULSE: Timing = Timing::length("jellyfish", "pulse");
/// When in a pulse it begins to thrust.
static SQUEEZE: Timing = Timing::frame("jellyfish", "pulse", 2);
/// The ticks of a thrust, and from one pulse until another may begin.
const THRUST: u32 = 6;
const BEAT: u32 = 46;
/// In pixels a tick, gained in each tick of a thrust.
const PUSH: f32 = 0.34;
/// In pixels a tick, and the share of the way to that speed that the water takes it in a tick.
const SINK_SPEED: f32 = 0.45;
const DRAG: f32 = 0.045;
/// It slows over the last pixels before the surface or the bed.
const CUSHION: i32 = 10;
const STINGING: Ticks = Ticks(30);

const STING: Cue = Cue::sound("jelly_sting");

#[derive(Clone, Default, Serialize)]
struct Jellyfish {
    /// The top of its rise and where it is now, in pixels over the bottom.
    height: f32,
    level: f32,
    rises: bool,
    /// Ticks since its last pulse began.
    beat: u32,
    delay: Ticks,
    stinging: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (height, delay) = (thing.get(HEIGHT) * TILE as f32, thing.get(DELAY));
    let jellyfish = Jellyfish { height, delay, beat: BEAT, ..Jellyfish::default() };
    world.spawn(thing.sprite().playing("sink"), jellyfish)
}

impl Behaviour<Hbf> for Jellyfish {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.stinging.count_down();
        self.delay.count_down();
        self.beat = (self.beat + 1).min(BEAT);
        if !is_submerged(me, world) {
            world[me].vel.x *= 1.0 - DRAG;
            world.fall(me);
            self.level = self.height;
        } else if !self.delay.is_running() {
            self.drift(me, world);
        }
        let pose = if self.beat < PULSE.get().0 { "pulse" } else { "sink" };
        world[me].play(if self.stinging.is_running() { "sting" } else { pose });
    }

    fn touch_begin(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if other == world.state.hero {
            STING.give(me, world);
            self.stinging = STINGING;
        }
    }
}

impl Jellyfish {
    fn drift(&mut self, me: SpriteId, world: &mut World) {
        let [over, under] = [Dir::Up, Dir::Down].map(|side| water_room(me, side, CUSHION, world));
        if self.level <= 0.0 || under == 0 {
            (self.rises, self.level) = (true, self.level.min(0.0));
        } else if self.level >= self.height || over <= CUSHION / 2 {
            (self.rises, self.level) = (false, self.level.max(self.height * f32::from(self.rises)));
        }
        if self.rises && self.beat == BEAT {
            self.beat = 0;
        }
        let mut vel = world[me].vel.lerp(vec2(0.0, SINK_SPEED), DRAG);
        let squeeze = SQUEEZE.get().0;
        vel.y -= PUSH * f32::from((squeeze..squeeze + THRUST).contains(&self.beat));
        if over < CUSHION {
            vel.y = vel.y.max(-2.0 * over as f32 / CUSHION as f32);
        }
        swim(me, vel, world);
        self.level -= world[me].vel.y;
    }
}
