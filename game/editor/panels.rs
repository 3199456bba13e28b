//! What opens over the level: the palette, a form, the menu, the list of problems and the help.

use bb_engine::app::{Context, Go, Options};
use bb_engine::draw::Align;
use bb_engine::input::Device;
use bb_engine::prelude::*;
use bb_engine::ui::{self, ROW, Ui, baseline};

use super::action::{SIGNS, Sign};
use super::camera::WINDOW;
use super::cells::area_of;
use super::form::Form;
use super::palette::Search;
use super::{Editor, bars, files};
use crate::view::lettering::THEME;

#[rustfmt::skip]
const MOUSE: [[&str; 2]; 9] = [
    ["Erase", "Right drag"], ["Pan", "Space drag"], ["Pan", "Arrows, WASD"], ["Zoom", "Ctrl+wheel"],
    ["Select", "Ctrl+drag"], ["Select more", "Shift+click"], ["Rectangle", "Shift+drag"],
    ["Pick", "Alt+click"], ["Part at hand", "1 to 0"],
];
#[rustfmt::skip]
const PAD: [[&str; 2]; 12] = [
    ["Move the cursor", "Cross, left stick"], ["Move the view", "Right stick"],
    ["Use the tool", "South button"], ["Erase", "West button"],
    ["All parts, or edit", "North button"], ["Done, or the menu", "East button"],
    ["Part at hand", "Shoulders"], ["Undo and redo", "Triggers"],
    ["To the toolbars", "Select"], ["Play", "Start"],
    ["Play from the cursor", "Press left stick"], ["Zoom", "Press right stick"],
];

pub(super) enum Panel {
    Palette(Search),
    Form(Form),
    Menu,
    Problems,
    Help,
}

impl Editor {
    pub(super) fn open_panel(&mut self, panel: Panel) {
        (self.panel, self.input.is_fresh, self.input.is_in_bars) = (Some(panel), true, false);
    }

    /// Shows a panel that has been taken out of the editor, and puts it back unless it is closed.
    pub(super) fn show_panel(
        &mut self,
        mut panel: Panel,
        ui: &mut Ui<'_>,
        context: &mut Context,
    ) -> Go {
        if self.input.is_fresh && !matches!(panel, Panel::Palette(_)) {
            self.input.is_fresh = false;
            ui.focus_next();
        }
        let is_done = match &mut panel {
            Panel::Menu => match show_menu(ui) {
                Some(action) => return action(self, context),
                None => false,
            },
            Panel::Palette(search) => self.show_palette(search, ui),
            Panel::Form(form) => self.show_form(form, ui),
            Panel::Problems => self.show_problems(ui),
            Panel::Help => show_help(ui),
        };
        let is_typing = matches!(&panel, Panel::Form(form) if form.is_typing());
        if is_done || ui.back() || !is_typing && ui.clicked_outside() {
            self.edits.finish();
        } else {
            self.panel = Some(panel);
        }
        Go::Stay
    }

    /// Returns whether one has been gone to.
    fn show_problems(&mut self, ui: &mut Ui<'_>) -> bool {
        let chosen = ui.card("Problems", 420, |ui| {
            ui.styled(self.review.summary(), THEME.style(THEME.gauge));
            ui.rule();
            if self.problems().next().is_none() {
                ui.label("The checks find nothing wrong.");
            }
            ui.scroll(0, |ui| {
                let mut chosen = None;
                for problem in self.problems() {
                    let width = ui.row(0).w - 16;
                    let height =
                        ui.font().measure(&problem.words, THEME.style(THEME.text).wrapped(width)).y;
                    let row = ui.row(height + ui.row_height() - 7);
                    let item = ui.item(row);
                    let style = ui.highlight(item).wrapped(width);
                    ui.text(&problem.words, ivec2(row.x + 12, row.centre().y - height / 2), style);
                    chosen = chosen.or(item.chosen.then_some(problem.cell));
                }
                chosen
            })
        });
        ui.footer(if self.problems().next().is_some() { "Go there" } else { "" }, "Back");
        if let Some(cell) = chosen.flatten() {
            self.camera.put(area_of(cell).centre(), WINDOW.centre());
            self.camera.stay_on(self.edits.document().tiles.bounds());
            self.input.pointer = self.pixel_of(cell);
        }
        chosen.is_some()
    }
}

fn show_menu(ui: &mut Ui<'_>) -> Option<files::Action> {
    let first: [(&str, files::Action); 1] = [("Back to the level", |_, _| Go::Stay)];
    let last: [(&str, files::Action); 2] =
        [("Options", |_, _| Go::open(Options::default())), ("Leave the editor", files::leave)];
    let rows = first.iter().chain(files::MENU).chain(&last);
    let chosen = ui.card("Editor", 196, |ui| {
        ui.scroll(0, |ui| {
            rows.fold(None, |chosen, row| chosen.or(ui.button(row.0).then_some(row.1)))
        })
    });
    ui.footer("Choose", "Back");
    chosen
}

/// For a finger it names the pictures, since there is no hovering over them.
fn show_help(ui: &mut Ui<'_>) -> bool {
    let (is_touch, is_pad) = (ui.controls().is_touch(), ui.controls().device() == Device::Pad);
    let keyed = SIGNS.iter().filter(|sign| !sign.key.is_empty());
    let (entries, columns, height): (Vec<[&str; 3]>, _, _) = match (is_touch, is_pad) {
        (true, _) => {
            let first = |icon| SIGNS.iter().find(|sign| sign.icon == icon).map(|sign| sign.action);
            let is_first = |sign: &&Sign| first(sign.icon) == Some(sign.action);
            (SIGNS.iter().filter(is_first).map(|sign| [sign.icon, sign.name, ""]).collect(), 4, 20)
        }
        (_, true) => (PAD.iter().map(|[what, how]| ["", *what, *how]).collect(), 2, ROW),
        _ => {
            let mouse = MOUSE.iter().map(|[what, how]| ["", *what, *how]);
            (keyed.map(|sign| ["", sign.name, sign.key]).chain(mouse).collect(), 3, 13)
        }
    };
    ui.panel(ui::Panel::new(456).heading("Help").dimming(0.6), |ui| {
        let count = entries.len().div_ceil(columns);
        for number in 0..count {
            let row = ui.row(height);
            for (column, [icon, name, key]) in (0..).zip(entries.iter().skip(number).step_by(count))
            {
                let width = (row.w + 16) / columns as i32;
                let at = baseline(row) + ivec2(column * width, 0);
                if !icon.is_empty() {
                    ui.paint(|pen| bars::draw_icon(pen, icon, ivec2(at.x + 8, row.centre().y)));
                }
                let between = at + ivec2(if icon.is_empty() { width * 3 / 7 } else { 16 }, 0);
                ui.text(key, between, THEME.style(THEME.accent).aligned(Align::Right));
                ui.text(name, between + ivec2(6, 0), THEME.style(THEME.text));
            }
        }
        if is_touch {
            ui.styled(
                "One finger uses the tool. Two move the view, and pinch to zoom.",
                THEME.style(THEME.gauge),
            );
        }
    });
    ui.footer("", "Back");
    ui.confirmed()
}
