//! The fixed tick.

use serde::{Deserialize, Serialize};

/// How often the world is stepped.
pub const TICKS_PER_SECOND: u32 = 60;

/// A length of simulated time.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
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

/// As on a stopwatch, in minutes, seconds and hundredths: `1:05.50`.
impl std::fmt::Display for Ticks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (seconds, ticks) = (self.0 / TICKS_PER_SECOND, self.0 % TICKS_PER_SECOND);
        write!(f, "{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks * 100 / TICKS_PER_SECOND)
    }
}

/// Turns the time between frames into a number of ticks to run, and a lag to draw them with.
///
/// A display near 60 Hz, such as one at 59.94 Hz, gets exactly one tick a frame and no lag. Any other
/// gets ticks by real time.
///
/// ```
/// let mut clock = bb_engine::time::Clock::default();
/// let ticks: u32 = (0..144).map(|_| clock.advance(1.0 / 144.0)).sum();
/// assert_eq!(ticks, 60);
/// assert!(clock.lag() > 0.0);
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    /// In ticks. At 60 Hz it is kept half way, so that jitter never gives 0 ticks and then 2.
    owed: f64,
    /// The lengths of the last frames, in ticks, newest last.
    recent: [f32; 32],
    /// Whether the display is near 60 Hz.
    in_step: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { owed: 0.5, recent: [1.0; _], in_step: true }
    }
}

impl Clock {
    /// After a longer stall the game resumes where it was instead of racing to catch up.
    const MOST_TICKS_A_FRAME: f64 = 15.0;
    /// How near a tick the mean frame must come to fall in step, and how far it must go to fall out.
    const FALL_IN: f32 = 0.012;
    const FALL_OUT: f32 = 0.025;
    /// A frame of another length, in ticks, is not one refresh of a display near 60 Hz.
    const ONE_REFRESH: std::ops::Range<f32> = 0.55..1.45;

    /// Returns how many ticks are due after a frame that took `seconds`.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let ticks = (seconds.max(0.0) * f64::from(TICKS_PER_SECOND)).min(Self::MOST_TICKS_A_FRAME);
        self.measure(ticks as f32);
        self.owed += ticks;
        let due = self.owed.floor();
        self.owed -= due;
        if self.in_step && Self::ONE_REFRESH.contains(&(ticks as f32)) {
            let most = f64::from(Self::FALL_OUT);
            self.owed += (0.5 - self.owed).clamp(-most, most);
        }
        due as u32
    }

    /// How far behind the last tick this frame is to be drawn, from 0 to 1 tick, so that motion is
    /// even. Give it to [`DrawList::set_lag`](crate::draw::DrawList::set_lag).
    pub fn lag(&self) -> f32 {
        if self.in_step { 0.0 } else { 1.0 - self.owed as f32 }
    }

    /// Goes by many frames, since the jitter of one is far more than the gap from 60 to 62 Hz.
    fn measure(&mut self, ticks: f32) {
        self.recent.rotate_left(1);
        self.recent[self.recent.len() - 1] = ticks;
        let usual = self.recent.iter().filter(|&ticks| Self::ONE_REFRESH.contains(ticks));
        let (count, sum) = usual.fold((0, 0.0), |(count, sum), ticks| (count + 1, sum + ticks));
        let within = if self.in_step { Self::FALL_OUT } else { Self::FALL_IN };
        self.in_step = 2 * count >= self.recent.len() && (sum / count as f32 - 1.0).abs() < within;
    }
}
