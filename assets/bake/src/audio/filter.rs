//! Filters, and the step down to a lower sample rate.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

#[derive(Clone, Copy)]
pub enum Pass {
    Low,
    High,
    Band,
}

/// A two-pole state-variable filter with trapezoidal integrators, which is stable under any sweep.
pub struct Filter {
    pass: Pass,
    damping: f32,
    slope: f32,
    scale: f32,
    state: [f32; 2],
}

impl Filter {
    pub fn new(pass: Pass, resonance: f32) -> Self {
        Self { pass, damping: 1.0 / resonance, slope: 0.0, scale: 1.0, state: [0.0; 2] }
    }

    /// One with no resonant peak, tuned once.
    pub fn fixed(pass: Pass, hertz: f32, rate: u32) -> Self {
        let mut filter = Self::new(pass, FRAC_1_SQRT_2);
        filter.tune(hertz, rate);
        filter
    }

    pub fn tune(&mut self, hertz: f32, rate: u32) {
        self.slope = libm::tanf(PI * (hertz / rate as f32).min(0.45));
        self.scale = 1.0 / (1.0 + self.slope * (self.slope + self.damping));
    }

    pub fn run(&mut self, input: f32) -> f32 {
        let [a, b] = self.state;
        let high = (input - (self.damping + self.slope) * a - b) * self.scale;
        let band = self.slope * high + a;
        let low = self.slope * band + b;
        self.state = [flush(band + self.slope * high), flush(low + self.slope * band)];
        match self.pass {
            Pass::Low => low,
            Pass::High => high,
            Pass::Band => band * self.damping,
        }
    }
}

/// Ends a dying tail before it reaches the subnormal numbers, which processors are slow at.
pub fn flush(sample: f32) -> f32 {
    if sample.abs() < 1e-20 { 0.0 } else { sample }
}

/// Keeps one sample in `factor`, after a windowed sinc has removed what the lower rate cannot hold.
pub fn decimate(samples: &[f32], factor: usize) -> Vec<f32> {
    /// Output samples on each side of the kernel.
    const REACH: usize = 10;
    /// As a part of the new rate.
    const CUTOFF: f32 = 0.41;
    let half = REACH * factor;
    let tap = |index: usize| {
        let offset = (index as f32 - half as f32) / factor as f32;
        let angle = 2.0 * PI * CUTOFF * offset;
        let sinc = if index == half { 1.0 } else { libm::sinf(angle) / angle };
        let hann = 0.5 + 0.5 * libm::cosf(PI * offset / REACH as f32);
        sinc * hann * 2.0 * CUTOFF / factor as f32
    };
    let kernel: Vec<f32> = (0..=2 * half).map(tap).collect();
    let margin = vec![0.0; 2 * half];
    let padded = [&margin, samples, &margin].concat();
    let weigh = |window: &[f32]| window.iter().zip(&kernel).map(|(a, b)| a * b).sum();
    padded.windows(kernel.len()).step_by(factor).map(weigh).collect()
}
