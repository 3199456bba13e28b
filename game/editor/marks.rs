//! All that is drawn over the level for its author: the grid, paths, links, problems and the cursor.
//! Most of it is on the screen, so that it keeps its size at any zoom.

use std::collections::BTreeMap;

use bb_engine::draw::{Align, Colour, Depth, DrawList, Pen};
use bb_engine::input::{Controls, Device};
use bb_engine::prelude::*;

use super::action::Tool;
use super::camera::{Camera, WINDOW};
use super::cells::{area_of, cell_at, snapped, span};
use super::stamp::Stamp;
use super::stroke::Work;
use super::things::{footprint, is_near, title};
use super::{Editor, bars, links, palette, path, things};
use crate::rules::{Placing, TILE, Thing, layers};
use crate::view::lettering::{GOLD, INK, THEME, WHITE};

pub(super) const GOOD: Colour = Colour::hex(0x8ff07a);
pub(super) const BAD: Colour = Colour::hex(0xf5304f);
const ROUTE: Colour = Colour::hex(0x6ff0ff);
const PATH: Colour = Colour::hex(0xf27fb2);
const ZONE: Colour = Colour::hex(0xdc9be6);
/// Signals have these by turns.
const WIRES: [u32; 6] = [0xf9b933, 0x2fd0b5, 0xf27fb2, 0xa3d455, 0x4fabe3, 0xe07f24];
const GRID: Colour = INK.faded(0.13);
const BEYOND: Colour = INK.faded(0.72);
const DEPTH: Depth = Depth(500);
/// The length of a dash.
const DASH: i32 = 4;

/// An outline that shows on any ground.
fn outline(pen: &mut Pen<'_>, area: Rect, colour: Colour) {
    pen.rect_outline(area.grown(1), INK.faded(0.6));
    pen.rect_outline(area, colour);
}

/// An outline whose dashes march.
fn dashed(pen: &mut Pen<'_>, area: Rect, colour: Colour, time: Ticks) {
    [0, 1].into_iter().for_each(|by| pen.rect_outline(area.grown(by), INK));
    for side in Dir::ALL {
        let Some(edge) = area.grown(1).edge(side, 2).intersection(WINDOW) else { continue };
        let (along, phase) = (side.turned(1).vec().abs(), (time.0 / 6) as i32 % (2 * DASH));
        for from in (phase - 2 * DASH..edge.size().max_element()).step_by(2 * DASH as usize) {
            let dash = Rect::between(
                edge.min() + along * from,
                edge.min() + along * (from + DASH - 2) + 2,
            );
            pen.rect(dash.intersection(edge).unwrap_or_default(), colour);
        }
    }
}

fn wire(pen: &mut Pen<'_>, from: IVec2, to: IVec2, colour: Colour) {
    pen.thick_line(from, to, 4, INK.faded(f32::from(colour.a) / 255.0));
    pen.thick_line(from, to, 2, colour);
}

fn knob(pen: &mut Pen<'_>, at: IVec2, radius: i32, colour: Colour) {
    pen.circle(at, radius + 1, INK);
    pen.circle(at, radius, colour);
}

fn label(pen: &mut Pen<'_>, text: impl std::fmt::Display, at: IVec2) {
    let room = WINDOW.grown(-20);
    pen.text(text, at.clamp(room.min(), room.max()), THEME.outlined(WHITE).aligned(Align::Centre));
}

impl Editor {
    pub(super) fn mark(&self, list: &mut DrawList, controls: &Controls) {
        self.trail.draw(list);
        self.reach.iter().for_each(|reach| reach.draw(list));
        let pen = &mut list.screen(DEPTH);
        self.mark_grid(pen);
        self.mark_route(pen);
        let near = self.document().things.iter().filter(|thing| is_near(thing, self.camera.seen()));
        near.for_each(|thing| self.mark_thing(pen, thing));
        self.mark_paths(pen);
        self.mark_links(pen);
        self.mark_selection(pen);
        for cell in self.problems().filter_map(|problem| problem.cell) {
            let area = self.camera.on_screen(area_of(cell));
            pen.rect(area, BAD.faded(0.3));
            outline(pen, area.grown(1), BAD);
            bars::draw_icon(
                pen,
                "problems",
                ivec2(area.centre().x, area.y - 10 - (self.time.0 / 20 % 2) as i32),
            );
        }
        let has_cursor = !controls.is_touch() && !self.input.is_in_bars && self.panel.is_none();
        if self.stroke.is_some() {
            self.mark_stroke(pen);
        } else if has_cursor && WINDOW.contains(self.input.pointer) {
            self.mark_cursor(pen, controls.device() == Device::Pad);
        }
    }

    fn mark_grid(&self, pen: &mut Pen<'_>) {
        let (camera, bounds) = (&self.camera, self.document().tiles.bounds());
        let (level, far) = (camera.on_screen(bounds), pen.view().size().max_element());
        if let Some(seen) =
            snapped(camera.seen()).intersection(bounds).filter(|_| camera.zoom() >= 0.5)
        {
            for x in (seen.x..seen.right()).step_by(TILE as usize) {
                pen.rect(Rect { x: camera.to_screen(ivec2(x, 0)).x, w: 1, ..level }, GRID);
            }
            for y in (seen.y..seen.bottom()).step_by(TILE as usize) {
                pen.rect(Rect { y: camera.to_screen(ivec2(0, y)).y, h: 1, ..level }, GRID);
            }
        }
        let wide = Rect { x: 0, w: far, ..level };
        for side in Dir::ALL {
            pen.rect(if side.is_horizontal() { level } else { wide }.beside(side, far), BEYOND);
        }
        pen.rect_outline(level.grown(1), THEME.quiet);
        for (_, tab) in camera.tabs(bounds) {
            pen.rect(tab, THEME.highlight[1]);
            pen.rect_outline(tab, THEME.highlight[0]);
            [ivec2(8, 2), ivec2(2, 8)]
                .into_iter()
                .for_each(|arm| pen.rect(Rect::around(tab.centre(), arm), WHITE));
        }
    }

    /// The solver's route as a line or, with none, a dot wherever it came to.
    fn mark_route(&self, pen: &mut Pen<'_>) {
        let (viewport, every) = (self.camera.viewport(), (2.0 / self.camera.zoom()) as usize);
        let route =
            self.review.win().into_iter().flat_map(|win| win.points.iter().step_by(every.max(1)));
        let points = Vec::from_iter(route.map(|&at| viewport.to_screen(at)));
        for (width, colour) in [(3, INK.faded(0.55)), (1, ROUTE)] {
            let legs = points.windows(2).filter(|leg| leg[0] != leg[1] && WINDOW.contains(leg[0]));
            legs.for_each(|leg| pen.thick_line(leg[0], leg[1], width, colour));
        }
        let reached = self.review.reached.iter().filter(|&&at| viewport.view().contains(at));
        reached.for_each(|&at| knob(pen, viewport.to_screen(at), 1, GOLD));
    }

    /// A zone may show nothing in play, and what can be linked is ringed for the tool that links.
    fn mark_thing(&self, pen: &mut Pen<'_>, thing: &Thing) {
        let area = || self.camera.on_screen(footprint(thing));
        if thing.kind.placing == Placing::Fills
            && ![layers::SOLID, layers::ZONE].contains(&thing.kind.layer)
        {
            pen.rect(area(), ZONE.faded(0.18));
            dashed(pen, area(), ZONE, Ticks::ZERO);
            let corner = area().min().max(WINDOW.min()) + 3;
            if area().contains(corner + ivec2(28, 8)) {
                pen.text(title(thing.kind.name), corner, THEME.outlined(ZONE));
            } else if area().size().min_element() >= TILE {
                let (art, stamp) =
                    ((&self.palette, &self.canvas.portraits[..]), Stamp::Thing(thing.clone()));
                palette::draw(
                    pen,
                    art,
                    &stamp,
                    Rect::around(area().centre(), IVec2::splat(TILE)),
                    0.8,
                );
            }
        }
        if self.tool == Tool::Link && links::can_link(thing) {
            outline(pen, area().grown(1), if links::can_send(thing) { GOLD } else { ROUTE });
        }
    }

    fn mark_paths(&self, pen: &mut Pen<'_>) {
        let drawn = self.selection.only().filter(|_| self.tool == Tool::Path);
        for (place, thing) in self.document().things.iter().enumerate() {
            let route = things::route(thing);
            if route.is_none() && drawn != Some(place) {
                continue;
            }
            let points =
                Vec::from_iter(path::points(thing).into_iter().map(|at| self.camera.to_screen(at)));
            let ends = points
                .iter()
                .skip(1)
                .chain(points.first().filter(|_| route.is_some_and(|it| it.closed)));
            points.iter().zip(ends).for_each(|(&from, &to)| {
                wire(pen, from, to, PATH.faded(if drawn == Some(place) { 1.0 } else { 0.6 }))
            });
            points
                .iter()
                .for_each(|&at| knob(pen, at, if drawn == Some(place) { 4 } else { 1 }, PATH));
        }
    }

    /// A pulse runs along each wire, from its sender. One that is turned over ends in a ring.
    fn mark_links(&self, pen: &mut Pen<'_>) {
        let (things, mut senders) = (&self.document().things, BTreeMap::<_, Vec<_>>::new());
        let middle = |thing: &Thing| self.camera.to_screen(footprint(thing).centre());
        for (thing, signal) in things.iter().filter_map(|thing| Some((thing, thing.sends()?))) {
            senders.entry(signal).or_default().push(middle(thing));
        }
        let opacity = if self.tool == Tool::Link { 1.0 } else { 0.45 };
        let needs = things.iter().flat_map(|thing| thing.needs().map(move |need| (thing, need)));
        for (thing, need) in needs {
            let Some((number, (_, froms))) =
                senders.iter().enumerate().find(|it| *it.1.0 == need.signal)
            else {
                continue;
            };
            let (colour, to) = (Colour::hex(WIRES[number % WIRES.len()]), middle(thing));
            for &from in
                froms.iter().filter(|&&from| Rect::between(from, to).grown(2).overlaps(WINDOW))
            {
                wire(pen, from, to, colour.faded(opacity));
                knob(
                    pen,
                    from.as_vec2().lerp(to.as_vec2(), (self.time.0 % 60) as f32 / 60.0).as_ivec2(),
                    1,
                    colour,
                );
                knob(pen, to, if need.on { 2 } else { 4 }, colour);
            }
            if !need.on {
                pen.circle(to, 2, INK);
            }
        }
    }

    fn mark_selection(&self, pen: &mut Pen<'_>) {
        if let Some(area) = self.selection.tiles.map(|area| self.camera.on_screen(area)) {
            pen.rect(area, GOLD.faded(0.12));
            dashed(pen, area.grown(1), GOLD, self.time);
        }
        for thing in
            self.selection.each(self.document()).filter(|it| is_near(it, self.camera.seen()))
        {
            dashed(pen, self.camera.on_screen(footprint(thing)).grown(1), GOLD, self.time);
        }
        for (edge, at) in self.handles() {
            let tip = |by: i32| {
                Rect::around(at + edge.vec() * by, edge.turned(1).vec().abs() * (4 - 2 * by) + 1)
            };
            (-2..=2).for_each(|by| pen.rect(tip(by).grown(1), INK));
            (-2..=2).for_each(|by| pen.rect(tip(by), GOLD));
        }
    }

    fn mark_stroke(&self, pen: &mut Pen<'_>) {
        let Some(stroke) = &self.stroke else { return };
        let (camera, document) = (&self.camera, self.document());
        let dragged = stroke.bounds(&document.tiles);
        match stroke.work {
            Work::Marquee | Work::Clear | Work::Rectangle | Work::Edge(_) => {
                let area = dragged.unwrap_or(span(stroke.from, stroke.to));
                dashed(pen, camera.on_screen(area), WHITE, self.time);
                label(
                    pen,
                    format_args!("{} × {}", area.w / TILE, area.h / TILE),
                    self.input.pointer - ivec2(0, 26),
                );
            }
            Work::Link(from) => {
                wire(
                    pen,
                    camera.to_screen(footprint(&document.things[from]).centre()),
                    self.input.pointer,
                    WHITE,
                );
                knob(pen, self.input.pointer, 2, WHITE);
            }
            Work::Paint | Work::Line | Work::Erase(_) => {
                outline(pen, camera.on_screen(area_of(stroke.to)), WHITE)
            }
            _ => {}
        }
    }

    /// What a press would take hold of, or put down.
    fn mark_cursor(&self, pen: &mut Pen<'_>, is_pad: bool) {
        let (camera, document, cell) = (&self.camera, self.document(), cell_at(self.pointed()));
        let held = match self.tool {
            Tool::Brush => self.grabbed(),
            Tool::Erase | Tool::Pick | Tool::Select => {
                things::at(&document.things, self.pointed(), |_| true)
            }
            _ => None,
        };
        let (area, art) =
            (camera.on_screen(area_of(cell)), (&self.palette, &self.canvas.portraits[..]));
        let is_inside = document.tiles.bounds().overlaps(area_of(cell));
        match (held, self.clipboard.as_ref().filter(|_| self.tool == Tool::Paste)) {
            (Some(place), _) => {
                outline(pen, camera.on_screen(footprint(&document.things[place])), WHITE)
            }
            (_, Some(clip)) => mark_clip(pen, camera, clip, clip.corner_for(cell), self.time),
            _ if self.tool.paints() && is_inside && camera.zoom() >= 1.0 => palette::draw(
                pen,
                art,
                self.palette.in_hand(),
                Rect::around(area.centre(), IVec2::splat(2 * TILE)),
                0.6,
            ),
            _ => {}
        }
        if is_pad {
            outline(pen, area.grown(1), GOLD);
            outline(pen, area, GOLD);
        } else if is_inside && held.is_none() && self.tool != Tool::Pan {
            outline(pen, area, if self.tool == Tool::Erase { BAD } else { WHITE });
        }
    }
}

fn mark_clip(pen: &mut Pen<'_>, camera: &Camera, clip: &super::Clip, corner: IVec2, time: Ticks) {
    let (viewport, seen) = (camera.viewport(), camera.seen().moved(-corner));
    let on_screen = |area: Rect| {
        Rect::between(
            viewport.to_screen(area.min() + corner),
            viewport.to_screen(area.max() + corner),
        )
    };
    for (cell, tile) in clip.tiles.iter().flatten().filter(|it| area_of(it.0).overlaps(seen)) {
        let colour = if tile.shape == Shape::Empty { ROUTE } else { WHITE };
        pen.rect(on_screen(area_of(*cell)), colour.faded(0.45));
    }
    for thing in clip.things.iter().filter(|thing| is_near(thing, seen)) {
        pen.rect(on_screen(footprint(thing)).grown(-1), GOLD.faded(0.55));
    }
    dashed(pen, on_screen(Rect::between(IVec2::ZERO, clip.size)), WHITE, time);
}
