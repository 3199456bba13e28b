//! Trouble that the player must be told of, shown over whatever is on the screen.

use std::collections::VecDeque;

use crate::draw::{Align, Depth, DrawList};
use crate::geom::{Rect, ivec2};
use crate::time::Ticks;
use crate::ui::{self, Theme};

const NOTICE: Depth = Depth(ui::DEPTH.0 + 400);
const SHOWN_FOR: Ticks = Ticks::seconds(9.0);
/// A longer notice is shown without its middle.
const MOST_LINES: usize = 7;
const WIDTH: i32 = 400;
const PADDING: i32 = 8;
/// From the bottom of the view, clear of the prompts, and from the panel's edge to the text.
const RAISED: i32 = ui::FOOTER + 1;
const INDENT: i32 = 26;

/// They are shown one at a time, in order.
pub(crate) struct Notices {
    /// The program's, for what is printed.
    name: String,
    waiting: VecDeque<String>,
    age: Ticks,
}

impl Notices {
    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.into(), waiting: VecDeque::new(), age: Ticks::ZERO }
    }

    /// It is also printed whole, where a path can be copied from.
    pub(crate) fn add(&mut self, notice: String) {
        crate::backend::report(format_args!("{}: {notice}", self.name));
        let mut lines = Vec::from_iter(notice.lines().map(String::from));
        if lines.len() > MOST_LINES {
            let left_out = MOST_LINES - 2..lines.len() - 1;
            lines.splice(left_out.clone(), [format!("and {} more lines", left_out.len())]);
        }
        self.waiting.push_back(lines.join("\n"));
    }

    pub(crate) fn current(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }

    pub(crate) fn tick(&mut self) {
        self.age = Ticks(if self.waiting.is_empty() { 0 } else { (self.age.0 + 1) % SHOWN_FOR.0 });
        if !self.age.is_running() {
            self.waiting.pop_front();
        }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, theme: &Theme) {
        let Some(text) = self.current() else { return };
        let (view, width) = (list.size(), WIDTH.min(list.size().x - PADDING));
        let style = theme.outlined(theme.text).wrapped(width - INDENT - PADDING);
        let height = list.font.measure(text, style).y + 2 * PADDING;
        let away = ui::slide(Ticks(self.age.0.min(SHOWN_FOR.0 - self.age.0)), RAISED + height);
        let area = Rect::new((view.x - width) / 2, view.y - RAISED - height + away, width, height);
        let (pen, sign) =
            (&mut list.screen(NOTICE), ivec2(area.x + PADDING - 1, area.centre().y - 7));
        theme.frame(pen, area);
        match theme.icon(pen, "warning", self.age) {
            Some(icon) => pen.picture(icon, sign),
            None => pen.text(
                "!",
                sign + ivec2(7, 0),
                theme.style(theme.accent).scaled(2).aligned(Align::Centre),
            ),
        }
        pen.text(text, area.min() + ivec2(INDENT, PADDING), style);
    }
}
