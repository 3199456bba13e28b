//! Bubbles that swell to cover the view, and shrink away from what comes next.

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::prelude::*;

use crate::view::SIZE;
use crate::view::lettering::INK;

const WIPE: Depth = Depth(900);
/// The ticks in which the view is covered, and again uncovered.
const HALF: u32 = 16;
/// Between bubbles, in pixels. One of three quarters this radius leaves no gap.
const SPACING: i32 = 40;
/// The share of the time by which the top right corner is behind the bottom left.
const LAG: f32 = 0.55;
const RIM: Colour = Colour::hex(0x4fabe3);

/// A change of scene, and what is to be done while the view is covered.
pub struct Wipe<T> {
    pending: Option<T>,
    covered: Ticks,
}

impl<T> Wipe<T> {
    /// One that starts with the view covered, or clear.
    pub fn new(covered: bool) -> Self {
        Self { pending: None, covered: Ticks(if covered { HALF } else { 0 }) }
    }

    pub fn begin(&mut self, change: T) {
        self.pending = Some(change);
    }

    pub fn is_closing(&self) -> bool {
        self.pending.is_some()
    }

    /// Ends it at once, for a scene that has an opening of its own.
    pub fn cut(&mut self) {
        self.covered = Ticks::ZERO;
    }

    /// Returns the change once a tick has passed with the view covered.
    pub fn tick(&mut self) -> Option<T> {
        match self.pending {
            Some(_) if self.covered.0 == HALF => return self.pending.take(),
            Some(_) => self.covered.count_up(),
            None => _ = self.covered.count_down(),
        }
        None
    }

    pub fn draw(&self, list: &mut DrawList) {
        if !self.covered.is_running() {
            return;
        }
        let (pen, cells) = (&mut list.screen(WIPE), SIZE / SPACING + 2);
        let share = self.covered.0 as f32 / HALF as f32;
        for (colour, rim) in [(RIM, 2), (INK, 0)] {
            for (col, row) in (0..cells.x).flat_map(|col| (0..cells.y).map(move |row| (col, row))) {
                let along = (col + cells.y - row) as f32 / cells.element_sum() as f32;
                let along = if self.is_closing() { along } else { 1.0 - along };
                let swell = ((share - along * LAG) / (1.0 - LAG)).min(1.0);
                let radius = (swell * SPACING as f32 * 0.75) as i32;
                if radius > 0 {
                    let centre = ivec2(col * SPACING - row % 2 * SPACING / 2, row * SPACING);
                    pen.circle(centre, radius + rim, colour);
                }
            }
        }
    }
}
