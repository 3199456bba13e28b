//! Rows that are too many for the view.

use super::panel::PADDING;
use super::{FOOTER, ROW, Ui, UiEvent};
use crate::geom::Rect;

/// The pixels that a notch of the wheel scrolls by.
const NOTCH: i32 = 2 * ROW;
/// A press that has moved this many pixels up or down is a drag and no click.
const SLOP: i32 = 5;
/// Kept clear above and below a panel, in pixels.
const MARGIN: i32 = 2;

impl Ui<'_> {
    /// Shows as many of `rows` as leave `below` pixels of the panel for what follows them.
    ///
    /// They scroll a whole row at a time: after the cursor, by the wheel, or as they or the bar are
    /// dragged.
    pub fn scroll<R>(&mut self, below: i32, rows: impl FnOnce(&mut Self) -> R) -> R {
        let room = self.view().y - FOOTER - 2 * MARGIN - self.column.h - PADDING.y - below;
        let window = Rect { h: room.max(self.row_height()), ..self.column };
        let [wanted, shown] = [(); 2].map(|()| self.state.claim_number());
        let (offset, start, first_item) =
            (*self.state.number(shown), self.column, self.state.items.len());
        if matches!(self.event, Some(UiEvent::Click { .. })) && self.state.has_dragged {
            self.event = None;
        }

        self.state.row_tops.clear();
        (self.clip, self.column.y, self.folded) =
            (Some(window), window.y - offset, self.folded + offset);
        let answer = rows(self);
        let length = self.column.h - start.h;
        let window = Rect { h: window.h.min(length), ..window };
        (self.clip, self.is_shown, self.column) = (None, true, start);
        self.row(window.h);

        let tops = Vec::from_iter(self.state.row_tops.iter().map(|top| top + offset - window.y));
        let from_top = |least: i32| tops.iter().copied().find(|&top| top >= least);
        let furthest = from_top(length - window.h).unwrap_or(length - window.h);
        let mut goal = *self.state.number(wanted);
        goal = self.scrolled(goal, window, length);
        let focused =
            self.state.items.get(self.state.focus).filter(|_| self.state.focus >= first_item);
        if let Some(item) = focused.filter(|_| self.state.must_reveal) {
            // With a row to spare, so that what comes next, or a heading, can be seen.
            let top = item.y - (self.folded - offset) - window.y;
            let spare = (window.h - item.h).min(2 * item.h) / 2;
            let least = from_top(top + item.h + spare - window.h).unwrap_or(top).min(top);
            goal = goal.min(top - spare).max(least);
            self.state.must_reveal = false;
        }
        goal = goal.clamp(0, furthest.max(0));
        *self.state.number(wanted) = goal;
        *self.state.number(shown) = tops.iter().copied().rfind(|&top| top <= goal).unwrap_or(0);
        self.folded += length - window.h - offset;

        if length > window.h {
            let along = |pixels: i32| {
                (i64::from(pixels) * i64::from(window.h) / i64::from(furthest + window.h)) as i32
            };
            let (bar, theme) = (bar_of(window), self.theme());
            self.paint(|pen| {
                pen.rect(bar, theme.line);
                pen.rect(
                    Rect { y: bar.y + along(offset), h: along(window.h).max(3), ..bar },
                    theme.gauge,
                );
            });
        }
        answer
    }

    /// Where the wheel or a drag would take an area that is scrolled by `offset`.
    fn scrolled(&mut self, offset: i32, window: Rect, length: i32) -> i32 {
        match self.event {
            Some(UiEvent::Wheel(notches)) => offset.saturating_add(notches.saturating_mul(NOTCH)),
            Some(UiEvent::Drag { from, at, by }) if length > window.h => {
                let on_bar = bar_of(window).grown(3).contains(from);
                let is_far = at.y.abs_diff(from.y) > SLOP as u32 && window.contains(from);
                self.state.has_dragged |= on_bar || is_far;
                let along = i64::from((at.y - window.y).clamp(0, window.h));
                match (on_bar, self.state.has_dragged) {
                    (true, _) => {
                        (along * i64::from(length) / i64::from(window.h)) as i32 - window.h / 2
                    }
                    (false, true) => offset.saturating_sub(by.y),
                    (false, false) => offset,
                }
            }
            _ => offset,
        }
    }
}

fn bar_of(window: Rect) -> Rect {
    Rect { x: window.right() + 4, w: 2, ..window }
}
