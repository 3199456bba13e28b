//! The crumbling block shakes when it is stood on, falls, and comes back.

use bb_engine::prelude::*;
use serde::Serialize;

use super::shutter::{set_solid, spawn_row};
use crate::rules::{
    Cause, Cue, Debris, Hbf, Kind, Message, Placing, Property, Thing, Timing, World, layers,
};

/// The crumbling block's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    placing: Placing::Bridges,
    layer: layers::SOLID,
    depth: 28,
    shadow: false,
    phase: |world, me| match world.behaviour::<Crumble>(me).map(|block| block.state) {
        Some(State::Shaking(left)) => 1 + (left.0 / PHASE_GRAIN) as u8,
        _ => 0,
    },
    properties: &[HOLD.spec, GONE.spec],
    ..Kind::new("crumble", HELP, |thing, world| spawn_row(thing, spawn_one, world))
};

const HELP: &str = "A block that shakes when anything stands on it, falls, and comes back. A blast, a shell, a crusher or a grinder breaks it at once. Stretch it in Tiled for a row.";
const HOLD: Property<Ticks> =
    Property::seconds("hold", 0.5, [0.1, 10.0], "Seconds that it shakes before it falls.");
const GONE: Property<Ticks> = Property::seconds(
    "gone",
    2.5,
    [0.0, 60.0],
    "Seconds until it is back. With 0 it never is. It waits for whoever is in its place to leave.",
);

/// Each so many ticks of shaking are one phase.
const PHASE_GRAIN: u32 = 12;
static FALLING: Timing = Timing::length("crumble", "fall");

const CRACK: Cue = Cue::sound("crumble_crack").debris(Debris::Dust);
const FALL: Cue = Cue::sound("crumble_fall").debris(Debris::Chips);
const RETURN: Cue = Cue::sound("crumble_back");

#[derive(Clone, Copy, PartialEq, Serialize)]
enum State {
    Whole,
    /// With the time that is left.
    Shaking(Ticks),
    /// With the time since it fell.
    Gone(Ticks),
}

#[derive(Clone, Serialize)]
struct Crumble {
    hold: Ticks,
    gone: Ticks,
    state: State,
}

fn spawn_one(thing: &Thing, world: &mut World) -> SpriteId {
    let block = Crumble { hold: thing.get(HOLD), gone: thing.get(GONE), state: State::Whole };
    world.spawn(thing.sprite(), block)
}

impl Behaviour<Hbf> for Crumble {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        match &mut self.state {
            State::Whole => {}
            State::Shaking(left) => match left.count_down() {
                true => self.fall(me, world),
                false => shake_neighbours(me, world),
            },
            State::Gone(since) => {
                since.count_up();
                let (since, returns) = (*since, self.gone.is_running());
                if returns && since >= self.gone && set_solid(me, true, world) {
                    self.state = State::Whole;
                    world[me].play("return");
                    RETURN.give(me, world);
                } else if since == FALLING.get() && returns {
                    world[me].play("gone");
                } else if since == FALLING.get() {
                    world.kill(me);
                }
            }
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        match (notice, self.state) {
            (_, State::Gone(_)) => {}
            (Notice::Boarded(_) | Notice::Message(Message::Opened), State::Whole) => {
                self.state = State::Shaking(self.hold);
                world[me].play("shake");
                CRACK.give(me, world);
            }
            (Notice::Message(Message::Hurt(Cause::Blast | Cause::Crushed)), _) => {
                self.fall(me, world);
            }
            _ => {}
        }
    }
}

impl Crumble {
    fn fall(&mut self, me: SpriteId, world: &mut World) {
        self.state = State::Gone(Ticks::ZERO);
        set_solid(me, false, world);
        world[me].play("fall");
        FALL.give(me, world);
    }
}

/// A body rides only one block, but its weight is on all that are under its feet.
fn shake_neighbours(me: SpriteId, world: &mut World) {
    let soles = world.riders(me).map(|id| world[id].rect().beside(world[id].down(), 1));
    for sole in Vec::from_iter(soles) {
        world.each_at(sole, layers::SOLID, |world, id| {
            if id != me && world[id].kind() == KIND.name {
                world.send(id, Message::Opened);
            }
        });
    }
}
