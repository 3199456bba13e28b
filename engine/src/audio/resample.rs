//! Brings frames to the output's rate, at any pitch.
//!
//! rodio's converter draws straight lines between samples, which adds a metallic edge to sounds
//! stored at a low rate. This one is a windowed sinc.

use super::SAMPLE_RATE;
use super::decode::Frame;

/// Input frames on each side of an output frame that count toward it.
const REACH: usize = 6;

pub(crate) struct Resampled<I> {
    input: I,
    /// The output lies between the middle two.
    window: [Frame; 2 * REACH],
    /// How far past the earlier of those the next output is, in input frames.
    offset: f64,
    step: f64,
    /// Frames of silence in the window since the input ended.
    padding: usize,
}

impl<I: Iterator<Item = Frame>> Resampled<I> {
    pub(crate) fn new(input: I, rate: u32, pitch: f32) -> Self {
        let step = f64::from(rate) * f64::from(pitch) / f64::from(SAMPLE_RATE);
        // So many reads bring the first frame to the middle.
        let offset = (REACH + 1) as f64;
        Self { input, window: [[0.0; 2]; 2 * REACH], offset, step, padding: 0 }
    }
}

impl<I: Iterator<Item = Frame>> Iterator for Resampled<I> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        while self.offset >= 1.0 {
            let frame = if self.padding == 0 { self.input.next() } else { None };
            self.padding += usize::from(frame.is_none());
            self.window.copy_within(1.., 0);
            self.window[2 * REACH - 1] = frame.unwrap_or_default();
            self.offset -= 1.0;
        }
        if self.padding > REACH {
            return None;
        }
        let frame = interpolate(&self.window, self.offset as f32);
        self.offset += self.step;
        Some(frame)
    }
}

/// The sine in each tap's sinc differs only in sign, so dividing by the sum of the weights takes its
/// place. That also keeps a steady level exact.
fn interpolate(window: &[Frame; 2 * REACH], offset: f32) -> Frame {
    // Exactly on a frame, its weight would divide by zero.
    let offset = offset.clamp(1e-6, 1.0 - 1e-6);
    let (mut left, mut right, mut total, mut sign) = (0.0, 0.0, 0.0, 1.0);
    for (tap, frame) in (1 - REACH as i32..).zip(window) {
        let distance = tap as f32 - offset;
        let taper = 1.0 - distance * distance * (1.0 / (REACH * REACH) as f32);
        let weight = sign * taper * taper * taper / distance;
        left += frame[0] * weight;
        right += frame[1] * weight;
        total += weight;
        sign = -sign;
    }
    [left / total, right / total]
}
