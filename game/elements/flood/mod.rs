//! The flood is water that rises through its area and ebbs again, or molten metal that does.

mod show;

use std::sync::Arc;

use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::harm::hurt_all;
use crate::rules::{Cause, Cue, Hbf, Kind, Property, TILE, Thing, World, layers, per_tick, wiring};

/// The flood's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::ZONE,
    depth: 1,
    hums: true,
    light: show::light,
    endangers: |world, rect| all(world).any(|(area, flood)| flood.hot && area.overlaps(rect)),
    destroys: |world, rect, layer| burns().has(layer) && lava(world).any(|it| it.overlaps(rect)),
    phase,
    properties: &[
        DIRECTION.spec,
        SPEED.spec,
        EBB.spec,
        LOW.spec,
        FULL.spec,
        HOT.spec,
        NEEDS.spec,
        SENDS.spec,
    ],
    paint: Some(show::paint),
    ..Kind::new("flood", HELP, spawn).filling()
};

const HELP: &str = "Water that rises through an area of any size, and ebbs again. The hero swims and needs air in it, and crates float. A line of dashes marks how high it comes.";
const DIRECTION: Property<Dir> =
    Property::choice("direction", "up", "The way it rises, on the screen.");
const SPEED: Property<f32> =
    Property::number("speed", 1.0, [0.1, 20.0], "How fast it rises, in tiles a second.");
const EBB: Property<f32> = Property::number(
    "ebb",
    2.0,
    [0.0, 20.0],
    "How fast it falls, in tiles a second. With 0 it never does.",
);
const LOW: Property<f32> =
    Property::number("low", 0.0, [0.0, 1000.0], "The tiles of depth that never ebb away.");
pub(crate) const FULL: Property<bool> =
    Property::flag("full", false, "True starts it full instead of at its lowest.");
const HOT: Property<bool> = Property::flag(
    "hot",
    false,
    "True makes it molten, like lava. It kills the hero and enemies and sets off bombs, and no shield helps. Crates still float.",
);
const NEEDS: Property<Option<Arc<str>>> = wiring::needs(
    "It rises while all these signals are on, and those with `not` are off. Otherwise it ebbs.",
);
const SENDS: Property<Option<Arc<str>>> = wiring::sends("The signal that is on while it is full.");

/// The ticks from one gurgle to the next, while it moves.
const GURGLING: u32 = 50;

const GURGLE: Cue = Cue::sound("flood");
const SEETHE: Cue = Cue::sound("flood_hot");

#[derive(Clone, Serialize)]
struct Flood {
    /// Its place among the map's pools.
    pool: usize,
    /// In pixels a tick.
    speed: f32,
    ebb: f32,
    /// Its depth at its lowest, now and at its highest, in pixels.
    low: f32,
    depth: f32,
    high: f32,
    hot: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let dir = thing.get(DIRECTION);
    let sprite = thing.sprite().with_gravity(dir.opposite().into());
    let high = sprite.rect().size().dot(dir.vec().abs()) as f32;
    let low = (thing.get(LOW) * TILE as f32).min(high);
    let flood = Flood {
        pool: world.tiles.pools().len(),
        speed: per_tick(thing.get(SPEED)),
        ebb: per_tick(thing.get(EBB)),
        low,
        depth: if thing.get(FULL) { high } else { low },
        high,
        hot: thing.get(HOT),
    };
    world.tiles.pools_mut().push(flood.water(&sprite));
    world.spawn(sprite, flood)
}

fn all(world: &World) -> impl Iterator<Item = (Rect, &Flood)> {
    world.find_all(KIND.name).filter_map(|id| Some((world[id].rect(), world.behaviour(id)?)))
}

/// The areas that may come to hold water in which he can swim.
pub(crate) fn basins(world: &World) -> impl Iterator<Item = Rect> {
    all(world).filter(|(_, flood)| !flood.hot).map(|(area, _)| area)
}

/// The time until each that is rising or ebbing comes to rest, if nothing switches it.
pub(crate) fn times_to_settle(world: &World) -> impl Iterator<Item = Ticks> {
    world.find_all(KIND.name).filter_map(|id| {
        let &Flood { speed, ebb, low, depth, high, .. } = world.behaviour(id)?;
        let rises = world.state.signals.is_met(id);
        let (way, pace) = if rises { (high - depth, speed) } else { (depth - low, ebb) };
        (way > 0.0 && pace > 0.0).then(|| Ticks((way / pace).ceil() as u32))
    })
}

/// For each that never ebbs, its area, and whether it has begun to rise and whether it is full.
pub(crate) fn lasting_levels(world: &World) -> impl Iterator<Item = (Rect, [bool; 2])> {
    let lasting = all(world).filter(|(_, flood)| flood.ebb == 0.0);
    lasting.map(|(area, flood)| (area, [flood.depth > flood.low, flood.depth == flood.high]))
}

/// What a hot one hurts.
pub(crate) fn burns() -> Layers {
    layers::BURNED | layers::BUBBLE
}

/// The boxes that are molten now.
pub(crate) fn lava(world: &World) -> impl Iterator<Item = Rect> {
    world.find_all(KIND.name).filter_map(|id| {
        let flood = world.behaviour::<Flood>(id).filter(|flood| flood.hot)?;
        Some(flood.water(&world[id])).filter(|lava| !lava.is_empty())
    })
}

/// Its depth in tiles. Nothing is gained by waiting for a hot one to rise, so that is one phase.
fn phase(world: &World, me: SpriteId) -> u8 {
    let flood = world.behaviour::<Flood>(me);
    let flood = flood.filter(|flood| !(flood.hot && world.state.signals.is_met(me)));
    flood.map_or(u8::MAX, |flood| (flood.depth as i32 / TILE) as u8)
}

impl Flood {
    fn water(&self, me: &Sprite) -> Rect {
        me.rect().edge(me.down(), self.depth as i32)
    }
}

impl Behaviour<Hbf> for Flood {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let before = self.depth;
        let change = if world.state.signals.is_met(me) { self.speed } else { -self.ebb };
        self.depth = (self.depth + change).clamp(self.low, self.high);
        world.state.signals.send(me, self.depth == self.high);
        let water = self.water(&world[me]);
        world.tiles.pools_mut()[self.pool] = water;

        if self.depth != before && world.tick().0.is_multiple_of(GURGLING) {
            let at = hero::nearest_in(water.edge(world[me].down().opposite(), 0), world);
            if self.hot { &SEETHE } else { &GURGLE }.give_at(at, me, world);
        }
        if self.hot && !water.is_empty() {
            hurt_all(world, water, burns(), Cause::Burned, me);
        }
    }
}
