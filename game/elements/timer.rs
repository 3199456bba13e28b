//! The timer is on for some seconds from the moment that its `needs` is met.

use std::sync::Arc;

use bb_engine::draw::{Align, Colour, Depth, DrawList, Light, TextStyle};
use bb_engine::prelude::*;
use serde::Serialize;

use super::earshot::starts_for_hero;
use crate::rules::wiring::{self, SENDS};
use crate::rules::{Cue, Hbf, Kind, Property, Thing, World};

/// The timer's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    depth: 7,
    light: |_, _| Some(Light::new(Colour::WHITE, 32)),
    phase: |world, me| {
        let eighths = |timer: &Timer| (8 * timer.left.0).div_ceil(timer.length.0) as u8;
        world.behaviour(me).map_or(0, eighths)
    },
    properties: &[NEEDS.spec, SENDS.spec, SECONDS.spec],
    paint: Some(paint),
    ..Kind::new("timer", HELP, spawn)
};

const HELP: &str =
    "On for some seconds from the moment that its `needs` is met. It shows the time left.";
const NEEDS: Property<Option<Arc<str>>> = wiring::needs(
    "It starts afresh each time these signals come to be met. With none it starts with the level.",
);
const SECONDS: Property<Ticks> =
    Property::seconds("seconds", 5.0, [0.1, 99.0], "For how long it is on.");

/// With this little left it ticks twice as fast.
pub(crate) const HURRY: Ticks = Ticks::seconds(2.0);
const SECOND: u32 = Ticks::seconds(1.0).0;
const DIGITS: TextStyle = TextStyle::new(Colour::hex(0x14101f)).aligned(Align::Centre);

const TICK: Cue = Cue::jingle("timer_tick").stretch(-0.1).far();
const RING: Cue = Cue::jingle("timer_end").stretch(0.3).far();

#[derive(Clone, Serialize)]
struct Timer {
    length: Ticks,
    left: Ticks,
    was_met: bool,
    #[serde(skip)]
    is_heeded: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let timer =
        Timer { length: thing.get(SECONDS), left: Ticks::ZERO, was_met: false, is_heeded: false };
    world.spawn(thing.sprite(), timer)
}

/// The time that a timer has left, if it is running.
pub(crate) fn left(world: &World, id: SpriteId) -> Option<Ticks> {
    Some(world.behaviour::<Timer>(id)?.left).filter(|left| left.is_running())
}

/// Whether a timer was last started for the hero, who then sees and hears it wherever he is.
pub(crate) fn is_heeded(world: &World, id: SpriteId) -> bool {
    world.behaviour::<Timer>(id).is_some_and(|timer| timer.is_heeded)
}

impl Behaviour<Hbf> for Timer {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let (is_met, has_run_out) = (world.state.signals.is_met(me), self.left.count_down());
        let starts = !std::mem::replace(&mut self.was_met, is_met) && is_met;
        if starts {
            (self.left, self.is_heeded) = (self.length, starts_for_hero(world, me));
        }
        let (is_on, hurries) = (self.left.is_running(), self.left <= HURRY);
        world.state.signals.send(me, is_on);
        world[me].play(match (is_on, hurries) {
            (false, _) => "idle",
            (true, false) => "run",
            (true, true) => "hurry",
        });
        let beat = if hurries { SECOND / 2 } else { SECOND };
        if is_on && (starts || self.left.0.is_multiple_of(beat)) {
            TICK.give(me, world);
        } else if has_run_out {
            RING.give(me, world);
        }
    }
}

/// Its face shows the whole seconds that are left, or that it would give. They are never turned.
fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(timer) = world.behaviour::<Timer>(me) else { return };
    let seconds = left(world, me).unwrap_or(timer.length).0.div_ceil(SECOND);
    let at = world[me].rect().centre() - ivec2(0, 4);
    list.world(Depth(KIND.depth + 1)).text(seconds, at, DIGITS);
}
