//! Keeps a window with no vertical sync from drawing as fast as it can.

use std::time::{Duration, Instant};

/// A shade faster than the tick, so that a 60 Hz display is never held back, and near enough to it
/// that the clock gives one tick for each frame.
const SHORTEST_FRAME: Duration = Duration::from_micros(16_620);
/// A frame may start this early. A display's own rhythm is then left alone, jitter and all.
const SLACK: Duration = Duration::from_millis(4);

pub(super) struct Pace {
    /// When the last frame was due. Counting from here keeps a late wake from adding up.
    due: Instant,
    started: Instant,
}

impl Pace {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { due: now, started: now }
    }

    /// Sleeps until a frame may start, and returns the seconds since the last one did.
    pub fn wait(&mut self) -> f64 {
        let now = Instant::now();
        let (sleep, length) = self.next(now);
        std::thread::sleep(sleep);
        length.as_secs_f64()
    }

    fn next(&mut self, now: Instant) -> (Duration, Duration) {
        self.due = (self.due + SHORTEST_FRAME).max(now);
        let start = (self.due - SLACK).max(now);
        (start - now, start - std::mem::replace(&mut self.started, start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Clock;

    #[test]
    fn with_no_vertical_sync_it_sleeps_and_each_frame_is_one_tick() {
        let (mut pace, mut clock) = (Pace::new(), Clock::default());
        let mut now = pace.due;
        for frame in 0..2000 {
            now += Duration::from_millis(1 + frame % 5);
            let (sleep, length) = pace.next(now);
            assert!(sleep > Duration::from_millis(10));
            assert_eq!(clock.advance(length.as_secs_f64()), 1);
            now += sleep;
        }
    }

    #[test]
    fn a_60_hz_display_that_jitters_is_never_held_back() {
        let mut pace = Pace::new();
        let start = pace.due;
        for frame in 1..2000 {
            let now = start + Duration::from_micros(frame * 16_667 + frame % 7 * 400);
            assert_eq!(pace.next(now).0, Duration::ZERO);
        }
    }
}
