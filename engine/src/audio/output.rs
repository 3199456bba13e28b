//! The end of the chain: effects and music, each at its volume, through a limiter.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use rodio::mixer::MixerSource;
use rodio::source::{Limit, LimitSettings};
use rodio::{ChannelCount, SampleRate, Source};

use super::SAMPLE_RATE;
use super::decode::Frame;
use super::music::{CueSlot, Deck};

pub(crate) const CHANNELS: ChannelCount = ChannelCount::new(2).unwrap();
pub(crate) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).unwrap();

/// With no attack time, not one sample gets past the threshold.
const LIMITER: LimitSettings = LimitSettings {
    threshold: -1.0,
    knee_width: 4.0,
    attack: Duration::ZERO,
    release: Duration::from_millis(120),
};
/// The most that a volume moves in a frame: all the way in 20 ms, so that a slider does not crackle.
const GLIDE: f32 = 1.0 / (0.02 * SAMPLE_RATE as f32);

/// The endless stereo mix of an [`Audio`](super::Audio), at [`SAMPLE_RATE`].
///
/// Sound moves on only as it is read. Give it to `backend::speakers::Speakers`, or read it yourself.
pub struct Output(Box<Limit<Interleaved<Buses>>>);

impl Output {
    pub(super) fn new(effects: MixerSource, controls: Arc<Controls>) -> Self {
        let buses = Buses { effects, music: Deck::default(), controls, volumes: None };
        Self(Box::new(Interleaved::new(buses).limit(LIMITER)))
    }

    /// Fills `samples` with what comes next: left, right, left and so on, each between -1 and 1.
    pub fn render(&mut self, samples: &mut [f32]) {
        samples.fill_with(|| self.0.next().unwrap_or_default());
    }
}

/// What the game's thread sets and the output's thread reads.
#[derive(Default)]
pub(crate) struct Controls {
    pub effects_volume: Volume,
    pub music_volume: Volume,
    pub cue: CueSlot,
}

pub(crate) struct Volume(AtomicU32);

impl Default for Volume {
    fn default() -> Self {
        Self(AtomicU32::new(1.0_f32.to_bits()))
    }
}

impl Volume {
    pub(crate) fn set(&self, volume: f32) {
        self.0.store(volume.to_bits(), Relaxed);
    }

    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }
}

struct Buses {
    effects: MixerSource,
    music: Deck,
    controls: Arc<Controls>,
    /// Of effects and of music. They start where they are set, so a muted game opens in silence.
    volumes: Option<[f32; 2]>,
}

impl Iterator for Buses {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if let Some(cue) = self.controls.cue.take() {
            self.music.change(cue);
        }
        let wanted = [self.controls.effects_volume.get(), self.controls.music_volume.get()];
        let volumes = self.volumes.get_or_insert(wanted);
        for (volume, wanted) in volumes.iter_mut().zip(wanted) {
            *volume = wanted.clamp(*volume - GLIDE, *volume + GLIDE);
        }
        // rodio's mixer gives `None` while it is empty, and goes on when it is not.
        let effect = |mixer: &mut MixerSource| mixer.next().unwrap_or_default();
        let music = self.music.frame();
        Some(music.map(|music| effect(&mut self.effects) * volumes[0] + music * volumes[1]))
    }
}

/// Frames at the output's rate, as a rodio source.
pub(crate) struct Interleaved<I> {
    frames: I,
    right: Option<f32>,
}

impl<I> Interleaved<I> {
    pub(crate) fn new(frames: I) -> Self {
        Self { frames, right: None }
    }
}

impl<I: Iterator<Item = Frame>> Iterator for Interleaved<I> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let [left, right] = self.frames.next()?;
            self.right = Some(right);
            Some(left)
        })
    }
}

impl<I: Iterator<Item = Frame>> Source for Interleaved<I> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
