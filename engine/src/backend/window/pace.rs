//! Keeps a window with no vertical sync from drawing as fast as it can.

use std::time::{Duration, Instant};

/// A shade faster than the tick, so that a 60 Hz display is never held back, and near enough to it
/// that the clock gives one tick for each frame.
const SHORTEST_FRAME: Duration = Duration::from_micros(16_620);

pub(super) struct Pace {
    /// When the last frame was due. Counting from here keeps a late wake from adding up.
    due: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { due: Instant::now() }
    }

    /// Sleeps until the frame is due, and returns the seconds since the last one was.
    pub fn wait(&mut self) -> f64 {
        let (now, last) = (Instant::now(), self.due);
        self.due = (last + SHORTEST_FRAME).max(now);
        std::thread::sleep(self.due - now);
        (self.due - last).as_secs_f64()
    }
}
