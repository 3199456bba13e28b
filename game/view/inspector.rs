//! The overlay that shows what the simulation sees: boxes, hash cells, carriers, paths, and costs.

use bb_engine::draw::{Align, Colour, Depth, DrawList};
use bb_engine::prelude::*;

use super::SIZE;
use super::lettering::{DANGER, GOLD, INK, MIST, TEXT, WHITE};
use crate::level::Level;
use crate::rules::harm::hurt_box;
use crate::rules::{TILE, World, layers};

const OVERLAY: Depth = Depth(700);
const CELL: Colour = INK.faded(0.5);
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

/// What the last frames cost, in seconds, smoothed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    /// One tick of the simulation, with its effects and sounds.
    pub tick: f64,
    /// Filling the draw list.
    pub draw: f64,
    /// From one frame to the next.
    pub frame: f64,
}

impl Timings {
    /// Folds a new reading into one of the figures.
    pub fn smooth(figure: &mut f64, seconds: f64) {
        *figure += (seconds - *figure) / 16.0;
    }
}

/// Draws the overlay over a frame that the view has filled.
pub fn inspect(level: &Level, world: &World, timings: Timings, list: &mut DrawList) {
    let (view, quads, usage) = (list.view(), list.quad_count(), list.sheets.usage());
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
    for (id, sprite) in world.sprites().filter(|(_, sprite)| sprite.rect().overlaps(view)) {
        world.index_cell(id).into_iter().for_each(|cell| pen.rect_outline(cell, CELL));
        pen.rect_outline(sprite.rect(), box_colour(sprite.layer()).unwrap_or(LINK));
        if let Some(carrier) = sprite.carrier() {
            pen.line(sprite.rect().centre(), world[carrier].rect().centre(), LINK);
            pen.circle(world[carrier].rect().centre(), 2, LINK);
        }
    }
    let hero = &world[world.state.hero];
    pen.rect_outline(hurt_box(hero), DANGER);

    let [tick, draw, frame] =
        [timings.tick, timings.draw, timings.frame].map(|seconds| seconds * 1000.0);
    let (cell, sprites, tick_count) =
        (hero.rect().centre().div_euclid(IVec2::splat(TILE)), world.count(), world.tick().0);
    let figures = format!(
        "tick {tick_count}, cell ({}, {})\n{sprites} sprites, {quads} quads\ntick {tick:.2} ms, draw {draw:.2} ms\nframe {frame:.1} ms\nF2: hold   F3: one tick",
        cell.x, cell.y
    );
    let names = list.sheets.decoded().collect::<Vec<_>>().join(" ");
    let sheets =
        format!("{} of {} sheets, {} KiB: {names}", usage.decoded, usage.known, usage.bytes >> 10);
    let wide = TEXT.wrapped(SIZE.x - 8).coloured(MIST);
    let height = list.font.measure(&sheets, wide).y + 6;
    let pen = &mut list.screen(OVERLAY);
    pen.text(figures, ivec2(SIZE.x - 6, 26), TEXT.coloured(GOLD).aligned(Align::Right));
    pen.rect(Rect::new(0, SIZE.y - height, SIZE.x, height), INK.faded(0.7));
    pen.text(sheets, ivec2(4, SIZE.y - height + 3), wide);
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
