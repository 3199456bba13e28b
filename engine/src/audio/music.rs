//! Looping tunes, and the fades between them.

use std::sync::Mutex;
use std::time::Duration;

use super::SAMPLE_RATE;
use super::decode::Frame;
use super::looped::Looped;
use super::resample::Resampled;

/// Anything faster would click.
const SHORTEST_FADE: Duration = Duration::from_millis(5);

pub(crate) struct Tune {
    frames: Resampled<Looped>,
    /// From 0 to 1. The gain is its sine, so that a cross-fade keeps its loudness.
    presence: f64,
    /// Presence gained each frame, or lost if negative.
    step: f64,
}

impl Tune {
    pub(crate) fn new(looped: Looped) -> Self {
        let rate = looped.rate;
        Self { frames: Resampled::new(looped, rate, 1.0), presence: 0.0, step: 0.0 }
    }

    /// The next frame, until it has faded out.
    fn next(&mut self) -> Option<Frame> {
        self.presence = (self.presence + self.step).min(1.0);
        let frame = self.frames.next().filter(|_| self.presence > 0.0)?;
        let gain = libm::sinf(self.presence as f32 * std::f32::consts::FRAC_PI_2);
        Some(frame.map(|sample| sample * gain))
    }
}

/// A change of music: to another tune, or to none.
pub(crate) struct Cue {
    pub tune: Option<Tune>,
    pub fade: Duration,
}

/// Carries the latest cue to the output. It is not a queue, so it cannot grow while nothing plays.
#[derive(Default)]
pub(crate) struct CueSlot(Mutex<Option<Cue>>);

impl CueSlot {
    pub(crate) fn put(&self, cue: Cue) {
        if let Ok(mut slot) = self.0.lock() {
            *slot = Some(cue);
        }
    }

    /// Never waits, as the sound device's thread calls it.
    pub(crate) fn take(&self) -> Option<Cue> {
        self.0.try_lock().ok()?.take()
    }
}

/// The tune that is playing and those still fading out.
#[derive(Default)]
pub(crate) struct Deck(Vec<Tune>);

impl Deck {
    pub(crate) fn change(&mut self, cue: Cue) {
        let step = 1.0 / (cue.fade.max(SHORTEST_FADE).as_secs_f64() * f64::from(SAMPLE_RATE));
        for leaving in &mut self.0 {
            leaving.step = leaving.step.min(-step);
        }
        self.0.extend(cue.tune.map(|tune| Tune { step, ..tune }));
    }

    pub(crate) fn frame(&mut self) -> Frame {
        let mut sum = [0.0; 2];
        self.0.retain_mut(|tune| {
            tune.next().map(|[left, right]| sum = [sum[0] + left, sum[1] + right]).is_some()
        });
        sum
    }
}
