//! Labels, buttons, toggles, sliders and lists.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::theme::bevelled;
use super::{BASELINE, ROW, Response, Ui, UiEvent};
use crate::draw::{Align, TextStyle};
use crate::geom::{IVec2, Rect, ivec2};

/// From the left of a row to its label, clear of the cursor.
const INDENT: i32 = 12;
/// From the right of a row to the middle of its value, and from there to each arrow.
const VALUE: i32 = 30;
const ARROW: i32 = 21;
/// The width of a slider's gauge, and the most notches that it shows.
const GAUGE: i32 = 60;
const MOST_NOTCHES: i32 = 20;

/// What became of a [`Ui::list`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listed {
    /// The row that the cursor is on.
    pub cursor: Option<usize>,
    /// Whether that has just been chosen.
    pub chosen: bool,
}

impl Ui<'_> {
    /// Centred text, which is wrapped to the panel.
    pub fn label(&mut self, text: impl Display) {
        self.styled(text, self.theme().style(self.theme().text));
    }

    /// As [`Self::label`], in a style of your own.
    pub fn styled(&mut self, text: impl Display, style: TextStyle) {
        let (text, style) =
            (text.to_string(), style.aligned(Align::Centre).wrapped(self.column.w + 12));
        let row = self.row(self.font().measure(&text, style).y + BASELINE + 2);
        self.text(text, ivec2(row.centre().x, row.y + BASELINE), style);
    }

    /// A label at the left of a row, and a value at its right. Returns the row.
    pub fn figure(&mut self, label: impl Display, value: impl Display) -> Rect {
        let (row, theme) = (self.row(ROW), self.theme());
        self.text(label, baseline(row), theme.style(theme.quiet));
        self.text(
            value,
            ivec2(row.right(), baseline(row).y),
            theme.style(theme.text).aligned(Align::Right),
        );
        row
    }

    /// A line across the panel.
    pub fn rule(&mut self) {
        let (row, colour) = (self.row(7), self.theme().line);
        self.paint(|pen| pen.rect(Rect::new(row.x - 4, row.y + 3, row.w + 8, 1), colour));
    }

    /// A bar that is filled by a share from 0 to 1.
    pub fn progress(&mut self, share: f32) {
        let (bar, theme) = (self.row(ROW).grown(-4), self.theme());
        self.paint(|pen| {
            pen.rect(bar.grown(1), theme.ink);
            pen.rect(Rect { w: (bar.w as f32 * share.clamp(0.0, 1.0)) as i32, ..bar }, theme.gauge);
        });
    }

    /// Text, cut short with an ellipsis to fit in `width` pixels.
    pub fn fitted(&self, text: &str, width: i32) -> String {
        let fits = |text: &str| self.font().measure(text, TextStyle::PLAIN).x <= width;
        let letters = text.chars().filter(|letter| !letter.is_control());
        let mut kept: String = letters.take(width.max(0) as usize).collect();
        if !fits(&kept) {
            while kept.pop().is_some() && !fits(&format!("{kept}…")) {}
            kept.push('…');
        }
        kept
    }

    /// Marks an item if the cursor is on it, and returns the style for its text.
    pub fn highlight(&mut self, item: Response) -> TextStyle {
        let (theme, age, area) = (self.theme(), self.age(), item.rect);
        if !item.focused {
            return theme.style(theme.text);
        }
        self.paint(|pen| {
            bevelled(pen, area, theme.highlight);
            match theme.icon(pen, "cursor", age) {
                Some(cursor) => pen.picture(cursor, ivec2(area.x - 5, area.centre().y - ROW / 2)),
                None => pen.text(
                    "▶",
                    baseline(area) + ivec2(2 + (age.0 / 20 % 2) as i32, 0),
                    theme.style(theme.accent),
                ),
            }
        });
        theme.style(theme.accent)
    }

    /// A row that the cursor can be on, with a label at its left. Returns it, and the style for its text.
    pub fn labelled(&mut self, label: impl Display) -> (Response, TextStyle) {
        let row = self.row(self.row_height());
        let item = self.item(row);
        let style = self.highlight(item);
        self.text(label, baseline(row) + ivec2(INDENT, 0), style);
        (item, style)
    }

    /// A row to choose. Returns whether it has just been.
    pub fn button(&mut self, label: impl Display) -> bool {
        let row = self.row(self.row_height());
        let item = self.item(row);
        let style = self.highlight(item).aligned(Align::Centre);
        self.text(label, ivec2(row.centre().x, baseline(row).y), style);
        self.state.sounds.extend(item.chosen.then_some(self.shared.theme.sounds.confirm));
        item.chosen
    }

    /// A row that leads to more, with its label at the left as a toggle has it.
    pub fn link(&mut self, label: impl Display) -> Response {
        let (item, style) = self.labelled(label);
        self.text("…", value_point(item.rect), style.aligned(Align::Centre));
        self.state.sounds.extend(item.chosen.then_some(self.shared.theme.sounds.confirm));
        item
    }

    /// A row that is on or off. It counts as chosen when that changes.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> Response {
        let ((mut item, style), theme, repeats) =
            (self.labelled(label), self.theme(), self.is_repeat());
        item.chosen |= self.sideways(item).is_some() && !repeats;
        if item.chosen {
            *on ^= true;
            self.play(theme.sounds.moved.pitch(if *on { 1.5 } else { 0.75 }));
        }
        let style = if *on || item.focused { style } else { theme.style(theme.quiet) };
        self.text(
            if *on { "✓ On" } else { "Off" },
            value_point(item.rect),
            style.aligned(Align::Centre),
        );
        item
    }

    /// A row with a number, which moves by `step` and is shown with `unit` after it. It counts as
    /// chosen when that changes. Confirming raises it, and goes round at the top.
    pub fn slider(
        &mut self,
        label: impl Display,
        value: &mut i32,
        range: RangeInclusive<i32>,
        step: i32,
        unit: &str,
    ) -> Response {
        let event = self.event;
        let ((mut item, style), theme) = (self.labelled(label), self.theme());
        let (least, most, step) = (*range.start(), *range.end().max(range.start()), step.max(1));
        let (middle, before) = (value_point(item.rect), *value);
        let gauge = Rect { x: middle.x - VALUE - GAUGE, w: GAUGE, ..item.rect };
        // The gauge starts at 0, so that its length is in proportion to the number.
        let (floor, span) =
            (i64::from(least.min(0)), (i64::from(most) - i64::from(least.min(0))).max(1));
        let grip = Rect { x: gauge.x - 6, w: GAUGE + 6, ..gauge };
        let wanted = match (event, self.sideways(item)) {
            (_, Some(way)) => before.saturating_add(way * step),
            (Some(UiEvent::Drag { from, at, .. }), _) if item.focused && grip.contains(from) => {
                self.event = None;
                let along = i64::from(at.x.clamp(gauge.x - 1, gauge.right()) + 1 - gauge.x) * span;
                let notch = i64::from(GAUGE) * i64::from(step);
                (floor + (along + notch - 1) / notch * i64::from(step)).min(most.into()) as i32
            }
            (Some(UiEvent::Click { from, at }), _) if item.chosen => {
                let way = if at.x < middle.x { -1 } else { 1 };
                if from.x < gauge.right() { before } else { before.saturating_add(way * step) }
            }
            _ if item.chosen && before >= most => least,
            _ if item.chosen => before.saturating_add(step),
            _ => before,
        };
        *value = wanted.clamp(least, most);
        item.chosen = *value != before;
        let share = (i64::from(*value) - floor) as f32 / span as f32;
        if item.chosen {
            self.play(theme.sounds.moved.pitch(0.75 + share / 2.0));
        }

        let (style, value) = (style.aligned(Align::Centre), *value);
        self.paint(|pen| {
            pen.text(format_args!("{value}{unit}"), middle, style);
            let notches = (span / i64::from(step)).clamp(1, MOST_NOTCHES.into()) as i32;
            let colours =
                if item.focused { [theme.ink, theme.accent] } else { [theme.line, theme.gauge] };
            for notch in 0..notches {
                let lit = (notch as f32 + 0.01) < share * notches as f32;
                let (x, height) = (gauge.x + notch * GAUGE / notches, if lit { 7 } else { 3 });
                pen.rect(
                    Rect::new(x, middle.y + 7 - height, GAUGE / notches - 1, height),
                    colours[usize::from(lit)],
                );
            }
            let ways = [("◀", -ARROW, value > least), ("▶", ARROW, value < most)];
            for (arrow, offset, _) in ways.into_iter().filter(|way| item.focused && way.2) {
                pen.text(arrow, middle + ivec2(offset, 0), style);
            }
        });
        item
    }

    /// A list of any length, which scrolls. `draw` is given each row that is in view, with its place
    /// and the style for its text. With `start`, the cursor is put on that row.
    pub fn list(
        &mut self,
        count: usize,
        start: Option<usize>,
        mut draw: impl FnMut(&mut Self, usize, Rect, TextStyle),
    ) -> Listed {
        if let Some(start) = start {
            self.state.focus_on(self.state.items.len() + start);
        }
        self.scroll(0, |ui| {
            let mut listed = Listed::default();
            for place in 0..count {
                let row = ui.row(ui.row_height() + 2);
                let item = ui.item(row);
                if item.focused {
                    listed = Listed { cursor: Some(place), chosen: item.chosen };
                }
                if ui.is_shown && ui.list.is_some() {
                    let style = ui.highlight(item);
                    draw(ui, place, row, style);
                }
            }
            listed
        })
    }
}

/// Where text starts so as to lie in the middle of a row.
pub fn baseline(row: Rect) -> IVec2 {
    ivec2(row.x, row.y + (row.h - ROW) / 2 + BASELINE)
}

fn value_point(row: Rect) -> IVec2 {
    ivec2(row.right() - VALUE, baseline(row).y)
}
