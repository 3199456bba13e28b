//! The lamp lights a dark level.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::dormant::show_whether_working;
use crate::rules::wiring::NEEDS;
use crate::rules::{Hbf, Kind, Thing, World};

/// The lamp's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(8, 20),
    depth: 6,
    hums: true,
    light: |world, me| world.state.signals.is_met(me).then_some(LIGHT),
    properties: &[NEEDS.spec],
    ..Kind::new("lamp", HELP, spawn)
};

const HELP: &str = "Lights about seven tiles around it in a dark level. Walls cast shadows.";
const LIGHT: Light =
    Light::new(Colour::hex(0xffb458), 136).strength(1.5).flicker(0.08).offset(ivec2(0, -5));

/// Only one that waits for a signal has anything to do.
#[derive(Clone, Serialize)]
struct Switched;

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    match thing.needs().next() {
        Some(_) => world.spawn(thing.sprite(), Switched),
        None => world.spawn(thing.sprite(), ()),
    }
}

impl Behaviour<Hbf> for Switched {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        show_whether_working(me, world);
    }
}
