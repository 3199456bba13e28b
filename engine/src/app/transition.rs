//! What covers the view while the scene changes behind it.

use super::Go;
use crate::draw::{Depth, DrawList, Pen};
use crate::geom::{Rect, ivec2};
use crate::time::Ticks;
use crate::ui::{self, Theme};

const DEPTH: Depth = Depth(ui::DEPTH.0 + 300);
/// Between bubbles, in pixels. One of three quarters this radius leaves no gap.
const SPACING: i32 = 40;
/// The share of the time by which the last bubble is behind the first.
const LAG: f32 = 0.55;

/// A way to cover the view and uncover it again.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    /// The time that each half takes.
    pub half: Ticks,
    /// Covers a share of the view, from 0 to 1. It is told whether that share is growing.
    pub draw: fn(&mut Pen<'_>, &Theme, f32, bool),
}

impl Transition {
    /// To the theme's ink and back.
    pub const FADE: Self = Self {
        half: Ticks(12),
        draw: |pen, theme, share, _| pen.rect(pen.view(), theme.ink.faded(share)),
    };

    /// A circle that closes on the middle of the view.
    pub const IRIS: Self = Self {
        half: Ticks(18),
        draw: |pen, theme, share, _| {
            let reach = pen.view().size().as_vec2().length() / 2.0;
            pen.iris(pen.view().centre(), ((1.0 - share) * reach) as i32, theme.ink);
        },
    };

    /// An edge that crosses from left to right.
    pub const WIPE: Self = Self {
        half: Ticks(14),
        draw: |pen, theme, share, is_closing| {
            let (view, w) = (pen.view(), (pen.view().w as f32 * share) as i32);
            pen.rect(Rect { x: if is_closing { 0 } else { view.w - w }, w, ..view }, theme.ink);
        },
    };

    /// Bubbles that swell from the bottom left, and shrink away to the top right.
    pub const BUBBLES: Self = Self { half: Ticks(16), draw: bubbles };
}

fn bubbles(pen: &mut Pen<'_>, theme: &Theme, share: f32, is_closing: bool) {
    let cells = pen.view().size() / SPACING + 2;
    for (colour, rim) in [(theme.highlight[0].mixed(theme.gauge, 0.4), 2), (theme.ink, 0)] {
        for (col, row) in (0..cells.x).flat_map(|col| (0..cells.y).map(move |row| (col, row))) {
            let along = (col + cells.y - row) as f32 / cells.element_sum() as f32;
            let along = if is_closing { along } else { 1.0 - along };
            let swell = ((share - along * LAG) / (1.0 - LAG)).min(1.0);
            let radius = (swell * SPACING as f32 * 0.75) as i32;
            if radius > 0 {
                let centre = ivec2(col * SPACING - row % 2 * SPACING / 2, row * SPACING);
                pen.circle(centre, radius + rim, colour);
            }
        }
    }
}

/// A transition as it goes, and what is to be done once the view is covered.
pub(super) struct Curtain {
    transition: Transition,
    /// With the place of the scene that asked.
    pending: Option<(usize, Go)>,
    covered: Ticks,
}

impl Curtain {
    pub(crate) fn new(transition: Transition) -> Self {
        Self { transition, pending: None, covered: Ticks::ZERO }
    }

    pub(crate) fn close(&mut self, from: usize, go: Go) {
        self.pending = Some((from, go));
    }

    /// Opens again with nothing done.
    pub(crate) fn abandon(&mut self) {
        self.pending = None;
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.pending.is_some()
    }

    pub(crate) fn reveal(&mut self) {
        self.covered = self.transition.half;
    }

    pub(crate) fn cut(&mut self) {
        self.covered = Ticks::ZERO;
    }

    /// Returns what is to be done, once a tick has passed with the view covered.
    pub(crate) fn tick(&mut self) -> Option<(usize, Go)> {
        match self.pending {
            Some(_) if self.covered >= self.transition.half => return self.pending.take(),
            Some(_) => self.covered.count_up(),
            None => _ = self.covered.count_down(),
        }
        None
    }

    pub(crate) fn draw(&self, list: &mut DrawList, theme: &Theme) {
        if self.covered.is_running() {
            let share = self.covered.0 as f32 / self.transition.half.0 as f32;
            (self.transition.draw)(&mut list.screen(DEPTH), theme, share, self.is_closing());
        }
    }
}
