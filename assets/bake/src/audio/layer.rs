//! One line of a sound or an instrument: an oscillator and all that shapes it.

use anyhow::{Result, bail, ensure};

use super::curve::Curve;
use super::filter::Pass;
use super::source::{each_setting, hertz, number, pair, ratio, seconds};

const MOST_NOTES: usize = 64;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Pulse,
    Noise,
    /// Noise that holds each value for one cycle, so that it has a pitch.
    Grit,
}

impl Wave {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "sine" => Self::Sine,
            "triangle" => Self::Triangle,
            "saw" => Self::Saw,
            "pulse" => Self::Pulse,
            "noise" => Self::Noise,
            "grit" => Self::Grit,
            _ => return None,
        })
    }
}

/// A slow sine that moves pitch or volume.
#[derive(Clone, Copy, Default)]
pub struct Wobble {
    pub depth: f32,
    pub hertz: f32,
}

/// Values that follow one another at a fixed pace.
pub struct Steps<T> {
    pub values: Vec<T>,
    pub seconds: f32,
}

/// Times are in seconds.
pub struct Layer {
    pub wave: Wave,
    pub gain: f32,
    pub at: f32,
    pub length: Option<f32>,
    pub attack: f32,
    /// How long it takes to fall 40 dB of the way to `sustain`.
    pub decay: Option<f32>,
    pub sustain: f32,
    pub release: f32,
    pub pitch: Curve,
    pub width: Curve,
    pub vibrato: Wobble,
    /// How long the vibrato takes to reach its depth.
    pub bloom: f32,
    pub tremolo: Wobble,
    /// The modulator's frequency as a multiple of the pitch, and its depth in radians.
    pub fm: Option<(f32, Curve)>,
    /// Ratios that the pitch cycles through.
    pub arpeggio: Option<Steps<f32>>,
    /// The layer is struck anew for each of these, in hertz. `None` is a rest.
    pub notes: Option<Steps<Option<f32>>>,
    /// Each of `notes` is this many times as loud as the one before.
    pub taper: f32,
    pub drive: Option<f32>,
    pub filters: Vec<(Pass, Curve)>,
    pub resonance: f32,
}

impl Layer {
    pub fn parse(wave: Wave, words: &[&str]) -> Result<Self> {
        let mut layer = Self {
            wave,
            gain: 1.0,
            at: 0.0,
            length: None,
            attack: 0.002,
            decay: None,
            sustain: 0.0,
            release: 0.015,
            pitch: Curve::note(),
            width: Curve::level(0.5),
            vibrato: Wobble::default(),
            bloom: 0.0,
            tremolo: Wobble::default(),
            fm: None,
            arpeggio: None,
            notes: None,
            taper: 1.0,
            drive: None,
            filters: Vec::new(),
            resonance: std::f32::consts::FRAC_1_SQRT_2,
        };
        each_setting(words, |key, value| layer.set(key, value))?;
        Ok(layer)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        // An edge of under a millisecond is a click.
        let edge = || seconds(value).map(|seconds| seconds.max(0.001));
        match key {
            "gain" => self.gain = number(value, 0.0..=10.0)?,
            "at" => self.at = seconds(value)?,
            "length" => self.length = Some(edge()?),
            "attack" => self.attack = edge()?,
            "decay" => self.decay = Some(edge()?),
            "sustain" => self.sustain = number(value, 0.0..=1.0)?,
            "release" => self.release = edge()?,
            "pitch" => self.pitch = Curve::frequencies(value)?,
            "width" => self.width = Curve::amounts(value, 0.99)?,
            "vibrato" => self.vibrato = wobble(value, "semitones/hertz", 24.0)?,
            "bloom" => self.bloom = seconds(value)?,
            "tremolo" => self.tremolo = wobble(value, "depth/hertz", 1.0)?,
            "fm" => {
                let (multiple, depth) = pair(value, "multiple/depth")?;
                self.fm = Some((number(multiple, 0.01..=32.0)?, Curve::amounts(depth, 32.0)?));
            }
            "arpeggio" => {
                let interval = |word: &str| number(word, -48.0..=48.0).map(ratio);
                self.arpeggio = Some(steps(value, "0,4,7/ms", interval)?);
            }
            "notes" => {
                let note = |word: &str| (word != ".").then(|| hertz(word)).transpose();
                self.notes = Some(steps(value, "C5,.,G5/ms", note)?);
            }
            "taper" => self.taper = number(value, 0.1..=2.0)?,
            "drive" => self.drive = Some(number(value, 0.1..=50.0)?),
            "lowpass" => self.filters.push((Pass::Low, Curve::frequencies(value)?)),
            "highpass" => self.filters.push((Pass::High, Curve::frequencies(value)?)),
            "bandpass" => self.filters.push((Pass::Band, Curve::frequencies(value)?)),
            "resonance" => self.resonance = number(value, 0.5..=40.0)?,
            _ => bail!("a layer has no setting called `{key}`"),
        }
        Ok(())
    }

    /// How long it sounds before its release, when the note is held for `held`.
    pub fn length(&self, held: f32) -> f32 {
        let dies_away = self.decay.filter(|_| self.sustain == 0.0);
        self.length.or(dies_away.map(|decay| self.attack + decay)).unwrap_or(held)
    }
}

fn wobble(value: &str, form: &str, deepest: f32) -> Result<Wobble> {
    let (depth, hertz) = pair(value, form)?;
    Ok(Wobble { depth: number(depth, 0.0..=deepest)?, hertz: number(hertz, 0.0..=200.0)? })
}

fn steps<T>(value: &str, form: &str, read: impl Fn(&str) -> Result<T>) -> Result<Steps<T>> {
    let (list, pace) = pair(value, form)?;
    let values = list.split(',').map(read).collect::<Result<Vec<_>>>()?;
    ensure!(values.len() <= MOST_NOTES, "a list has a limit of {MOST_NOTES} steps");
    Ok(Steps { values, seconds: number(pace, 0.0..=1000.0)? / 1000.0 })
}
