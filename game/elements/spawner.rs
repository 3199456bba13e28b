//! The spawner makes a kind every so often, up to a number alive, while its `needs` is met.

use std::sync::Arc;

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::{self, NEEDS};
use crate::rules::{Choice, Cue, Debris, Hbf, Kind, Property, TILE, Thing, World, layers};

/// The spawner's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    depth: 7,
    shadow: false,
    hums: true,
    light: |_, _| Some(Light::new(Colour::hex(0xdc9be6), 44)),
    phase: |world, me| {
        let phase = |it: &Spawner| (it.made << 1) as u8 | u8::from(it.next <= WARNING);
        world.behaviour(me).map_or(0, phase)
    },
    properties: &[
        MAKES.spec, EVERY.spec, MOST.spec, TOTAL.spec, JUMPS.spec, NEEDS.spec, SENDS.spec,
    ],
    ..Kind::new("spawner", HELP, spawn)
};

const HELP: &str = "Makes enemies or crates, which take its `gravity` and `facing`. It flares first, and waits while anything is in the way.";
pub(crate) const MAKES: Property<Made> =
    Property::choice("makes", "blob", "The kind that it makes.");
const EVERY: Property<Ticks> =
    Property::seconds("every", 3.0, [0.5, 60.0], "Seconds from one to the next.");
const MOST: Property<i32> =
    Property::whole("most", 3, [1, 20], "It waits while this many that it made are alive.");
pub(crate) const TOTAL: Property<i32> =
    Property::whole("total", 0, [0, 999], "How many it makes in all. With 0 it never stops.");
const JUMPS: Property<bool> = Property::flag(
    "jumps",
    true,
    "False keeps a mummy that it makes on the floor where that lands.",
);
const SENDS: Property<Option<Arc<str>>> =
    wiring::sends("The signal that it switches on once all of its `total` are made and dead.");

/// It flares for this long before it makes one.
const WARNING: Ticks = Ticks(30);

const FLARE: Cue = Cue::sound("spawn_warn");
const MAKE: Cue = Cue::sound("spawn").effect("puff").debris(Debris::Sparks).stretch(0.25);

/// The name of a kind that moves off by itself or can be moved, and that does not renew itself.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Made(pub &'static str);

macro_rules! made {
    ($($name:literal)*) => {
        impl Choice for Made {
            const NAMES: &[&str] = &[$($name),*];
            const VALUES: &[Self] = &[$(Self($name)),*];
        }
    };
}

made!("blob" "mummy" "bat" "fish" "jellyfish" "weird" "hooper" "tom" "hover" "droid" "titan" "crate" "crab" "puffer" "moth");

#[derive(Clone, Serialize)]
struct Spawner {
    /// What it makes, where that appears.
    model: Thing,
    every: Ticks,
    most: usize,
    total: Option<u32>,
    made: u32,
    next: Ticks,
    alive: Vec<SpriteId>,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (Made(name), sprite) = (thing.get(MAKES), thing.sprite());
    let kind = world.state.kinds.iter().find(|kind| kind.name == name);
    let kind = kind.expect("it makes only kinds that there are");
    let spawner = Spawner {
        model: thing.lookalike(kind, sprite.rect(), JUMPS.spec.name),
        every: thing.get(EVERY),
        most: thing.get(MOST) as usize,
        total: Some(thing.get(TOTAL) as u32).filter(|&total| total > 0),
        made: 0,
        next: Ticks(WARNING.0 + 1),
        alive: Vec::new(),
    };
    world.spawn(sprite, spawner)
}

/// How many a spawner has made.
pub(crate) fn made(world: &World, id: SpriteId) -> u32 {
    world.behaviour::<Spawner>(id).map_or(0, |spawner| spawner.made)
}

impl Behaviour<Hbf> for Spawner {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.alive.retain(|&id| world.is_alive(id));
        let is_spent = self.total == Some(self.made);
        world.state.signals.send(me, is_spent && self.alive.is_empty());
        if is_spent || !world.state.signals.is_met(me) {
            self.next = self.next.max(Ticks(WARNING.0 + 1));
            return world[me].play("shut");
        }
        if self.alive.len() >= self.most {
            self.next = self.every;
            return world[me].play("idle");
        }
        if self.next == WARNING {
            FLARE.give(me, world);
        }
        world[me].play(if self.next <= WARNING { "flare" } else { "idle" });
        self.next.count_down();
        if !self.next.is_running()
            && let Some(thing) = self.with_room(world)
        {
            self.alive.push(thing.spawn(world));
            (self.made, self.next) = (self.made.saturating_add(1), self.every);
            MAKE.give(me, world);
        }
    }
}

impl Spawner {
    /// The next one, moved aside if it is wider than a tile and a wall is in the way.
    fn with_room(&self, world: &World) -> Option<Thing> {
        let sprite = self.model.sprite();
        let solids = world.matrix.blockers(sprite.layer());
        let is_free = |rect: Rect| {
            !world.is_solid(rect)
                && world.first_at(rect, layers::BODIES).is_none()
                && world.sprites_at(rect, solids).all(|id| world[id].surface != Surface::Solid)
        };
        let overhang = (self.model.kind.size.x - TILE).max(0) / 2;
        let mut shifts = [0, 1, -1].into_iter().map(|side| sprite.ahead().vec() * side * overhang);
        let shift = shifts.find(|&shift| is_free(sprite.rect().moved(shift)))?;
        let mut thing = self.model.clone();
        thing.area = thing.area.moved(shift);
        Some(thing)
    }
}
