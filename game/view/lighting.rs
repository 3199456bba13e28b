//! A dark level: only what is near a light can be seen well.

use bb_engine::draw::{Colour, Darkness, Depth, DrawList, Light};
use bb_engine::prelude::*;

use super::effects::Effects;
use super::scenery;
use crate::rules::{GLOWING, World, kind_of};

/// The dark of play. Ground and enemies can just be made out in it.
pub(crate) const NIGHT: Darkness = Darkness {
    ambient: Colour::hex(0x303460),
    depth: Depth(GLOWING.0 - 10),
    haze: Some((Depth(scenery::GROUND.0 - 2), 0.24)),
};

/// The dark in a picture of a whole level, in which an author has to see everything.
pub(crate) const DUSK: Darkness = Darkness { ambient: Colour::hex(0x7478a0), ..NIGHT };

/// The sprites whose light may reach the view.
pub(crate) fn sources(world: &World, view: Rect) -> impl Iterator<Item = SpriteId> {
    world.sprites_at(view.grown(Light::MOST_RADIUS), Layers::ALL)
}

/// `false_walls` stop light as the ground does.
pub(crate) fn draw(
    darkness: Darkness,
    world: &World,
    false_walls: &[Rect],
    sources: &[SpriteId],
    effects: &Effects,
    time: Ticks,
    list: &mut DrawList,
) {
    let lights = sources.iter().filter_map(|&id| {
        let sprite = &world[id];
        let light = (kind_of(world, id).light)(world, id)?;
        let offset = sprite.down().to_screen(light.offset.as_vec2()).as_ivec2();
        Some((sprite.rect().centre(), light.offset(offset).carried_by(id)))
    });
    list.lights_among(world, false_walls, darkness, time, lights.chain(effects.flashes()));
}
