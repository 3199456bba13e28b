//! The toolbars round the level, the strip of what can be done with a selection, and the status line.

use bb_engine::app::{Context, Go};
use bb_engine::draw::{Align, Colour, Pen, Picture, TextStyle};
use bb_engine::input::{Device, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, FOOTER, ToolState, Ui, baseline};

use super::action::{Action, Tool};
use super::camera::{BUTTON, WINDOW};
use super::cells::cell_at;
use super::marks::GOOD;
use super::stamp::Stamp;
use super::things::title;
use super::{Editor, Verdict, files, links, palette, things};
use crate::view::SIZE;
use crate::view::lettering::THEME;

#[rustfmt::skip]
const LEFT: [Tool; 9] = [
    Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Fill, Tool::Erase,
    Tool::Pick, Tool::Select, Tool::Link, Tool::Pan,
];
#[rustfmt::skip]
const RIGHT: [Action; 8] = [
    Action::PlayHere, Action::Solver, Action::Problems, Action::Use(Tool::Reach),
    Action::Settings, Action::ZoomIn, Action::ZoomOut, Action::Help,
];
/// The buttons of the top bar, each with its left edge, and the left edge of the first slot.
#[rustfmt::skip]
const TOP: [(Action, i32); 7] = [
    (Action::Menu, 0), (Action::Undo, 24), (Action::Redo, 48), (Action::Palette, 77),
    (Action::Save, 376), (Action::Share, 400), (Action::Play, 427),
];
const SLOTS: i32 = 131;
/// The width of the two of them that have a word as well as a picture.
const WIDE: i32 = 53;
/// The width of a button of the strip, which has its name beside its picture.
const WORDED: i32 = 56;
const LINE: i32 = 12;
const PLAY: [Colour; 3] = [Colour::hex(0xa3d455), Colour::hex(0x2f8049), Colour::hex(0x1f5446)];

/// A picture of the editor's own sheet.
pub(super) fn icon(pen: &mut Pen<'_>, tag: &str) -> Picture {
    pen.sheets().picture("editor", tag, Ticks::ZERO).anchored(IVec2::ZERO)
}

pub(super) fn draw_icon(pen: &mut Pen<'_>, tag: &str, middle: IVec2) {
    let picture = icon(pen, tag);
    pen.picture(picture, middle - picture.size() / 2);
}

/// The registry's help, less what is said for the authors of files.
pub(super) fn plain(help: &str) -> String {
    let is_for_files =
        |sentence: &&str| ["Tiled", "sketch"].iter().any(|word| sentence.contains(word));
    String::from_iter(help.split_inclusive(". ").filter(|it| !is_for_files(it))).replace('`', "")
}

/// Writes as many whole sentences of some help as a box holds.
pub(super) fn help(ui: &mut Ui<'_>, help: &str, area: Rect) {
    let (style, mut text) = (THEME.style(THEME.quiet).wrapped(area.w), plain(help));
    while ui.font().measure(&text, style).y > area.h
        && let Some(end) = text.rfind(". ").or_else(|| text.rfind(' '))
    {
        text.truncate(end + usize::from(text[end..].starts_with('.')));
    }
    ui.text(text, area.min(), style);
}

/// Each button that is always there, with the side of it on which it is named.
fn buttons() -> impl Iterator<Item = (Action, Rect, Dir)> {
    let square = |x, place: i32| Rect::new(x, place * BUTTON, BUTTON, BUTTON);
    let top = TOP.into_iter().map(move |(action, x)| {
        let w = if matches!(action, Action::Play | Action::Palette) { WIDE } else { BUTTON };
        (action, Rect { w, ..square(x, 0) }, Dir::Down)
    });
    let left = LEFT
        .into_iter()
        .zip(1..)
        .map(move |(tool, at)| (Action::Use(tool), square(0, at), Dir::Right));
    let right =
        RIGHT.into_iter().zip(1..).map(move |(it, at)| (it, square(WINDOW.right(), at), Dir::Left));
    top.chain(left).chain(right)
}

fn slot_area(slot: usize) -> Rect {
    Rect::new(SLOTS + slot as i32 * BUTTON, 0, BUTTON, BUTTON)
}

impl Editor {
    /// Where the button with a name is in the view, such as `undo` or `Play from here`, or that of a
    /// part which is at hand.
    pub fn button(&self, name: &str) -> Option<Rect> {
        let fixed = buttons().map(|(action, area, _)| (action, area));
        let actions =
            self.strip().into_iter().chain(fixed).map(|(it, area)| (it.sign().name, area));
        let slots = (0..self.palette.slots.len())
            .map(|it| (&*self.palette.part_in(it).name, slot_area(it)));
        actions
            .chain(slots)
            .find(|button| button.0.eq_ignore_ascii_case(name))
            .map(|button| button.1)
    }

    /// What can be done with what is selected or in hand. It keeps clear of the selection.
    fn strip(&self) -> Vec<(Action, Rect)> {
        use Action::*;
        let can_link =
            self.selection.only().is_some_and(|it| links::can_link(&self.document().things[it]));

        let mut actions = match self.tool {
            _ if self.stroke.is_some() => Vec::new(),
            Tool::Paste => vec![Flip, Turn, Done],
            Tool::Path | Tool::Reach => vec![Done],
            Tool::Link | Tool::Pan => Vec::new(),
            _ if !self.selection.is_empty() => {
                vec![Form, Use(Tool::Path), Use(Tool::Link), Flip, Turn, Copy, Delete]
            }
            tool if tool.paints() => match self.palette.in_hand() {
                Stamp::Tile(tile) if tile.shape.is_slope() => vec![Flip, Turn],
                Stamp::Tile(Tile { shape: Shape::OneWay(_), .. }) => vec![Turn],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        actions.retain(|&action| self.can(action) && (can_link || action != Use(Tool::Link)));
        let selected = self.selection.area(self.document()).map(|area| self.camera.on_screen(area));
        let is_high = selected.is_some_and(|area| {
            area.y < WINDOW.y + 2 * BUTTON && area.bottom() < WINDOW.centre().y
        });
        let y = if is_high { WINDOW.bottom() - BUTTON - LINE - 3 } else { WINDOW.y + 3 };
        let lefts =
            (WINDOW.centre().x - actions.len() as i32 * WORDED / 2..).step_by(WORDED as usize);
        actions
            .into_iter()
            .zip(lefts)
            .map(|(action, x)| (action, Rect::new(x, y, WORDED, BUTTON)))
            .collect()
    }

    pub(super) fn strip_area(&self) -> Option<Rect> {
        self.strip().into_iter().map(|button| button.1).reduce(Rect::union)
    }

    pub(super) fn show_bars(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let is_fresh = std::mem::take(&mut self.input.is_fresh);
        if !self.input.is_in_bars {
            ui.hide_cursor();
        }
        let (strip, strip_area) = (self.strip(), self.strip_area());
        ui.paint(|pen| {
            for side in Dir::ALL {
                pen.rect(WINDOW.grown(BUTTON).edge(side, BUTTON), THEME.fill);
            }
            pen.rect_outline(WINDOW.grown(1), THEME.ink);
            strip_area.into_iter().for_each(|area| pen.rect(area.grown(1), THEME.ink));
        });
        // What the pointer is on: its button, the side to name it on, and its name, key and help.
        let (mut chosen, mut slot_chosen, mut pointed) = (None, None, None);
        let first = strip.first().map_or(Action::Use(self.painter), |button| button.0);
        let worded = strip.into_iter().map(|(action, area)| (action, area, Dir::Down));
        for (action, area, side) in buttons().chain(worded) {
            if is_fresh && action == first {
                ui.focus_next();
            }
            let button = ui.tool_button(area, self.state_of(action), |pen, area| {
                self.draw_face(pen, action, area)
            });
            let (sign, help) = (action.sign(), self.help_of(action));
            pointed = pointed.or(button
                .focused
                .then(|| (area, side, sign.name.to_string(), sign.key.to_string(), help)));
            chosen = chosen.or(button.chosen.then_some(action));
        }
        for (slot, (_, stamp)) in self.palette.slots.iter().enumerate() {
            let (area, part) = (slot_area(slot), self.palette.part_in(slot));
            let state = if slot == self.palette.slot { ToolState::On } else { ToolState::Ready };
            let art = (&self.palette, &self.canvas.portraits[..]);
            let button =
                ui.tool_button(area, state, |pen, area| palette::draw(pen, art, stamp, area, 1.0));
            let tip = || {
                (
                    area,
                    Dir::Down,
                    part.name.clone(),
                    ((slot + 1) % 10).to_string(),
                    plain(part.help),
                )
            };
            pointed = pointed.or(button.focused.then(tip));
            slot_chosen = slot_chosen.or(button.chosen.then_some(slot));
        }
        let pointed = pointed.filter(|_| self.stroke.is_none());
        self.show_status(ui, pointed.as_ref().map(|pointed| &*pointed.4));
        if let Some((area, side, name, key, _)) = pointed {
            ui.tooltip(
                area,
                side,
                &name,
                if ui.controls().device() == Device::Keys { &key } else { "" },
            );
        }

        if chosen.is_some() || slot_chosen.is_some() {
            ui.play(THEME.sounds.moved.pitch(1.4));
            let goes_on = [
                Action::Undo,
                Action::Redo,
                Action::Flip,
                Action::Turn,
                Action::ZoomIn,
                Action::ZoomOut,
            ];
            self.input.is_in_bars &= chosen.is_some_and(|action| goes_on.contains(&action));
        }
        if let Some(slot) = slot_chosen {
            self.take_slot(slot);
            self.say_part();
        }
        chosen.map_or(Go::Stay, |action| self.perform(action, None, context))
    }

    fn state_of(&self, action: Action) -> ToolState {
        let is_on = match action {
            Action::Use(Tool::Reach) => self.reach.is_some(),
            Action::Use(tool) => tool == self.tool,
            Action::Solver => self.review.solves(),
            _ => false,
        };
        match (self.can(action), is_on) {
            (false, _) => ToolState::Unavailable,
            (_, true) => ToolState::On,
            _ => ToolState::Ready,
        }
    }

    fn help_of(&self, action: Action) -> String {
        match action {
            Action::Solver => self.review.summary(),
            _ => action.sign().help.into(),
        }
    }

    fn draw_face(&self, pen: &mut Pen<'_>, action: Action, area: Rect) {
        let (sign, problems) = (action.sign(), self.problems().count());
        let loud = [(Action::Play, PLAY), (Action::Palette, THEME.band)];
        if let Some((_, [light, middle, dark])) = loud.into_iter().find(|it| it.0 == action) {
            pen.rect(area, middle);
            pen.rect(area.edge(Dir::Up, 1), light);
            pen.rect(area.edge(Dir::Down, 1), dark);
        }
        let tag = if action == Action::Problems && problems == 0 { "done" } else { sign.icon };
        draw_icon(pen, tag, Rect { w: area.h, ..area }.centre());
        if area.w > area.h {
            pen.text(
                if action == Action::Palette { "Parts" } else { sign.name },
                baseline(area) + ivec2(area.h, 0),
                THEME.style(THEME.text),
            );
        }
        let badge = match (action, self.verdict()) {
            (Action::Problems, _) if problems > 0 => (problems.min(99).to_string(), THEME.fault),
            (Action::Save, _) if !files::is_saved(self) => ("*".into(), THEME.accent),
            (Action::Solver, Verdict::Won(_)) => ("✓".into(), GOOD),
            (Action::Solver, Verdict::NoWay) => ("×".into(), THEME.fault),
            (Action::Solver, Verdict::Searching) => (
                "?".into(),
                if (self.time.0 / 20).is_multiple_of(2) { THEME.accent } else { THEME.quiet },
            ),
            _ => return,
        };
        let width = if badge.0.len() == 2 { 14 } else { 9 };
        let plate = Rect::new(area.right() - width, area.bottom() - 9, width, 9);
        pen.rect(plate.grown(1), THEME.ink);
        pen.rect(plate, badge.1);
        pen.text(
            badge.0,
            ivec2(plate.centre().x + 1, plate.y + 1),
            TextStyle::new(THEME.ink).aligned(Align::Centre),
        );
    }

    /// What the status line has to say: a heading, some words, and their colour.
    fn status(&self, help: Option<&str>, is_touch: bool) -> (String, String, Colour) {
        let (sign, cell) = (Action::Use(self.tool).sign(), cell_at(self.pointed()));
        let is_over_level = WINDOW.contains(self.input.pointer) && self.stroke.is_none();
        let problem = self.problems().find(|it| is_over_level && it.cell == Some(cell));
        let selected = self.selection.only().map(|place| &self.document().things[place]);
        match (help, problem, selected.filter(|_| matches!(self.tool, Tool::Brush | Tool::Select)))
        {
            (None, Some(problem), _) => (String::new(), problem.words.clone(), THEME.fault),
            _ if self.said.1.is_running() => (String::new(), self.said.0.clone(), THEME.accent),
            (Some(help), ..) => (String::new(), help.into(), THEME.text),
            (.., Some(thing)) => {
                let more =
                    if things::stretches(thing.kind) { ", or a handle to stretch it" } else { "" };
                (title(thing.kind.name), format!("Drag it to move it{more}."), THEME.quiet)
            }
            _ if self.tool == Tool::Brush => {
                let how = if self.palette.in_hand().stretches() {
                    "Drag to stretch one."
                } else {
                    "Drag to paint."
                };
                let more = if is_touch {
                    "Two fingers move the view."
                } else {
                    "Right button erases. Arrows move the view."
                };
                (
                    self.palette.part_in(self.palette.slot).name.clone(),
                    format!("{how} {more}"),
                    THEME.quiet,
                )
            }
            _ => (sign.name.into(), sign.help.into(), THEME.quiet),
        }
    }

    fn show_status(&self, ui: &mut Ui<'_>, help: Option<&str>) {
        let (controls, font) = (ui.controls(), ui.font());
        let has_pad = controls.device() == Device::Pad && !controls.is_touch();
        let (heading, words, colour) = self.status(help, controls.is_touch());
        let Cell { col, row } = cell_at(self.pointed());
        let is_pointed = controls.device() == Device::Keys && WINDOW.contains(self.input.pointer);
        let place = if is_pointed { format!("{col}, {row}") } else { String::new() };
        let indent =
            font.measure(&heading, TextStyle::PLAIN).x + if heading.is_empty() { 5 } else { 11 };
        let style =
            THEME.style(colour).wrapped(SIZE.x - indent - if place.is_empty() { 5 } else { 48 });
        let height = font.measure(&words, style).y + FOOTER - 9;
        // A pad's prompts take the line, and only news goes above them.
        let bottom = if has_pad { WINDOW.bottom() } else { SIZE.y };
        let is_shown = !has_pad || colour != THEME.quiet;
        ui.paint(|pen| {
            let text = ivec2(5, bottom - height + BASELINE + 2);
            if is_shown {
                pen.rect(Rect::new(0, bottom - height, SIZE.x, height), THEME.ink);
                pen.text(&heading, text, THEME.style(THEME.text));
                pen.text(&words, ivec2(indent, text.y), style);
            }
            let corner = ivec2(SIZE.x - 5, WINDOW.bottom() + BASELINE + 2);
            pen.text(&place, corner, THEME.style(THEME.faint).aligned(Align::Right));
        });
        if has_pad && self.input.is_in_bars {
            ui.footer("Choose", "Level");
        } else if has_pad {
            ui.prompts(&[
                (Pad::South.into(), Action::Use(self.tool).sign().name),
                (Pad::West.into(), "Erase"),
                (Pad::North.into(), if self.can(Action::Form) { "Edit" } else { "Parts" }),
                (
                    Pad::East.into(),
                    if self.is_busy() {
                        "Done"
                    } else if self.tool == Tool::Brush {
                        "Menu"
                    } else {
                        "Brush"
                    },
                ),
                (Pad::Select.into(), "Tools"),
                (Pad::Start.into(), "Play"),
            ]);
        }
    }
}
