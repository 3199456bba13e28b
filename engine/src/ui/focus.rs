//! What a scene's widgets remember from one run to the next, and how the cursor moves among them.

use super::{Command, UiEvent};
use crate::audio::Sound;
use crate::geom::{Dir, IVec2, Rect};
use crate::time::Ticks;

#[derive(Default)]
pub(crate) struct UiState {
    pub age: Ticks,
    pub sounds: Vec<Sound<'static>>,
    /// A command whose prompt has been clicked.
    pub clicked: Option<Command>,
    /// Whether the last run had a text field, and whether a phone's keyboard is wanted for it.
    pub has_field: bool,
    pub wants_keyboard: bool,
    /// Whether the cursor was on a text field in the last whole run, and is in this one.
    pub(super) is_in_field: bool,
    pub(super) is_in_field_now: bool,
    pub(super) has_run: bool,
    /// Where each item would be if nothing scrolled.
    pub(super) items: Vec<Rect>,
    pub(super) focus: usize,
    /// Whether the cursor has been moved to what may be scrolled out of sight.
    pub(super) must_reveal: bool,
    /// The x that the cursor keeps to as it goes up and down past wider items.
    column: Option<i32>,
    /// A number for each panel and scrolling area, in their order, and how many this run has met.
    numbers: Vec<i32>,
    met: usize,
    pub(super) row_tops: Vec<i32>,
    /// Whether the press in hand has scrolled something, and so is no click.
    pub(super) has_dragged: bool,
    /// Where the mouse is, until a key takes over.
    pub(super) pointer: Option<IVec2>,
}

impl UiState {
    pub(super) fn begin(&mut self, event: Option<UiEvent>) {
        match event {
            Some(UiEvent::Hover(at)) => self.pointer = Some(at),
            Some(UiEvent::Drag { from, at, by }) => {
                self.has_dragged &= from != at || by != IVec2::ZERO;
                self.pointer = Some(at);
            }
            Some(UiEvent::Command(..)) => self.pointer = None,
            _ => {}
        }
        self.items.clear();
        (self.met, self.has_field, self.is_in_field_now) = (0, false, false);
    }

    /// A run for an event may have been cut short by the widget that took it.
    pub(super) fn end(&mut self, is_whole: bool) {
        if is_whole {
            self.focus = self.focus.min(self.items.len().saturating_sub(1));
            self.is_in_field = self.is_in_field_now;
            self.wants_keyboard &= self.is_in_field;
            self.has_run = true;
        }
    }

    /// The place of the next widget's own number.
    pub(super) fn claim_number(&mut self) -> usize {
        self.met += 1;
        self.numbers.resize(self.numbers.len().max(self.met), 0);
        self.met - 1
    }

    pub(super) fn number(&mut self, place: usize) -> &mut i32 {
        &mut self.numbers[place]
    }

    pub(super) fn focus_on(&mut self, place: usize) {
        self.point_at(place);
        self.must_reveal = true;
    }

    /// Returns whether the cursor was elsewhere.
    pub(super) fn point_at(&mut self, place: usize) -> bool {
        self.column = None;
        std::mem::replace(&mut self.focus, place) != place
    }

    /// Goes to the nearest item that way or, with none there, round to the furthest if it `wraps`.
    pub(super) fn move_focus(&mut self, way: Dir, wraps: bool) -> bool {
        let Some(&here) = self.items.get(self.focus) else { return false };
        let column = self.column.unwrap_or(here.x + here.w.min(24) / 2);
        let ranked = self.items.iter().enumerate().filter_map(|(place, &there)| {
            let is_level = there.y < here.bottom() && here.y < there.bottom();
            let ahead = (there.min() - here.min()).dot(way.vec());
            let aside = if way.is_horizontal() {
                0
            } else {
                (there.x - column).max(column + 1 - there.right()).max(0)
            };
            let counts = is_level == way.is_horizontal() && ahead != 0 && (wraps || ahead > 0);
            counts.then_some((ahead < 0, ahead, aside, place))
        });
        let Some((.., place)) = ranked.min() else { return false };
        self.focus_on(place);
        self.column = (!way.is_horizontal()).then_some(column);
        true
    }
}
