//! Reads and renders effects.

use anyhow::{Context, Result, bail, ensure};

use super::layer::{Layer, Wave};
use super::level::{check_headroom, loudness, peak, set_loudness};
use super::source::{Source, each_setting, named, number, pair, seconds};
use super::synth;

const RATES: [u32; 5] = [8000, 12_000, 16_000, 24_000, 48_000];
/// The note and the seconds of a layer that gives no pitch or length of its own.
const USUAL_NOTE: (f32, f32) = (440.0, 0.1);
/// The tail is cut where it stays below this part of the peak: 40 dB down.
const FAINT: f32 = 0.01;
/// Seconds.
const CLOSING_FADE: f32 = 0.012;

pub struct Effect {
    pub name: String,
    pub line: usize,
    pub rate: u32,
    loudness: f32,
    /// Seconds between repeats, and the gain of each against the last.
    echo: Option<(f32, f32)>,
    layers: Vec<Layer>,
}

pub fn parse(source: &Source) -> Result<Vec<Effect>> {
    let mut effects: Vec<Effect> = Vec::new();
    source.each_line(|line, first, words| {
        match Wave::named(first) {
            Some(wave) => {
                let effect = effects.last_mut().context("`sound NAME` must come first")?;
                effect.layers.push(Layer::parse(wave, words)?);
            }
            None if first == "sound" => effects.push(Effect::start(line, words)?),
            None => bail!("`{first}` is not sound, sine, triangle, saw, pulse, noise or grit"),
        }
        Ok(())
    })?;
    Ok(effects)
}

impl Effect {
    fn start(line: usize, words: &[&str]) -> Result<Self> {
        let (name, settings) = named(words)?;
        let mut effect =
            Self { name, line, rate: 16_000, loudness: -20.0, echo: None, layers: Vec::new() };
        each_setting(settings, |key, value| {
            match key {
                "loudness" => effect.loudness = loudness(value)?,
                "rate" => {
                    effect.rate = value.parse().unwrap_or_default();
                    ensure!(RATES.contains(&effect.rate), "the rate must be one of {RATES:?}");
                }
                "echo" => {
                    let (delay, gain) = pair(value, "ms/gain")?;
                    effect.echo = Some((seconds(delay)?, number(gain, 0.0..=0.8)?));
                }
                _ => bail!("a sound's settings are loudness, rate and echo"),
            }
            Ok(())
        })?;
        Ok(effect)
    }

    pub fn render(&self) -> Result<Vec<f32>> {
        let count = |seconds: f32| (seconds * self.rate as f32) as usize;
        let mut samples = synth::play(&self.layers, USUAL_NOTE.0, USUAL_NOTE.1, self.rate);
        if let Some((delay, gain)) = self.echo {
            let dry = samples.clone();
            let gains = std::iter::successors(Some(gain), |last| Some(last * gain));
            for (repeat, gain) in (1..).zip(gains.take_while(|&gain| gain > FAINT)) {
                synth::add(&mut samples, repeat * count(delay), &dry, gain);
            }
        }
        set_loudness(&mut samples, self.rate, self.loudness)?;
        check_headroom(&samples)?;

        let faint = peak(&samples) * FAINT;
        let last = samples.iter().rposition(|sample| sample.abs() > faint).unwrap_or_default();
        let fade = count(CLOSING_FADE);
        samples.truncate(last + fade);
        for (from_end, sample) in samples.iter_mut().rev().take(fade).enumerate() {
            *sample *= from_end as f32 / fade as f32;
        }
        Ok(samples)
    }
}
