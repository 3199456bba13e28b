//! The fixed tick.

use serde::Serialize;

/// How often the world is stepped.
pub const TICKS_PER_SECOND: u32 = 60;

/// A length of simulated time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// No time.
    pub const ZERO: Self = Self(0);

    /// The whole number of ticks nearest to `seconds`.
    pub const fn seconds(seconds: f32) -> Self {
        Self((seconds * TICKS_PER_SECOND as f32 + 0.5) as u32)
    }

    /// This time in seconds.
    pub fn as_seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }

    /// Whether a countdown still has time left.
    pub fn is_running(self) -> bool {
        self.0 > 0
    }

    /// Takes a tick off a countdown, and returns true on the tick that it reaches zero.
    pub fn count_down(&mut self) -> bool {
        let last = self.0 == 1;
        self.0 = self.0.saturating_sub(1);
        last
    }

    /// Adds a tick to a stopwatch.
    #[inline]
    pub fn count_up(&mut self) {
        self.0 = self.0.saturating_add(1);
    }
}

/// Turns the time between frames into a number of ticks to run.
///
/// ```
/// let mut clock = bb_engine::time::Clock::default();
/// let ticks: u32 = (0..144).map(|_| clock.advance(1.0 / 144.0)).sum();
/// assert_eq!(ticks, 60);
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    /// In ticks. It starts half way, so that jitter in a 60 Hz display never gives 0 ticks and then 2.
    owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { owed: 0.5 }
    }
}

impl Clock {
    /// After a longer stall the game resumes where it was instead of racing to catch up.
    const MOST_TICKS_A_FRAME: f64 = 15.0;
    /// A display this near 60 Hz, such as one at 59.94 Hz, gets exactly one tick a frame.
    const SNAP: f64 = 0.01;

    /// Returns how many ticks are due after a frame that took `seconds`.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let ticks = seconds.max(0.0) * f64::from(TICKS_PER_SECOND);
        let snapped = if (ticks - 1.0).abs() < Self::SNAP { 1.0 } else { ticks };
        self.owed += snapped.min(Self::MOST_TICKS_A_FRAME);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }
}
