//! Makes test sounds, and measures what comes out.

use std::f32::consts::TAU;

use bb_engine::audio::{Audio, Output, SAMPLE_RATE};
use bb_engine::files::Memory;

pub const TONE_RATE: u32 = 22_050;
pub const TONE_PEAK: f32 = 0.5;

/// A WAV file. `format` is 1 for integers and 3 for floats.
pub fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let frame_bytes = channels * bits / 8;
    let length = data.len() as u32;
    [
        b"RIFF".as_slice(),
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        data,
    ]
    .concat()
}

/// One second of a sine wave, as a mono 16-bit WAV file.
pub fn tone(hertz: u32) -> Vec<u8> {
    let samples = (0..TONE_RATE).flat_map(|frame| {
        let turn = (frame * hertz % TONE_RATE) as f32 / TONE_RATE as f32;
        ((libm::sinf(turn * TAU) * TONE_PEAK * 32767.0) as i16).to_le_bytes()
    });
    wav(1, 1, TONE_RATE, 16, &samples.collect::<Vec<_>>())
}

/// A player in which each of `hertz` is the name of an effect and, with `.wav`, of a tune.
pub fn with_tones(hertz: impl IntoIterator<Item = u32>) -> (Audio, Output) {
    Audio::new(hertz.into_iter().fold(Memory::default(), |files, hertz| {
        let file = tone(hertz);
        let files = files.with(format!("sounds/{hertz}.wav"), file.clone());
        files.with(format!("music/{hertz}.wav"), file)
    }))
}

/// The left and right channels of the next `seconds`.
pub fn listen(output: &mut Output, seconds: f32) -> [Vec<f32>; 2] {
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32).round() as usize];
    output.render(&mut samples);
    assert!(samples.iter().all(|sample| sample.is_finite()));
    [0, 1].map(|ear| samples.iter().skip(ear).step_by(2).copied().collect())
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The amplitude of one frequency.
pub fn strength(samples: &[f32], hertz: u32) -> f32 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (frame, sample) in (0..).zip(samples) {
        let turn = (frame * u64::from(hertz) % u64::from(SAMPLE_RATE)) as f32 / SAMPLE_RATE as f32;
        sine += sample * libm::sinf(turn * TAU);
        cosine += sample * libm::cosf(turn * TAU);
    }
    2.0 * libm::hypotf(sine, cosine) / samples.len() as f32
}

/// The sharpest corner in the wave. That of a 200 Hz tone is 0.0004, and a click is far above it.
pub fn roughness(samples: &[f32]) -> f32 {
    samples.windows(3).fold(0.0, |most, s| most.max((s[0] - 2.0 * s[1] + s[2]).abs()))
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not near {expected}");
}
