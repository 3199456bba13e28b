//! A replay that is played in place of the player's buttons.

use std::iter::Peekable;

use bb_engine::prelude::*;

use crate::play::Recording;

/// Its last moment stays on show for this long.
const LINGER: Ticks = Ticks(100);

pub(crate) struct Script {
    ticks: Peekable<Box<dyn Iterator<Item = Buttons>>>,
    spent_for: Ticks,
}

impl Script {
    pub(crate) fn of(recording: &Recording) -> Self {
        let ticks: Box<dyn Iterator<Item = _>> = Box::new(recording.replay.ticks());
        Self { ticks: ticks.peekable(), spent_for: Ticks::ZERO }
    }

    /// A level that `is_over` goes on for the picture's sake. Any other holds its last tick.
    pub(crate) fn next(&mut self, is_over: bool) -> Option<Buttons> {
        self.spent_for.0 += u32::from(is_over || self.ticks.peek().is_none());
        self.ticks.next().or(is_over.then_some(Buttons::NONE))
    }

    /// Whether it has been shown to its end.
    pub(crate) fn is_spent(&self) -> bool {
        self.spent_for > LINGER
    }
}
