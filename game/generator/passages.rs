//! What lies between two rooms. Each can be crossed both ways, with a tile of slack in every jump.

use std::ops::Range;

use bb_engine::prelude::*;

use super::canvas::{AIR, BUBBLE, Canvas, LADDER, LEDGE, ROCK, SPRING, WATER};

/// How far below its floor a passage may be dug, in tiles.
pub(crate) const DEPTH: i32 = 4;
/// The level ground that is left at each end.
const VERGE: i32 = 2;
/// A height that no jump mounts, even from a ramp.
const OUT_OF_REACH: i32 = 6;

/// Builds a passage.
pub(crate) type Passage = fn(&mut Span);

/// A pen for a passage that starts out level and clear. `x` counts from its left end and `y` up
/// from its floor, so that things stand at 0 and the floor itself is at -1.
pub(crate) struct Span<'a> {
    pub canvas: &'a mut Canvas,
    /// Whether it has steps in place of slopes.
    pub built: bool,
    /// The kind that hides and shows in its floor.
    pub trap: &'static str,
    /// The left end of its floor.
    pub foot: Cell,
    pub width: i32,
    /// How high it may be dug: 7 or more.
    pub room: i32,
    /// Whether it has no ceiling.
    pub sky: bool,
}

impl Span<'_> {
    fn cell(&self, x: i32, y: i32) -> Cell {
        self.foot.offset(ivec2(x, -1 - y))
    }

    fn fill(&mut self, xs: Range<i32>, ys: Range<i32>, symbol: char) {
        let (first, last) = (self.cell(xs.start, ys.end - 1), self.cell(xs.end, ys.start - 1));
        self.canvas.fill(first.col..last.col, first.row..last.row, symbol);
    }

    fn put(&mut self, x: i32, y: i32, symbol: char) {
        self.fill(x..x + 1, y..y + 1, symbol);
    }

    fn roll(&mut self, range: Range<i32>) -> i32 {
        self.canvas.random.range(range)
    }

    /// All but the verges.
    fn inner(&self) -> Range<i32> {
        VERGE..self.width - VERGE
    }

    /// Rock from a height up to the ceiling or, under the sky, to more than a jump.
    fn hang(&mut self, xs: Range<i32>, from: i32) {
        self.fill(xs, from..if self.sky { OUT_OF_REACH } else { self.room }, ROCK);
    }

    /// Raises the ceiling to a dome of this height, as far as there is room.
    fn vault(&mut self, height: i32) {
        for x in 0..self.width {
            let from_end = x.min(self.width - 1 - x);
            self.fill(x..x + 1, 0..height.min(self.room).min(6 + from_end), AIR);
        }
    }

    fn spike_pit(&mut self, xs: Range<i32>) {
        let spike = self.canvas.symbol("spike", "hides = false");
        self.fill(xs.clone(), -2..0, AIR);
        self.fill(xs, -3..-2, spike);
    }

    /// A pool whose bed shelves at each end.
    fn pool(&mut self) {
        let Range { start, end } = self.inner();
        (0..DEPTH)
            .for_each(|deep| self.fill(start + deep / 2..end - deep / 2, -1 - deep..-deep, WATER));
        self.welcome_monsters(start + 2..end - 2, -3..-1);
    }

    fn welcome_monsters(&mut self, xs: Range<i32>, ys: Range<i32>) {
        for cell in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
            let cell = self.cell(cell.0, cell.1);
            self.canvas.turf[cell] = true;
        }
    }

    fn perch(&mut self, x: i32, y: i32) {
        self.canvas.perches.push(self.cell(x, y));
    }

    /// A wall too high to jump, with `means` of getting over it at a distance from each side.
    fn wall(&mut self, means: char, away: i32) -> (Range<i32>, i32) {
        self.vault(10);
        let (height, half) = ((self.room - 3).min(self.roll(5..7)), self.roll(2..4));
        let xs = self.width / 2 - half..self.width / 2 + half;
        self.fill(xs.clone(), 0..height, ROCK);
        let reach = if means == LADDER { height } else { 1 };
        for x in [xs.start - away, xs.end - 1 + away] {
            self.fill(x..x + 1, 0..reach, means);
        }
        (xs, height)
    }
}

/// Ground that rises to a top and falls again.
pub(crate) fn hills(span: &mut Span) {
    span.vault(10);
    let (mut left, mut right, mut y) = (1, span.width - 1, 0);
    while right - left >= 9 && y < span.room - 5 {
        let rise = if span.built { span.roll(1..3) } else { 1 };
        span.fill(left..right, y..y + rise, ROCK);
        if !span.built {
            span.put(left, y, '/');
            span.put(right - 1, y, '\\');
        }
        let least = if span.built { 2 } else { 1 };
        (left, right, y) = (left + span.roll(least..4), right - span.roll(least..4), y + rise);
    }
    span.welcome_monsters(left..right, y..span.room);
    span.perch((left + right) / 2, y + 3);
}

/// Pillars and ledges over spikes.
pub(crate) fn stepping_stones(span: &mut Span) {
    span.vault(9);
    let Range { start: mut x, end } = span.inner();
    span.spike_pit(x..end);
    let (mut y, pillars) = (0, span.canvas.random.chance(0.6));
    while end - x > 3 {
        x += span.roll(2..4).min(end - x - 3);
        let width = span.roll(2..4).min(end - x - 1);
        y = (y + span.roll(-1..3)).clamp(0, 2);
        if pillars {
            span.fill(x..x + width, -3..y, ROCK);
        } else {
            span.fill(x..x + width, y - 1..y, LEDGE);
        }
        x += width;
        if y == 2 {
            span.perch(x - 1, y + 3);
        }
    }
}

/// A dip that keeps a monster, with a ledge to get over it by.
pub(crate) fn hollow(span: &mut Span) {
    span.vault(8);
    let (xs, middle) = (span.inner(), span.width / 2);
    span.fill(xs.clone(), -2..0, AIR);
    span.fill(middle - 2..middle + 2, 0..1, LEDGE);
    span.welcome_monsters(xs.start + 1..xs.end - 1, -2..0);
    span.welcome_monsters(xs, 4..span.room);
}

/// A raised floor, and ledges that climb from it to a perch.
pub(crate) fn decks(span: &mut Span) {
    span.vault(13);
    let xs = span.inner();
    span.fill(xs.clone(), 0..1, ROCK);
    span.welcome_monsters(xs.start + 2..xs.end - 2, 1..span.room);
    let (mut x, mut y, mut way) = (span.width / 2 - 2, 1, span.canvas.pick(&[-1, 1]));
    while y + 5 <= span.room.min(13) {
        (x, y, way) = (x + way * if y == 1 { 2 } else { 5 }, y + 3, -way);
        span.fill(x..x + 4, y - 1..y, LEDGE);
    }
    span.perch(x + 2, y);
}

/// Open water, with rafts for those who would stay dry.
pub(crate) fn lake(span: &mut Span) {
    span.vault(8);
    span.pool();
    let Range { start: mut x, end } = span.inner();
    while end - x > 5 {
        x += span.roll(3..5);
        let y = span.roll(0..2);
        span.fill(x..x + 2, y..y + 1, LEDGE);
        x += 2;
    }
    span.perch(span.width / 2, -DEPTH);
}

/// Water that has to be swum through, under a wall.
pub(crate) fn sump(span: &mut Span) {
    span.pool();
    let (half, middle) = (span.roll(1..span.width / 2 - 4), span.width / 2);
    span.hang(middle - half..middle + half, -2);
    span.hang(middle - half - 1..middle + half + 1, 3);
    span.perch(middle, -DEPTH);
}

/// Trap doors over spikes, with a pillar to wait on.
pub(crate) fn trap_bridge(span: &mut Span) {
    let (xs, middle) = (span.inner(), span.width / 2);
    span.spike_pit(xs.clone());
    span.fill(xs, -1..0, '_');
    span.fill(middle - 1..middle + 1, -3..0, ROCK);
    span.perch(middle - 4, 3);
}

/// A platform that goes to and fro over spikes.
pub(crate) fn ferry(span: &mut Span) {
    span.vault(8);
    span.spike_pit(span.inner());
    let platform = span.canvas.symbol("platform", "speed = 4, pause = 0.7");
    span.put(span.width / 2, -1, platform);
    span.perch(span.width / 2, 3);
}

/// A low tunnel whose traps come out in a wave, with safe ground between them.
pub(crate) fn gauntlet(span: &mut Span) {
    let xs = span.inner();
    span.hang(xs.clone(), 2);
    span.hang(xs.start - 1..xs.end + 1, 4);
    let (trap, stride) = (span.trap, span.roll(4..6));
    for (turn, x) in (xs.start + 1..xs.end - 1).step_by(stride as usize).enumerate() {
        let fields = format!("out = 1, hidden = 1.5, delay = {}", turn as f32 / 2.0);
        let symbol = span.canvas.symbol(trap, &fields);
        span.fill(x..x + 2, 0..1, symbol);
    }
}

/// A wall with a spring on each side.
pub(crate) fn spring_wall(span: &mut Span) {
    let (xs, height) = span.wall(SPRING, 2);
    span.welcome_monsters(xs, height + 2..span.room);
}

/// A wall with a bubble on each side.
pub(crate) fn bubble_wall(span: &mut Span) {
    let (xs, height) = span.wall(BUBBLE, 2);
    if span.room - height > 4 {
        span.perch(xs.start, height + 3);
    }
}

/// A wall with a ladder on each side, and a trap on top.
pub(crate) fn ladder_wall(span: &mut Span) {
    let (_, height) = span.wall(LADDER, 1);
    let trap = span.canvas.symbol(span.trap, "");
    span.fill(span.width / 2 - 1..span.width / 2 + 1, height..height + 1, trap);
}

/// A wall that a switch takes away, as it lays a bridge over spikes.
pub(crate) fn colour_gate(span: &mut Span) {
    let middle = span.width / 2;
    let [wall, bridge] = ["blue", "gold"]
        .map(|hue| span.canvas.symbol("color_block", &format!("color = \"{hue}\"")));
    let switch = span.canvas.symbol("color_switch", "");
    span.spike_pit(middle - 3..middle + 4);
    span.fill(middle - 3..middle + 4, -1..0, bridge);
    span.hang(middle - 1..middle + 2, 3);
    span.fill(middle..middle + 1, 0..3, wall);
    for x in [middle - 5, middle + 5] {
        span.put(x, 3, switch);
    }
}

/// Spikes too wide to jump, and a ceiling to cross them on.
pub(crate) fn overhead(span: &mut Span) {
    const CEILING: i32 = 5;
    let width = span.width;
    span.fill(0..width, 0..CEILING, AIR);
    span.hang(0..width, CEILING);
    span.spike_pit(3..width - 3);
    for (direction, from_end) in [("down", 0), ("up", 1)] {
        let zone = span.canvas.symbol("gravity", &format!("direction = \"{direction}\""));
        for x in [from_end, width - 1 - from_end] {
            span.fill(x..x + 1, 0..CEILING, zone);
        }
    }
    span.put(width / 2, CEILING - 1, 'v');
    span.perch(width / 2, 1);
}
