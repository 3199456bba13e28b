//! The gravity zone sets the gravity of whoever enters, until the next zone.

use bb_engine::draw::{self, Depth, DrawList};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::NEEDS;
use crate::rules::{Cue, Hbf, Kind, Message, Property, TILE, Thing, World, kind_of, layers};

/// The gravity zone's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::ZONE,
    depth: 2,
    hums: true,
    properties: &[DIRECTION.spec, NEEDS.spec],
    paint: Some(paint),
    ..Kind::new(
        "gravity",
        "A zone of any size. It sets the gravity of whoever enters, until the next zone.",
        spawn,
    )
    .filling()
};

pub(crate) const DIRECTION: Property<Gravity> = Property::choice(
    "direction",
    "up",
    "The way that things fall afterwards. With none they float, and the hero swims.",
);

/// The wash of colour that shows how far the zone reaches.
const HAZE: draw::Colour = draw::Colour::hex(0xa35bc7).faded(0.3);
/// How much is seen of a zone whose `needs` is not met.
const IDLE_OPACITY: f32 = 0.25;

const TURN: Cue = Cue::sound("gravity");

#[derive(Clone, Serialize)]
struct Zone;

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let gravity = thing.get(DIRECTION);
    world.spawn(thing.sprite().with_gravity(gravity).playing(tag(gravity)), Zone)
}

fn tag(gravity: Gravity) -> &'static str {
    if gravity == Gravity::None { "none" } else { "arrow" }
}

impl Behaviour<Hbf> for Zone {
    /// A body in several zones belongs to the one that holds most of it, so it never flickers.
    fn touch(&mut self, me: SpriteId, body: SpriteId, world: &mut World) {
        let (rect, gravity) = (world[body].rect(), world[me].gravity());
        let clings = kind_of(world, body).clings;
        if world[body].gravity() == gravity && !clings {
            return;
        }
        let claim = |zone: &SpriteId| {
            let share = world[*zone].rect().intersection(rect).map_or(0, |part| part.w * part.h);
            (share, world[*zone].gravity() == world[body].gravity(), world[*zone].serial())
        };
        let works = |&zone: &_| world[zone].kind() == KIND.name && world.state.signals.is_met(zone);
        let zones = world.sprites_at(rect, layers::ZONE).filter(works);
        if zones.max_by_key(claim) != Some(me) {
            return;
        }
        if clings {
            world.send(body, Message::Pulled(gravity));
        } else {
            world.set_gravity(body, gravity);
            TURN.give(body, world);
        }
    }
}

fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let zone = &world[me];
    let Some(seen) = zone.rect().intersection(list.view()) else { return };
    let works = world.state.signals.is_met(me);
    let (age, opacity) = if works { (world.tick(), 1.0) } else { (Ticks::ZERO, IDLE_OPACITY) };
    let picture = list.sheets.picture(KIND.name, tag(zone.gravity()), age);
    let mut pen = list.world(Depth(KIND.depth));
    pen.rect(seen, HAZE.faded(opacity));
    let first = zone.rect().min() + (seen.min() - zone.rect().min()) / TILE * TILE;
    for y in (first.y..seen.bottom()).step_by(TILE as usize) {
        for x in (first.x..seen.right()).step_by(TILE as usize) {
            let cell = Rect::new(x, y, TILE, TILE);
            if zone.rect().contains(cell.centre()) {
                pen.sprite(draw::Pose::standing(picture, cell, zone.down()).faded(opacity));
            }
        }
    }
}
