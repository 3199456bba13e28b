//! What this game adds to the engine's inspector: its colours, its paths and the hero's hurtbox.

use bb_engine::app;
use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::prelude::*;

use super::lettering::{DANGER, GOLD, MIST, WHITE};
use crate::level::Level;
use crate::rules::harm::hurt_box;
use crate::rules::{TILE, World, layers};

const OVERLAY: Depth = Depth(700);
/// The colour of the boxes on each layer.
const BOXES: [(Layers, Colour); 7] = [
    (Layers::of(&[layers::HERO, layers::ARROW]), WHITE),
    (Layers::of(&[layers::ENEMY, layers::TURRET, layers::HAZARD]), DANGER),
    (
        Layers::of(&[layers::SOLID, layers::PLATFORM, layers::BUBBLE, layers::PROP, layers::BOMB]),
        Colour::hex(0x2fd0b5),
    ),
    (Layers::of(&[layers::MARKER, layers::SWITCH]), GOLD),
    (Layers::of(&[layers::ZONE]), Colour::hex(0xb57bff)),
    (Layers::of(&[layers::PLANT]), Colour::hex(0x8fd94f)),
    (Layers::of(&[layers::APART]), MIST),
];
const LINK: Colour = Colour::hex(0xf27fb2);

/// Draws the overlay over a frame that the view has filled, and returns its figures.
pub(crate) fn inspect(level: &Level, world: &World, list: &mut DrawList) -> String {
    let figures = app::inspect_with(world, list, |layer| box_colour(layer).unwrap_or(LINK));
    let pen = &mut list.world(OVERLAY);
    for path in level.things.iter().flat_map(|thing| thing.paths()) {
        let points = path
            .points()
            .iter()
            .chain(path.points().first().filter(|_| path.end() == PathEnd::Loop));
        for (from, to) in points.clone().zip(points.skip(1)) {
            pen.line(from.as_ivec2(), to.as_ivec2(), LINK);
            pen.circle(to.as_ivec2(), 1, LINK);
        }
    }
    let hero = &world[world.state.hero];
    pen.rect_outline(hurt_box(hero), DANGER);
    let cell = hero.rect().centre().div_euclid(IVec2::splat(TILE));
    format!("{figures}\ncell ({}, {})", cell.x, cell.y)
}

fn box_colour(layer: Layer) -> Option<Colour> {
    BOXES.iter().find(|(layers, _)| layers.has(layer)).map(|(_, colour)| *colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_colour_and_a_platform_that_of_what_is_stood_on() {
        for kind in crate::registry::KINDS {
            assert!(box_colour(kind.layer).is_some(), "{}", kind.name);
        }
        assert_eq!(box_colour(layers::PLATFORM), box_colour(layers::SOLID));
        assert_eq!(box_colour(layers::TURRET), Some(DANGER));
    }
}
