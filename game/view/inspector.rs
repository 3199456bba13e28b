//! What this game adds to the engine's inspector: its colours, its paths, its signals and the hero's hurtbox.

use bb_engine::app;
use bb_engine::draw::{Colour, Depth, DrawList, Pen};
use bb_engine::prelude::*;

use super::lettering::{CENTRED, DANGER, GOLD, MIST, WHITE};
use super::marks;
use crate::level::Level;
use crate::rules::harm::hurt_box;
use crate::rules::{Need, TILE, World, layers};

const OVERLAY: Depth = Depth(700);
/// The colour of the boxes on each layer.
const BOXES: [(Layers, Colour); 7] = [
    (Layers::of(&[layers::HERO, layers::ARROW]), WHITE),
    (Layers::of(&[layers::ENEMY, layers::TURRET, layers::HAZARD]), DANGER),
    (
        Layers::of(&[
            layers::SOLID,
            layers::PLATFORM,
            layers::BUBBLE,
            layers::PROP,
            layers::BOMB,
            layers::CRATE,
        ]),
        Colour::hex(0x2fd0b5),
    ),
    (Layers::of(&[layers::MARKER, layers::SWITCH]), GOLD),
    (Layers::of(&[layers::ZONE]), Colour::hex(0xb57bff)),
    (Layers::of(&[layers::PLANT]), Colour::hex(0x8fd94f)),
    (Layers::of(&[layers::APART]), MIST),
];
const LINK: Colour = Colour::hex(0xf27fb2);
/// The height of a signal's name, in pixels.
const LABEL: i32 = 10;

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
    draw_links(world, pen);
    let hero = &world[world.state.hero];
    pen.rect_outline(hurt_box(hero), DANGER);
    let cell = hero.rect().centre().div_euclid(IVec2::splat(TILE));
    format!("{figures}\ncell ({}, {})", cell.x, cell.y)
}

/// Joins all that send or need a signal to its first sender, in its mark's colour, and thickly while
/// it is on. Each has the name over it. A row of like things counts as one.
fn draw_links(world: &World, pen: &mut Pen<'_>) {
    let signals = &world.state.signals;
    for (id, sprite) in signals.linked().filter_map(|id| Some((id, world.get(id)?))) {
        let sent = signals.sends(id).map(|signal| (Need { signal, on: true }, "> "));
        let links = signals.needs(id).iter().map(|&need| (need, "")).chain(sent);
        if !marks::speaks_for_its_row(world, id) {
            continue;
        }
        for (row, (Need { signal, on }, arrow)) in (1..).zip(links) {
            let (colour, at) = (marks::colour(signal.index()), sprite.rect().centre());
            let mut senders = signals.senders(signal).iter().chain(signals.foes(signal));
            if let Some(hub) = senders.find_map(|&sender| world.get(sender)) {
                let width = if signals.is_on(signal) { 3 } else { 1 };
                pen.thick_line(hub.rect().centre(), at, width, colour);
            }
            let (not, name) = (if on { "" } else { "not " }, signals.name(signal));
            let above = ivec2(at.x, sprite.rect().y - row * LABEL);
            pen.text(format_args!("{arrow}{not}{name}"), above, CENTRED.coloured(colour));
        }
    }
}

fn box_colour(layer: Layer) -> Option<Colour> {
    BOXES.iter().find(|(layers, _)| layers.has(layer)).map(|(_, colour)| *colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_a_lever_to_its_gate_and_is_thicker_while_the_signal_is_on() {
        let text = "[legend]\nL = { kind = 'lever', sends = 'a' }\nG = { kind = 'gate', needs = 'a' }\n\
                    ---\n.............\n@.L.........G\n#############";
        let level = Level::from_sketch(text, "a.txt".as_ref()).unwrap();
        let (mut play, mut list) = (crate::play::Play::new(&level, 0), crate::view::draw_list());
        let widths = [Buttons::NONE, crate::rules::buttons::SHOOT.into()].map(|held| {
            (0..20).for_each(|_| play.step(held));
            list.begin(IVec2::ZERO, Colour::BLACK);
            draw_links(&play.world, &mut list.world(OVERLAY));
            let image = list.to_image();
            (0..48).filter(|&y| image.get_pixel(120, y).0 == [0x2f, 0xd0, 0xb5, 255]).count()
        });
        assert_eq!(widths, [1, 3]);
    }

    #[test]
    fn every_kind_has_a_colour_and_a_platform_that_of_what_is_stood_on() {
        for kind in crate::registry::KINDS {
            assert!(box_colour(kind.layer).is_some(), "{}", kind.name);
        }
        assert_eq!(box_colour(layers::PLATFORM), box_colour(layers::SOLID));
        assert_eq!(box_colour(layers::TURRET), Some(DANGER));
    }
}
