//! What the HUD tells of linked things that may be out of view: which way they are, and a timer's time.

use bb_engine::draw::{Align, Pen};
use bb_engine::prelude::*;

use super::SIZE;
use super::lettering::{GOLD, INK, TEXT, WHITE};
use super::marks::{self, draw_mark};
use crate::elements::{earshot, timer};
use crate::rules::{Signal, World};

/// For how long a mark points the way.
const POINTING: Ticks = Ticks(80);
/// How far in from the edge of the view it is, and the length of its arrow, in pixels.
const INSET: i32 = 26;
const ARROW: i32 = 5;
/// The most timers that are shown, where the first is, and how far apart they are.
const MOST_TIMERS: usize = 3;
const COUNTDOWN: IVec2 = ivec2(SIZE.x / 2, 6);
const LINE: i32 = 18;

/// The signals that have just worked something out of view, each with where that is and its time left.
#[derive(Default)]
pub(super) struct Pointers(Vec<(Signal, IVec2, Ticks)>);

impl Pointers {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn tick(&mut self, world: &World, view: Rect) {
        self.0.retain_mut(|(_, at, left)| !left.count_down() && !view.contains(*at));
        let unseen =
            world.events().iter().filter(|it| it.cue.far && !view.contains(it.at.as_ivec2()));
        for event in unseen {
            let is_timer = world.get(event.source).is_none_or(|it| it.kind() == timer::KIND.name);
            let mut needs = world.state.signals.needs(event.source).iter().map(|need| need.signal);
            if let Some(signal) = needs.find(|&signal| marks::is_marked(world, signal))
                && self.0.iter().all(|pointer| (pointer.0, pointer.2) != (signal, POINTING))
                && !is_timer
                && earshot::is_news(world, event.source)
            {
                self.0.retain(|pointer| pointer.0 != signal);
                self.0.push((signal, event.at.as_ivec2(), POINTING));
            }
        }
    }

    /// `pen` draws on the screen.
    pub(super) fn draw(&self, world: &World, view: Rect, pen: &mut Pen<'_>) {
        for &(signal, at, left) in &self.0 {
            let place = (at - view.min()).clamp(IVec2::splat(INSET), SIZE - INSET);
            let beyond = at - view.min() - place;
            let way = if beyond.x.abs() >= beyond.y.abs() { IVec2::X } else { IVec2::Y };
            let (way, nudge) = (way * beyond.signum(), (left.0 / 8 % 2) as i32);
            draw_mark(pen, signal.index(), place, world.state.signals.is_on(signal));
            for (rim, colour) in [(1, INK), (0, marks::colour(signal.index()))] {
                for row in -rim..ARROW + rim {
                    let (middle, half) = (place + way * (7 + nudge + row), ARROW - 1 - row + rim);
                    pen.line(middle - way.perp() * half, middle + way.perp() * half, colour);
                }
            }
        }
    }
}

/// Shows the time left on the timers that the hero has started, in seconds and tenths.
pub(super) fn draw_countdowns(world: &World, pen: &mut Pen<'_>) {
    let heeded = world.find_all(timer::KIND.name).filter(|&id| timer::is_heeded(world, id));
    let running = heeded.filter_map(|id| Some((id, timer::left(world, id)?)));
    for (row, (id, left)) in (0..).zip(running.take(MOST_TIMERS)) {
        let (at, tenths) =
            (COUNTDOWN + ivec2(0, row * LINE), (left.0 * 10).div_ceil(Ticks::seconds(1.0).0));
        let style = TEXT.coloured(if left <= timer::HURRY { GOLD } else { WHITE });
        let style = style.scaled(2).aligned(Align::Left);
        pen.text(format_args!("{}.{}", tenths / 10, tenths % 10), at - ivec2(8, 0), style);
        if let Some(signal) = world.state.signals.sends(id) {
            draw_mark(pen, signal.index(), at + ivec2(-18, 7), true);
        }
    }
}
