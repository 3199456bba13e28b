//! Which frame a tag shows at a given age.

use std::ops::{Range, RangeInclusive};

use serde::Deserialize;

use super::Picture;
use crate::time::Ticks;

/// A frame, and its ticks when the whole sheet is played forward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub picture: Picture,
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    #[serde(alias = "ping-pong", alias = "ping_pong")]
    Pingpong,
    PingpongReverse,
}

/// A run of a sheet's frames in time. It lists no steps, so its size does not grow with the run.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub frames: RangeInclusive<usize>,
    backward: bool,
    /// Ticks in one pass over the frames.
    pass: u64,
    /// Ticks before it starts again: a pass, and for ping-pong the way back over the inner frames.
    cycle: u64,
    /// Ticks of the frame at which ping-pong turns round.
    turn: u64,
    /// The age at which it holds still.
    stop: Option<u64>,
}

impl Timeline {
    /// With no `repeats` it loops. As in Aseprite, each way of a ping-pong counts as one repeat.
    pub(crate) fn new(
        all: &[Frame],
        frames: RangeInclusive<usize>,
        way: Direction,
        repeats: u16,
    ) -> Self {
        let (from, to) = (all[*frames.start()], all[*frames.end()]);
        let backward = matches!(way, Direction::Reverse | Direction::PingpongReverse);
        let (first, last) = if backward { (to, from) } else { (from, to) };
        let (pass, first, turn) =
            (to.end - from.start, first.end - first.start, last.end - last.start);
        let repeats = u64::from(repeats);
        let bounces = matches!(way, Direction::Pingpong | Direction::PingpongReverse);
        let (cycle, stop) = if bounces && frames.start() != frames.end() {
            let cycle = 2 * pass - first - turn;
            let rest = if repeats % 2 == 1 { pass } else { first };
            (cycle, cycle.saturating_mul(repeats / 2).saturating_add(rest))
        } else {
            (pass, pass.saturating_mul(repeats))
        };
        Self { frames, backward, pass, cycle, turn, stop: (repeats > 0).then_some(stop) }
    }

    /// The time until it holds still or, if it loops, starts again.
    pub(crate) fn length(&self) -> Ticks {
        Ticks(self.stop.unwrap_or(self.cycle).try_into().unwrap_or(u32::MAX))
    }

    /// Each frame of the first round, with how long it shows.
    pub(crate) fn steps(&self, all: &[Frame]) -> impl Iterator<Item = (Picture, Ticks)> {
        self.showings(all).map(|(index, ages)| (all[index].picture, Ticks(ages.end - ages.start)))
    }

    /// The index in `all` of each frame of the first round, with the ages at which it shows.
    pub(crate) fn showings(&self, all: &[Frame]) -> impl Iterator<Item = (usize, Range<u32>)> {
        let (mut age, last) = (0, self.cycle.min(self.length().0.into()));
        std::iter::from_fn(move || {
            let now = (age < last).then_some(age as u32)?;
            let index = self.frame_at(all, Ticks(now));
            age += all[index].end - all[index].start;
            Some((index, now..age.min(last) as u32))
        })
    }

    pub(crate) fn loops(&self) -> bool {
        self.stop.is_none()
    }

    /// The index in `all` of the frame that shows at `age`.
    #[inline]
    pub(crate) fn frame_at(&self, all: &[Frame], age: Ticks) -> usize {
        let age = u64::from(age.0).min(self.stop.map_or(u64::MAX, |stop| stop - 1)) % self.cycle;
        let along = if age < self.pass { age } else { 2 * self.pass - self.turn - 1 - age };
        let along = if self.backward { self.pass - 1 - along } else { along };
        let run = &all[self.frames.clone()];
        self.frames.start() + run.partition_point(|frame| frame.end <= run[0].start + along)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_too_long_to_count_plays_without_end() {
        // Each stands for a million frames of the greatest duration.
        let frame = |at: u64| Frame {
            picture: Picture::placeholder(),
            start: at << 48,
            end: (at + 1) << 48,
        };
        let frames = [0, 1, 2].map(frame);
        for way in [Direction::Forward, Direction::Pingpong] {
            let timeline = Timeline::new(&frames, 0..=2, way, u16::MAX);
            assert_eq!(timeline.length(), Ticks(u32::MAX));
            assert_eq!(timeline.frame_at(&frames, Ticks(u32::MAX)), 0);
        }
    }
}
