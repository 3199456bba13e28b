//! The overlay that shows what the simulation sees: boxes, hash cells, carriers, and costs.

use super::Gameplay;
use crate::collision::Layer;
use crate::draw::{Align, Colour, Depth, DrawList};
use crate::geom::{Rect, ivec2};
use crate::ui::{self, Theme};
use crate::world::{Game, World};

const OVERLAY: Depth = Depth(ui::DEPTH.0 - 100);
const CELL: Colour = Colour::BLACK.faded(0.5);
const LINK: Colour = Colour::hex(0xf27fb2);
const SLICE: Colour = Colour::hex(0xe07f24);
/// Layers take these by turns.
const COLOURS: [u32; 6] = [0x9a9fb5, 0xfffbef, 0xf5304f, 0x2fd0b5, 0xffe873, 0xb57bff];

/// What the last frames cost, in seconds, smoothed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timings {
    /// One tick of the simulation, with its effects and sounds.
    pub tick: f64,
    /// Filling the draw list.
    pub draw: f64,
    /// From one frame to the next.
    pub frame: f64,
}

impl Timings {
    pub(crate) fn smooth(figure: &mut f64, seconds: f64) {
        *figure += (seconds - *figure) / 16.0;
    }
}

/// Outlines each sprite in view by its layer, with its slices, its cell of the index and a line to its carrier.
/// Returns the figures for [`Gameplay::inspect`].
pub fn inspect<G: Game>(world: &World<G>, list: &mut DrawList) -> String {
    inspect_with(world, list, |layer| Colour::hex(COLOURS[layer.index() % COLOURS.len()]))
}

/// As [`inspect`], with the game's own colours.
pub fn inspect_with<G: Game>(
    world: &World<G>,
    list: &mut DrawList,
    colour: fn(Layer) -> Colour,
) -> String {
    let (view, pen) = (list.view(), &mut list.world(OVERLAY));
    for (id, sprite) in world.sprites().filter(|(_, sprite)| sprite.rect().overlaps(view)) {
        world.index_cell(id).into_iter().for_each(|cell| pen.rect_outline(cell, CELL));
        pen.rect_outline(sprite.rect(), colour(sprite.layer()));
        world.slices(id).for_each(|(_, slice)| pen.rect_outline(slice, SLICE));
        if let Some(carrier) = sprite.carrier().and_then(|carrier| world.get(carrier)) {
            pen.line(sprite.rect().centre(), carrier.rect().centre(), LINK);
            pen.circle(carrier.rect().centre(), 2, LINK);
        }
    }
    format!("tick {}, {} sprites", world.tick().0, world.count())
}

pub(super) fn draw(game: &mut dyn Gameplay, timings: Timings, list: &mut DrawList, theme: &Theme) {
    let (view, quads, usage) = (list.size(), list.quad_count(), list.sheets.usage());
    let own = game.inspect(list);
    let [tick, draw, frame] = [timings.tick, timings.draw, timings.frame].map(|it| it * 1000.0);
    let figures = format!(
        "{own}\ntick {tick:.2} ms, draw {draw:.2} ms\nframe {frame:.1} ms, {quads} quads\nF2: hold   F3: one tick"
    );
    let names = Vec::from_iter(list.sheets.decoded()).join(" ");
    let sheets =
        format!("{} of {} sheets, {} KiB: {names}", usage.decoded, usage.known, usage.bytes >> 10);
    let wide = theme.outlined(theme.quiet).wrapped(view.x - 8);
    let height = list.font.measure(&sheets, wide).y + 6;
    let pen = &mut list.screen(OVERLAY);
    pen.text(
        figures.trim_start(),
        ivec2(view.x - 6, 26),
        theme.outlined(theme.accent).aligned(Align::Right),
    );
    pen.rect(Rect::new(0, view.y - height, view.x, height), theme.ink.faded(0.7));
    pen.text(sheets, ivec2(4, view.y - height + 3), wide);
}

/// Says that the game is held, and the ways on.
pub(super) fn draw_held(list: &mut DrawList, theme: &Theme) {
    let (at, style) =
        (ivec2(list.size().x / 2, 24), theme.outlined(theme.text).aligned(Align::Centre));
    list.screen(OVERLAY).text("Paused\nF2 resumes, F3 steps", at, style);
}
