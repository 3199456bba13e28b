//! Trouble that the player must be told of, shown over whatever is on the screen.

use std::collections::VecDeque;

use bb_engine::draw::{Depth, DrawList};
use bb_engine::prelude::*;

use super::paint;
use crate::view::SIZE;
use crate::view::lettering::{TEXT, panel};

const NOTICE: Depth = Depth(950);
const SHOWN_FOR: Ticks = Ticks::seconds(9.0);
/// A longer notice is shown without its middle.
const MOST_LINES: usize = 7;
const WIDTH: i32 = 400;
const PADDING: i32 = 8;
/// From the bottom of the view, clear of the prompts, and from the panel's edge to the text.
const RAISED: i32 = paint::FOOTER + 1;
const INDENT: i32 = 26;

/// They are shown one at a time, in order.
#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    age: Ticks,
}

impl Notices {
    /// It is also printed whole, where a path can be copied from.
    pub fn add(&mut self, notice: String) {
        bb_engine::backend::report(format_args!("hbf: {notice}"));
        let mut lines = Vec::from_iter(notice.lines().map(String::from));
        if lines.len() > MOST_LINES {
            let left_out = MOST_LINES - 2..lines.len() - 1;
            lines.splice(left_out.clone(), [format!("and {} more lines", left_out.len())]);
        }
        self.waiting.push_back(lines.join("\n"));
    }

    pub fn current(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }

    pub fn tick(&mut self) {
        self.age = Ticks(if self.waiting.is_empty() { 0 } else { (self.age.0 + 1) % SHOWN_FOR.0 });
        if !self.age.is_running() {
            self.waiting.pop_front();
        }
    }

    pub fn draw(&self, list: &mut DrawList) {
        let Some(text) = self.current() else { return };
        let style = TEXT.wrapped(WIDTH - INDENT - PADDING);
        let height = list.font.measure(text, style).y + 2 * PADDING;
        let away =
            paint::unsettled(Ticks(self.age.0.min(SHOWN_FOR.0 - self.age.0)), RAISED + height);
        let area = Rect::new((SIZE.x - WIDTH) / 2, SIZE.y - RAISED - height + away, WIDTH, height);
        let pen = &mut list.screen(NOTICE);
        panel(pen, area);
        paint::icon(pen, "warning", ivec2(area.x + PADDING - 1, area.centre().y - 7));
        pen.text(text, area.min() + ivec2(INDENT, PADDING), style);
    }
}
