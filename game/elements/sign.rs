//! The sign holds a text, which the view shows while the hero is near.

use std::sync::Arc;

use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::wiring::NEEDS;
use crate::rules::{Cue, Hbf, Kind, Property, Thing, World, layers};

/// The sign's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 14),
    depth: 6,
    properties: &[TEXT.spec, NEEDS.spec],
    ..Kind::new("sign", "Shows its text while the hero is near.", spawn)
};

const TEXT: Property<Option<Arc<str>>> = Property::text(
    "text",
    "What it says. {move}, {left}, {right}, {up}, {down}, {jump}, {shoot} and {retry} become the player's own keys. With no text it lists the controls. One with {move} that is within 6 tiles of the start is shown at once.",
);
const CONTROLS: &str = "Move: {move}\nJump: {jump}\nShoot: {shoot}";

/// It can be read from this many pixels away.
pub(crate) const REACH: i32 = 20;

const READ: Cue = Cue::sound("sign").stretch(0.15);

/// None of it can change play.
#[derive(Clone, Serialize)]
struct Sign {
    #[serde(skip)]
    text: Arc<str>,
    #[serde(skip)]
    is_read: bool,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let text = thing.get(TEXT).filter(|text| !text.trim().is_empty());
    world.spawn(thing.sprite(), Sign { text: text.unwrap_or(CONTROLS.into()), is_read: false })
}

/// The sign that the hero is reading: the nearest one in reach.
pub(crate) fn being_read(world: &World) -> Option<SpriteId> {
    nearest(world, REACH, |_| true)
}

/// The nearest sign within `reach` pixels of the hero whose text is `wanted`.
pub(crate) fn nearest(
    world: &World,
    reach: i32,
    wanted: impl Fn(&str) -> bool,
) -> Option<SpriteId> {
    let hero = hero::target(world)?.rect();
    let near = world.sprites_at(hero.grown(reach), layers::MARKER);
    // A sign that asks has its behaviour out of its slot, and so no text to be judged by.
    let is_wanted = |&id: &_| world[id].kind() == KIND.name && text(world, id).is_none_or(&wanted);
    near.filter(is_wanted).filter(|&id| world.state.signals.is_met(id)).min_by_key(|&id| {
        (world[id].rect().centre().distance_squared(hero.centre()), world[id].serial())
    })
}

/// What a sign says, with the names of buttons still in braces.
pub(crate) fn text(world: &World, sign: SpriteId) -> Option<&str> {
    Some(&world.behaviour::<Sign>(sign)?.text)
}

impl Behaviour<Hbf> for Sign {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        world[me].look.visible = world.state.signals.is_met(me);
        let is_near = world[me].rect().grown(REACH).overlaps(world[world.state.hero].rect());
        let is_read = is_near && being_read(world) == Some(me);
        if !std::mem::replace(&mut self.is_read, is_read) && is_read {
            READ.give(me, world);
        }
    }
}
