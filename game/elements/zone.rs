//! The zone is an unseen sender that the hero switches on by entering it.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::SENDS;
use crate::rules::{Hbf, Kind, Property, Thing, World};

/// The zone's entry in the registry.
pub(crate) const KIND: Kind =
    Kind { properties: &[SENDS.spec, STAYS.spec], ..Kind::new("zone", HELP, spawn).unseen() };

const HELP: &str =
    "An unseen zone of any size. It is on once the hero has entered, or only while he is inside.";
const STAYS: Property<bool> =
    Property::flag("stays", true, "False switches it off again when he leaves.");

#[derive(Clone, Serialize)]
struct Zone {
    stays: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    world.spawn(thing.sprite(), Zone { stays: thing.get(STAYS) })
}

impl Behaviour<Hbf> for Zone {
    fn touch_begin(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        world.state.signals.send(me, true);
    }

    fn touch_end(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World) {
        world.state.signals.send(me, self.stays);
    }
}
