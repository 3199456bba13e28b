//! A box to type in.

use std::ops::Range;

use super::{Command, Ui, UiEvent};
use crate::draw::{Font, TextStyle};
use crate::geom::{Dir, IVec2, Rect, ivec2};
use crate::input::Device;

/// From a field's edge to its text, and from one line to the next, in pixels.
const PADDING: i32 = 5;
const LINE: i32 = 12;
/// The caret is shown and hidden for this many ticks by turns.
const BLINK: u32 = 30;

/// The text of a [`Ui::text_field`], and its caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextField {
    text: String,
    /// In bytes.
    caret: usize,
    limit: usize,
    lines: i32,
    hint: &'static str,
    has_keyboard: bool,
}

impl TextField {
    /// An empty field of one line, for at most `limit` characters.
    pub fn new(limit: usize) -> Self {
        Self { text: String::new(), caret: 0, limit, lines: 1, hint: "", has_keyboard: false }
    }

    /// Shows this many lines of the text as it wraps.
    #[must_use]
    pub fn lines(self, lines: u8) -> Self {
        Self { lines: lines.max(1).into(), ..self }
    }

    /// Shows these words while it is empty.
    #[must_use]
    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// Always has a keyboard on the screen under it. Otherwise it has one only for a pad.
    #[must_use]
    pub fn with_keyboard(self) -> Self {
        Self { has_keyboard: true, ..self }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text with as much of another as fits, and puts the caret at its end.
    pub fn set(&mut self, text: &str) {
        (self.text, self.caret) = Default::default();
        text.chars().for_each(|letter| _ = self.insert(letter));
    }

    /// Returns whether there was room.
    fn insert(&mut self, letter: char) -> bool {
        let fits = !letter.is_control() && self.text.chars().count() < self.limit;
        if fits {
            self.text.insert(self.caret, letter);
            self.caret += letter.len_utf8();
        }
        fits
    }

    /// The bytes of the character on one side of the caret.
    fn beside(&self, side: Dir) -> Range<usize> {
        let (before, after) = self.text.split_at(self.caret);
        match side {
            Dir::Left => {
                self.caret - before.chars().next_back().map_or(0, char::len_utf8)..self.caret
            }
            _ => self.caret..self.caret + after.chars().next().map_or(0, char::len_utf8),
        }
    }

    /// The bytes of each line that is in view. The caret is on one of them.
    fn shown(&self, font: &Font, width: i32) -> Vec<Range<usize>> {
        let lines = font.lines(&self.text, TextStyle::PLAIN.wrapped(width));
        let starts =
            Vec::from_iter(lines.map(|line| line.as_ptr().addr() - self.text.as_ptr().addr()));
        let ends = starts[1..].iter().copied().chain([self.text.len()]);
        let first = starts
            .partition_point(|&start| start <= self.caret)
            .saturating_sub(self.lines as usize);
        starts
            .iter()
            .zip(ends)
            .skip(first)
            .take(self.lines as usize)
            .map(|(&start, end)| start..end)
            .collect()
    }
}

impl Ui<'_> {
    /// A box to type or paste in, with a caret that the arrows, Home, End and a click move. Returns
    /// whether it has just been confirmed.
    ///
    /// What is typed while the cursor is elsewhere goes to the scene's first field.
    pub fn text_field(&mut self, field: &mut TextField) -> bool {
        let (event, row) = (self.event, self.row(field.lines * LINE + 2 * PADDING + 2));
        let is_first = !std::mem::replace(&mut self.state.has_field, true);
        let (font, theme, area) =
            (self.font(), self.theme(), Rect { h: row.h - 4, y: row.y + 2, ..row });
        let (corner, width) = (area.min() + PADDING, area.w - 2 * PADDING);
        let item = self.item(row);
        if item.focused || is_first && !self.state.is_in_field {
            self.edit(field);
        }
        self.state.is_in_field_now |= item.focused;
        if let Some(way) = self.sideways(item) {
            field.caret =
                if way < 0 { field.beside(Dir::Left).start } else { field.beside(Dir::Right).end };
        }
        let width_of = |text: &str| {
            font.measure(&format!("{text}|"), TextStyle::PLAIN).x
                - font.measure("|", TextStyle::PLAIN).x
        };
        let clicked = match event {
            Some(UiEvent::Click { at, .. }) if item.chosen => Some(at - corner),
            _ => None,
        };
        if let Some(IVec2 { x, y }) = clicked {
            let lines = field.shown(font, width);
            let line = lines[((y / LINE).max(0) as usize).min(lines.len() - 1)].clone();
            let stops = (line.start..=line.end).filter(|&at| field.text.is_char_boundary(at));
            let nearest = stops.min_by_key(|&at| width_of(&field.text[line.start..at]).abs_diff(x));
            field.caret = nearest.unwrap_or(line.start);
        }
        self.state.wants_keyboard |= clicked.is_some();

        let has_caret = (item.focused || is_first && !self.state.is_in_field)
            && (self.age().0 / BLINK).is_multiple_of(2);
        self.paint(|pen| {
            pen.rect(area, theme.ink);
            pen.rect_outline(area, if item.focused { theme.accent } else { theme.line });
            if field.text.is_empty() {
                pen.text(field.hint, corner + ivec2(3, 0), theme.style(theme.faint));
            }
            let lines = field.shown(font, width);
            let caret_line = lines.iter().rposition(|line| line.start <= field.caret);
            for (number, line) in lines.into_iter().enumerate() {
                let at = corner + ivec2(0, number as i32 * LINE);
                pen.text(&field.text[line.clone()], at, theme.style(theme.text));
                if has_caret && caret_line == Some(number) {
                    let x = width_of(&field.text[line.start..field.caret]).min(width + 2);
                    pen.rect(Rect::new(at.x + x - 1, at.y - 1, 1, 10), theme.accent);
                }
            }
        });
        let has_pad = self.controls().device() == Device::Pad && !self.controls().is_touch();
        if field.has_keyboard || has_pad && is_first {
            self.keyboard(field);
        }
        item.chosen && clicked.is_none()
    }

    /// Takes what is typed, and the commands that mean nothing outside a text.
    fn edit(&mut self, field: &mut TextField) {
        match self.event {
            Some(UiEvent::Typed(letter)) => {
                self.type_in(field, letter);
                self.focus_last();
            }
            Some(UiEvent::Command(Command::Erase, _)) => self.erase(field, Dir::Left),
            Some(UiEvent::Command(Command::Delete, _)) => self.erase(field, Dir::Right),
            Some(UiEvent::Command(Command::Home, _)) => field.caret = 0,
            Some(UiEvent::Command(Command::End, _)) => field.caret = field.text.len(),
            _ => return,
        }
        self.event = None;
    }

    pub(super) fn type_in(&mut self, field: &mut TextField, letter: char) {
        let sounds = self.theme().sounds;
        self.play(if field.insert(letter) {
            sounds.moved.pitch(1.3).vary(0.12)
        } else {
            sounds.refuse
        });
    }

    pub(super) fn erase(&mut self, field: &mut TextField, side: Dir) {
        let letter = field.beside(side);
        field.caret = letter.start;
        if field.text.drain(letter).count() > 0 {
            self.play(self.theme().sounds.moved.pitch(0.75));
        }
    }
}
