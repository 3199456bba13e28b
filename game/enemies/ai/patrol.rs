//! Going to and fro on a floor, with a pause at each end.

use bb_engine::prelude::*;
use serde::Serialize;

use super::{at_edge, is_perched};
use crate::rules::{Property, TILE, Thing, World};

/// How long it stands at an end before it turns.
const PAUSE: Ticks = Ticks(24);

/// The beat of a walker that cannot jump. It turns at walls and at drops.
#[derive(Clone, Serialize)]
pub(crate) struct Patrol {
    /// In pixels a tick.
    speed: f32,
    drops: bool,
    pause: Ticks,
    /// Whether it went on in the last tick. One that starts in the air comes straight down.
    going: bool,
}

impl Patrol {
    /// Whether it goes over edges.
    pub(crate) const DROPS: Property<bool> =
        Property::flag("drops", false, "True lets it go over an edge instead of turning back.");

    /// `speed` is in pixels a tick.
    pub(crate) fn new(thing: &Thing, speed: f32) -> Self {
        Self { speed, drops: thing.get(Self::DROPS), pause: Ticks::ZERO, going: false }
    }

    /// Moves a sprite for one tick.
    pub(crate) fn advance(&mut self, me: SpriteId, world: &mut World) -> Moved {
        if self.pause.count_down() {
            world[me].turn_round();
        }
        let sprite = &world[me];
        if self.pause.is_running() || is_perched(me, world) && !self.can_leave(me, world) {
            self.going = false;
        } else if sprite.on_ground() {
            self.going = self.drops || !at_edge(me, world);
            self.pause = if self.going { Ticks::ZERO } else { PAUSE };
        } else {
            self.going |= sprite.vel.y < 0.0 || sprite.gravity() == Gravity::None;
        }
        let moved = world.walk(me, if self.going { self.speed } else { 0.0 });
        if moved.hit_wall() && self.going {
            (self.going, self.pause) = (false, PAUSE);
        }
        moved
    }

    /// Whether it is on its way, and not waiting.
    pub(crate) fn is_going(&self) -> bool {
        self.going
    }

    /// One that drops leaves a pillar, but like any other it sits out a ride.
    fn can_leave(&self, me: SpriteId, world: &World) -> bool {
        let sprite = &world[me];
        let is_open = |side| world.probe(me, sprite.to_screen(side), TILE / 2).is_none();
        self.drops && sprite.carrier().is_none() && (is_open(Dir::Left) || is_open(Dir::Right))
    }
}
