//! The effects that are playing, and which gives way when there are too many.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rodio::mixer::{Mixer, MixerSource};

use super::decode::{Clip, Frame};
use super::output::{CHANNELS, Interleaved, RATE};
use super::resample::Resampled;
use super::{MAX_COPIES, MAX_VOICES, SAMPLE_RATE};

/// Gain lost each frame by a voice that gives way: it is gone in 5 ms, without a click.
const CUT_STEP: f32 = 1.0 / (0.005 * SAMPLE_RATE as f32);
/// Voices that the mixer may hold, those giving way included. This bounds it when nothing reads it.
const MOST_HELD: usize = 3 * MAX_VOICES;

pub(crate) struct Voices {
    mixer: Mixer,
    /// Oldest first.
    held: Vec<Voice>,
}

struct Voice {
    clip: Arc<Clip>,
    volume: f32,
    /// Shared with the mixer's source for as long as that lives.
    cut: Arc<AtomicBool>,
}

impl Voice {
    fn is_held(&self) -> bool {
        Arc::strong_count(&self.cut) > 1
    }

    fn is_playing(&self) -> bool {
        self.is_held() && !self.cut.load(Relaxed)
    }
}

impl Voices {
    pub(crate) fn new() -> (Self, MixerSource) {
        let (mixer, mix) = rodio::mixer::mixer(CHANNELS, RATE);
        (Self { mixer, held: Vec::new() }, mix)
    }

    pub(crate) fn playing(&self) -> usize {
        self.held.iter().filter(|voice| voice.is_playing()).count()
    }

    pub(crate) fn start(&mut self, clip: Arc<Clip>, ears: [f32; 2], pitch: f32) {
        self.held.retain(Voice::is_held);
        let volume = ears[0].max(ears[1]);
        let has_room = volume > 0.0
            && self.held.len() < MOST_HELD
            && self.make_room(volume, MAX_COPIES, |voice| Arc::ptr_eq(&voice.clip, &clip))
            && self.make_room(volume, MAX_VOICES, |_| true);
        if has_room {
            let cut = Arc::new(AtomicBool::new(false));
            self.mixer.add(Interleaved::new(frames(clip.clone(), ears, pitch, cut.clone())));
            self.held.push(Voice { clip, volume, cut });
        }
    }

    /// Leaves fewer than `most` rivals playing, unless all of them are clearly louder than `volume`.
    fn make_room(&self, volume: f32, most: usize, is_rival: impl Fn(&Voice) -> bool) -> bool {
        // In coarse steps, so that random variation does not decide between equals.
        let rank = |volume: f32| (volume * 4.0).round() as u8;
        let rivals = || self.held.iter().filter(|voice| voice.is_playing() && is_rival(voice));
        if rivals().count() < most {
            return true;
        }
        let quietest = rivals().min_by_key(|voice| rank(voice.volume));
        let loser = quietest.filter(|voice| rank(voice.volume) <= rank(volume));
        loser.inspect(|voice| voice.cut.store(true, Relaxed)).is_some()
    }
}

fn frames(
    clip: Arc<Clip>,
    ears: [f32; 2],
    pitch: f32,
    cut: Arc<AtomicBool>,
) -> impl Iterator<Item = Frame> {
    let rate = clip.rate;
    let stored = (0..clip.frames.len()).map(move |index| clip.frames[index]);
    let mut gain = 1.0;
    Resampled::new(stored, rate, pitch).map_while(move |[left, right]| {
        if cut.load(Relaxed) {
            gain -= CUT_STEP;
        }
        (gain > 0.0).then_some([left * ears[0] * gain, right * ears[1] * gain])
    })
}
