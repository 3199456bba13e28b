//! Measures how loud samples are, so that sources can state a loudness and not guess at a gain.

use anyhow::{Result, ensure};

use super::filter::{Filter, Pass};
use super::source::number;

/// Decibels. It leaves room for the overshoot of resampling and of Ogg coding.
const CEILING: f32 = -2.0;
/// The ear sums sound over about this many seconds.
const EAR_WINDOW: f32 = 0.1;
/// Hertz. The ear, and a laptop's speakers, make little of what is lower.
const EAR_LOW: f32 = 90.0;
/// Hertz. The ear is at its keenest here.
const EAR_KEEN: f32 = 3000.0;

/// Reads a `loudness` setting.
pub fn loudness(value: &str) -> Result<f32> {
    number(value, -60.0..=0.0)
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn decibels(factor: f32) -> f32 {
    20.0 * libm::log10f(factor)
}

/// The RMS of the loudest run of `window` samples.
pub fn loudest_rms(samples: &[f32], window: usize) -> f32 {
    let power = |index: usize| f64::from(samples[index] * samples[index]);
    let (mut sum, mut most) = (0.0, 0.0_f64);
    for index in 0..samples.len() {
        sum += power(index) - index.checked_sub(window).map_or(0.0, power);
        most = most.max(sum);
    }
    (most / window as f64).sqrt() as f32
}

/// Scales `samples` so that their loudest moment, weighted as the ear does, is at `target` decibels.
pub fn set_loudness(samples: &mut [f32], rate: u32, target: f32) -> Result<()> {
    let mut low = Filter::fixed(Pass::High, EAR_LOW, rate);
    let mut presence = Filter::fixed(Pass::Band, EAR_KEEN, rate);
    let weigh = |&sample: &f32| low.run(sample) + 0.6 * presence.run(sample);
    let weighted: Vec<f32> = samples.iter().map(weigh).collect();
    let heard = loudest_rms(&weighted, (EAR_WINDOW * rate as f32) as usize);
    ensure!(heard > 1e-4, "it is silent");
    let gain = libm::exp10f(target / 20.0) / heard;
    samples.iter_mut().for_each(|sample| *sample *= gain);
    Ok(())
}

pub fn check_headroom(samples: &[f32]) -> Result<()> {
    let over = decibels(peak(samples)) - CEILING;
    ensure!(over <= 0.0, "it could clip; lower the loudness by {} dB", over.ceil());
    Ok(())
}
