//! The bubble source blows bubbles for ever. Each pops in time, so their number stays bounded.

use bb_engine::prelude::*;
use serde::Serialize;

use super::bubble::{self, LIFETIME};
use crate::rules::wiring::NEEDS;
use crate::rules::{Hbf, Kind, Property, Thing, Timing, World, layers};

/// The bubble source's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(16, 8),
    depth: 30,
    hums: true,
    properties: &[INTERVAL.spec, DELAY.spec, LIFETIME.spec, NEEDS.spec],
    ..Kind::new("bubble_source", "Blows bubbles, which rise at once and can be ridden.", spawn)
};

const INTERVAL: Property<Ticks> =
    Property::seconds("interval", 1.5, [0.5, 60.0], "Seconds from one bubble to the next.");
const DELAY: Property<Ticks> =
    Property::seconds("delay", 0.0, [0.0, 60.0], "Seconds by which its first bubble comes later.");

/// When the bubble comes out.
static WIND_UP: Timing = Timing::frame("bubble_source", "blow", 1);
static BLOWING: Timing = Timing::length("bubble_source", "blow");

#[derive(Clone, Serialize)]
struct Source {
    next: Ticks,
    interval: Ticks,
    lifetime: Ticks,
    /// For how much longer it is shown blowing.
    blowing: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let next = Ticks(thing.get(DELAY).0 + WIND_UP.get().0 + 1);
    let (interval, lifetime) = (thing.get(INTERVAL), thing.get(LIFETIME));
    world.spawn(thing.sprite(), Source { next, interval, lifetime, blowing: Ticks::ZERO })
}

impl Behaviour<Hbf> for Source {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.blowing.count_down();
        if !world.state.signals.is_met(me) {
            self.next = self.next.max(Ticks(WIND_UP.get().0 + 1));
            world[me].play("idle");
        } else if self.next.count_down() {
            self.next = self.interval;
            self.blow(me, world);
        } else if self.next == WIND_UP.get() {
            world[me].replay("blow");
            self.blowing = BLOWING.get();
        } else if !self.blowing.is_running() {
            world[me].play("idle");
        }
    }
}

impl Source {
    /// The bubble grows on its rim, or as near to that as there is room.
    fn blow(&self, me: SpriteId, world: &mut World) {
        let (rect, down) = (world[me].rect(), world[me].down());
        let lowest = rect.stand(bubble::KIND.size, down);
        let mut places = (0..=KIND.size.y).rev().map(|lift| lowest.moved(down.vec() * -lift));
        let is_free = |&place: &Rect| {
            let mut fittings = world.sprites_at(place, layers::SOLID);
            !world.is_solid(place) && fittings.all(|id| world[id].surface != Surface::Solid)
        };
        if let Some(place) = places.find(is_free) {
            bubble::blow(bubble::KIND.sprite(place, down), self.lifetime, world);
        }
    }
}
