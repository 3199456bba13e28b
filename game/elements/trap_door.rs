//! The trap door opens and shuts. Along a row the openings run as a wave, which can be followed.

use bb_engine::prelude::*;
use serde::Serialize;

use super::shutter::{set_solid, spawn_row};
use crate::rules::wiring::NEEDS;
use crate::rules::{Cue, Hbf, Kind, Placing, Property, TILE, Thing, Timing, World, layers};

/// The trap door's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(TILE, 6),
    placing: Placing::Bridges,
    layer: layers::SOLID,
    depth: 28,
    hums: true,
    shadow: false,
    phase: |world, me| world.behaviour::<TrapDoor>(me).map_or(0, |door| door.warns().into()),
    properties: &[SHUT.spec, OPEN.spec, DELAY.spec, WAVE.spec, NEEDS.spec],
    ..Kind::new("trap_door", HELP, |thing, world| spawn_row(thing, spawn_one, world))
};

const HELP: &str = "A piece of floor that rattles, opens and shuts, level with the top of its cell. Stretch it in Tiled for a row.";
const SHUT: Property<Ticks> =
    Property::seconds("shut", 2.5, [0.75, 60.0], "Seconds that it stays shut, with its warning.");
const OPEN: Property<Ticks> =
    Property::seconds("open", 0.8, [0.25, 60.0], "Seconds that it stays open.");
const DELAY: Property<Ticks> =
    Property::seconds("delay", 0.0, [0.0, 60.0], "Seconds by which its turns come later.");
const WAVE: Property<f32> = Property::number(
    "wave",
    0.22,
    [-5.0, 5.0],
    "Seconds of further delay for each tile that it lies to the right or down. With 0 only `delay` counts.",
);

/// It rattles for this long before it opens.
const WARNING: Ticks = Ticks(30);
/// None opens sooner after the level starts.
const FIRST: u32 = 60;
static OPENING: Timing = Timing::length("trap_door", "opening");
static CLOSING: Timing = Timing::length("trap_door", "closing");

const DROP: Cue = Cue::sound("trap_open");
const SLAM: Cue = Cue::sound("trap_shut");

#[derive(Clone, Serialize)]
struct TrapDoor {
    /// Whether it is its time to be open, and for how much longer that is so.
    is_open: bool,
    left: Ticks,
    open: Ticks,
    shut: Ticks,
    /// For how much longer it is shown opening or closing.
    swinging: Ticks,
}

impl TrapDoor {
    fn warns(&self) -> bool {
        self.left <= WARNING
    }
}

fn spawn_one(thing: &Thing, world: &mut World) -> SpriteId {
    let (open, shut) = (thing.get(OPEN), thing.get(SHUT));
    let Cell { col, row } = world.tiles.cell_at(thing.area.centre());
    let step = Ticks::seconds(thing.get(WAVE).abs()).0 as i64 * thing.get(WAVE).signum() as i64;
    let delay = i64::from(thing.get(DELAY).0) + step * i64::from(col + row);
    let left = Ticks(FIRST + delay.rem_euclid((open.0 + shut.0).into()) as u32);
    let door = TrapDoor { is_open: false, left, open, shut, swinging: Ticks::ZERO };
    let id = world.spawn(thing.sprite().playing("shut"), door);
    world.state.signals.connect(thing, id);
    id
}

impl Behaviour<Hbf> for TrapDoor {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.swinging.count_down();
        if !world.state.signals.is_met(me) {
            // It waits shut, and will not open again without a warning.
            let left = if self.is_open { self.shut } else { self.left };
            (self.is_open, self.left) = (false, left.max(Ticks(WARNING.0 + 1)));
        } else if self.left.count_down() {
            self.is_open = !self.is_open;
            self.left = if self.is_open { self.open } else { self.shut };
        }
        if set_solid(me, !self.is_open, world) {
            if self.is_open { &DROP } else { &SLAM }.give(me, world);
            world[me].play(if self.is_open { "opening" } else { "closing" });
            self.swinging = if self.is_open { &OPENING } else { &CLOSING }.get();
        }
        let door = &mut world[me];
        if !self.swinging.is_running() {
            door.play(match door.surface {
                Surface::Open => "open",
                _ if self.warns() => "warn",
                _ => "shut",
            });
        }
    }
}
