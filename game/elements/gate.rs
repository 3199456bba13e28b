//! The gate is solid until its `needs` is met.

use std::sync::Arc;

use bb_engine::prelude::*;
use serde::Serialize;

use super::shutter::set_solid;
use crate::rules::tiling::paint_tiled;
use crate::rules::{Cue, Debris, Hbf, Kind, Property, Thing, World, layers, wiring};

/// The gate's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::SOLID,
    depth: 28,
    phase: |world, me| world[me].surface as u8,
    properties: &[NEEDS.spec, STAYS.spec],
    paint: Some(paint_tiled),
    ..Kind::new("gate", HELP, spawn).filling()
};

const HELP: &str = "A barrier of any size, solid until its `needs` is met. It shuts again when that is not, but waits for whoever is inside it to leave.";
const NEEDS: Property<Option<Arc<str>>> =
    wiring::needs("It is open while all these signals are on, and those with `not` are off.");
const STAYS: Property<bool> =
    Property::flag("stays", false, "True keeps it open for good once it has opened.");

const OPEN: Cue = Cue::sound("gate_open").debris(Debris::Dust).shake(1.0).far();
const SHUT: Cue = Cue::sound("gate_shut").debris(Debris::Dust).shake(2.0).far();

#[derive(Clone, Serialize)]
struct Gate {
    stays: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let shut = thing.sprite().playing("shut");
    if thing.needs().next().is_none() {
        return world.spawn(shut, ());
    }
    let open = thing.sprite().with_surface(Surface::Open).playing("open");
    world.spawn(if thing.is_met_at_first() { open } else { shut }, Gate { stays: thing.get(STAYS) })
}

impl Behaviour<Hbf> for Gate {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let stays_open = self.stays && world[me].surface == Surface::Open;
        let shuts = !stays_open && !world.state.signals.is_met(me);
        if set_solid(me, shuts, world) {
            world[me].play(if shuts { "closing" } else { "opening" });
            if shuts { &SHUT } else { &OPEN }.give(me, world);
        }
    }
}
