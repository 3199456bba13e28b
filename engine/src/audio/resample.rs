//! Brings frames to the output's rate, at any pitch.
//!
//! rodio's converter draws straight lines between samples, which adds a harsh edge to sounds stored
//! at a low rate. This one draws Catmull-Rom curves.

use super::SAMPLE_RATE;
use super::decode::Frame;

pub struct Resampled<I> {
    input: I,
    /// The output lies between the middle two.
    window: [Frame; 4],
    /// How far past `window[1]` the next output is, in input frames.
    offset: f64,
    step: f64,
    /// Frames of silence in the window since the input ended.
    padding: usize,
}

impl<I: Iterator<Item = Frame>> Resampled<I> {
    pub fn new(input: I, rate: u32, pitch: f32) -> Self {
        let step = f64::from(rate) * f64::from(pitch) / f64::from(SAMPLE_RATE);
        // Three reads bring the first frame to `window[1]`.
        Self { input, window: [[0.0; 2]; 4], offset: 3.0, step, padding: 0 }
    }
}

impl<I: Iterator<Item = Frame>> Iterator for Resampled<I> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        while self.offset >= 1.0 {
            let frame = if self.padding == 0 { self.input.next() } else { None };
            self.padding += usize::from(frame.is_none());
            let [_, b, c, d] = self.window;
            self.window = [b, c, d, frame.unwrap_or_default()];
            self.offset -= 1.0;
        }
        if self.padding >= 3 {
            return None;
        }
        let t = self.offset as f32;
        self.offset += self.step;
        Some([0, 1].map(|ear| {
            let [a, b, c, d] = self.window.map(|frame| frame[ear]);
            let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * bend)
        }))
    }
}
