//! Keeps a window with no vertical sync from drawing as fast as it can.

use std::time::{Duration, Instant};

use crate::time::TICKS_PER_SECOND;

/// In hertz: the pace where there is no display to keep up with.
const SLOWEST: f64 = TICKS_PER_SECOND as f64;
/// In hertz: the limit while the display's rate is not known.
const FASTEST: f64 = 540.0;
/// The limit is this much above the display's rate, so that the display is never held back.
const HEADROOM: f64 = 1.003;
/// When this many frames in a row come faster than any display, there is no vertical sync.
const PROOF: u32 = 30;

pub(crate) struct Pace {
    /// The most frames in a second.
    rate: f64,
    /// How many frames in a row have had to wait.
    held_back: u32,
    /// When the last frame was due. Counting from here keeps a late wake from adding up.
    due: Instant,
    started: Instant,
}

impl Pace {
    pub(crate) fn new(refresh_rate: Option<f64>) -> Self {
        let now = Instant::now();
        let mut pace = Self { rate: SLOWEST, held_back: 0, due: now, started: now };
        pace.set_refresh_rate(refresh_rate);
        pace
    }

    pub(crate) fn set_refresh_rate(&mut self, hertz: Option<f64>) {
        (self.rate, self.held_back) = (hertz.unwrap_or(FASTEST).clamp(SLOWEST, FASTEST), 0);
    }

    /// Sleeps until a frame may start, and returns the seconds since the last one did.
    pub(crate) fn wait(&mut self) -> f64 {
        let (sleep, length) = self.next(Instant::now());
        std::thread::sleep(sleep);
        length.as_secs_f64()
    }

    fn next(&mut self, now: Instant) -> (Duration, Duration) {
        let shortest = Duration::from_secs_f64((self.rate * HEADROOM).recip());
        self.due = (self.due + shortest).max(now);
        // A frame may start a little early. A display's own rhythm is then left alone, jitter and all.
        let start = (self.due - shortest / 4).max(now);
        self.held_back = if start > now { self.held_back.saturating_add(1) } else { 0 };
        if self.rate == FASTEST && self.held_back >= PROOF {
            self.rate = SLOWEST;
        }
        (start - now, start - std::mem::replace(&mut self.started, start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Clock;

    #[test]
    fn with_no_vertical_sync_it_sleeps_and_each_frame_is_one_tick() {
        for (known, settling) in [(Some(0.0), 0), (Some(60.0), 0), (None, 100)] {
            let (mut pace, mut clock) = (Pace::new(known), Clock::default());
            let mut now = pace.due;
            for frame in 0..2000 {
                now += Duration::from_micros(200 + frame % 5 * 200);
                let (sleep, length) = pace.next(now);
                let ticks = clock.advance(length.as_secs_f64());
                assert!(frame < settling || (sleep > Duration::from_millis(10) && ticks == 1));
                now += sleep;
            }
        }
    }

    #[test]
    fn a_display_that_jitters_is_never_held_back() {
        for hertz in [59.94, 60.0, 75.0, 144.0, 240.0] {
            for mut pace in [Pace::new(Some(hertz)), Pace::new(None)] {
                let start = pace.due;
                for frame in 1..2000 {
                    let refreshes = f64::from(frame) + f64::from(frame % 7) * 0.025;
                    let now = start + Duration::from_secs_f64(refreshes / hertz);
                    assert_eq!(pace.next(now).0, Duration::ZERO);
                }
            }
        }
    }
}
