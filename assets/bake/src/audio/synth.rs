//! Turns layers into samples.

use std::f32::consts::TAU;

use super::filter::{Filter, Pass, decimate};
use super::layer::{Layer, Wave, Wobble};
use super::level::loudest_rms;
use super::source::ratio;

/// Layers are made at this rate and brought down from it, which keeps aliases out.
pub const RATE: u32 = 48_000;
/// Samples between updates of pitch and filters.
const CONTROL_PERIOD: usize = 16;
/// Hertz. Below this is only offset and rumble.
const LOWEST: f32 = 25.0;

/// Plays `layers` together at `note` hertz, held for `held` seconds. `rate` must divide [`RATE`].
pub fn play(layers: &[Layer], note: f32, held: f32, rate: u32) -> Vec<f32> {
    let mut mix = Vec::new();
    for (seed, layer) in (0..).zip(layers) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (notes, pace) = match &layer.notes {
            Some(notes) => (&notes.values[..], notes.seconds),
            None => (&[Some(note)][..], 0.0),
        };
        let mut gain = layer.gain;
        for (step, note) in notes.iter().enumerate() {
            let Some(note) = *note else { continue };
            let samples = strike(layer, note, layer.length(held), &mut random);
            // Equal gains then mean equal strength, whatever the wave and the filters take away.
            let strength = loudest_rms(&samples, count(0.02)).max(1e-6);
            add(&mut mix, count(layer.at + pace * step as f32), &samples, gain / strength);
            gain *= layer.taper;
        }
    }
    // Room for the last filter to settle.
    mix.resize(mix.len() + count(0.03), 0.0);
    let mut rumble = Filter::fixed(Pass::High, LOWEST, rate);
    decimate(&mix, (RATE / rate) as usize).into_iter().map(|sample| rumble.run(sample)).collect()
}

/// Adds `samples` to `mix` from `start` on, making it longer as needed.
pub fn add(mix: &mut Vec<f32>, start: usize, samples: &[f32], gain: f32) {
    mix.resize(mix.len().max(start + samples.len()), 0.0);
    for (sum, sample) in mix[start..].iter_mut().zip(samples) {
        *sum += sample * gain;
    }
}

fn count(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

fn strike(layer: &Layer, note: f32, length: f32, random: &mut fastrand::Rng) -> Vec<f32> {
    let mut oscillator = Oscillator::default();
    let mut filters: Vec<_> =
        layer.filters.iter().map(|(pass, _)| Filter::new(*pass, layer.resonance)).collect();
    let total = count(length + layer.release);
    let mut samples = Vec::with_capacity(total + CONTROL_PERIOD);
    let mut volume = 0.0;
    while samples.len() < total {
        let time = samples.len() as f32 / RATE as f32;
        oscillator.step = (pitch(layer, time, length, note) / RATE as f32).min(0.45);
        oscillator.width = layer.width.at(time, length, note);
        if let Some((multiple, depth)) = &layer.fm {
            oscillator.fm = Some((*multiple, depth.at(time, length, note) / TAU));
        }
        for (filter, (_, cutoff)) in filters.iter_mut().zip(&layer.filters) {
            filter.tune(cutoff.at(time, length, note), RATE);
        }
        let next_volume = envelope(layer, time + CONTROL_PERIOD as f32 / RATE as f32, length);
        let volume_step = (next_volume - volume) / CONTROL_PERIOD as f32;
        for _ in 0..CONTROL_PERIOD {
            let raw = oscillator.next(layer.wave, random);
            let driven = layer.drive.map_or(raw, |drive| libm::tanhf(raw * drive));
            volume += volume_step;
            samples
                .push(volume * filters.iter_mut().fold(driven, |input, filter| filter.run(input)));
        }
    }
    samples
}

fn pitch(layer: &Layer, time: f32, length: f32, note: f32) -> f32 {
    let bloom = if time < layer.bloom { time / layer.bloom } else { 1.0 };
    let Wobble { depth, hertz } = layer.vibrato;
    let interval = layer
        .arpeggio
        .as_ref()
        .map_or(1.0, |steps| steps.values[(time / steps.seconds) as usize % steps.values.len()]);
    let vibrato = ratio(depth * bloom * libm::sinf(TAU * hertz * time));
    layer.pitch.at(time, length, note) * interval * vibrato
}

fn envelope(layer: &Layer, time: f32, length: f32) -> f32 {
    let rise = (time / layer.attack).min(1.0);
    let fall = layer.decay.map_or(1.0, |decay| {
        let left = libm::exp10f(-2.0 * (time - layer.attack).max(0.0) / decay);
        layer.sustain + (1.0 - layer.sustain) * left
    });
    let release = (1.0 - (time - length) / layer.release).clamp(0.0, 1.0);
    let Wobble { depth, hertz } = layer.tremolo;
    let tremolo = 1.0 - depth * (0.5 - 0.5 * libm::cosf(TAU * hertz * time));
    rise * fall * release * release * tremolo
}

/// Phases are in turns.
#[derive(Default)]
struct Oscillator {
    phase: f32,
    step: f32,
    width: f32,
    /// The modulator's multiple, and its depth in turns.
    fm: Option<(f32, f32)>,
    modulator: f32,
    grit: f32,
}

impl Oscillator {
    fn next(&mut self, wave: Wave, random: &mut fastrand::Rng) -> f32 {
        let mut noise = || f32::from(random.i16(..)) / 32768.0;
        let mut phase = self.phase;
        if let Some((multiple, depth)) = self.fm {
            phase = wrap(phase + depth * libm::sinf(TAU * self.modulator));
            self.modulator = wrap(self.modulator + self.step * multiple);
        }
        let sample = match wave {
            Wave::Sine => libm::sinf(TAU * phase),
            Wave::Triangle => 4.0 * (wrap(phase + 0.75) - 0.5).abs() - 1.0,
            Wave::Saw => self.saw(phase),
            // The difference of two saws has no offset at any width.
            Wave::Pulse => self.saw(phase) - self.saw(wrap(phase + self.width)),
            Wave::Noise => noise(),
            Wave::Grit => {
                if self.phase < self.step {
                    self.grit = noise();
                }
                self.grit
            }
        };
        self.phase = wrap(self.phase + self.step);
        sample
    }

    /// A saw whose jump is rounded over two samples (polyBLEP). It falls, because a rising one is in
    /// opposite phase to the sine and would cancel a layer of the same pitch.
    fn saw(&self, phase: f32) -> f32 {
        let after = (1.0 - phase / self.step).max(0.0);
        let before = (1.0 - (1.0 - phase) / self.step).max(0.0);
        1.0 - 2.0 * phase - after * after + before * before
    }
}

fn wrap(turns: f32) -> f32 {
    let part = turns - (turns as i32) as f32;
    if part < 0.0 { part + 1.0 } else { part }
}
