//! Reads a tune: its instruments, its patterns, and the order they are played in.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::layer::{Layer, Wave};
use super::level::loudness;
use super::source::{Source, each_setting, hertz, named, number};

const LONGEST_SECONDS: f64 = 600.0;
/// The strength of a note marked `?`, and of the drum hit `o`.
const SOFT: f32 = 0.5;
/// Hertz. Drums give their own pitches, so this seldom matters.
const DRUM_NOTE: f32 = 440.0;

pub struct Score {
    /// Beats a minute.
    tempo: f64,
    beats_a_bar: usize,
    /// How late the second half of each beat comes, as a part of a beat.
    swing: f64,
    bars: usize,
    pub instruments: Vec<Instrument>,
}

pub struct Instrument {
    pub name: String,
    pub loudness: f32,
    pub pan: f32,
    pub echo: f32,
    pub reverb: f32,
    pub layers: Vec<Layer>,
    pub notes: Vec<Note>,
}

/// Times are in bars.
#[derive(Clone, Copy)]
pub struct Note {
    pub start: f64,
    pub end: f64,
    pub hertz: f32,
    pub strength: f32,
}

/// What one instrument plays in one pattern.
#[derive(Default)]
struct Part {
    bars: usize,
    notes: Vec<Note>,
    /// How many of the last notes a `-` would hold.
    sounding: usize,
}

/// Parts by the index of their instrument.
type Pattern = BTreeMap<usize, Part>;

impl Score {
    pub fn parse(source: &Source) -> Result<Self> {
        let mut score =
            Self { tempo: 120.0, beats_a_bar: 4, swing: 0.0, bars: 0, instruments: Vec::new() };
        let mut patterns: Vec<(String, Pattern)> = Vec::new();
        source.each_line(|_, first, words| score.statement(first, words, &mut patterns))?;
        source.blame(1, || {
            ensure!(score.bars > 0, "a tune needs at least one `play` line");
            Ok(score)
        })
    }

    /// Seconds in the whole tune.
    pub fn length(&self) -> f64 {
        self.seconds(self.bars as f64)
    }

    /// Seconds in one beat.
    pub fn beat(&self) -> f64 {
        60.0 / self.tempo
    }

    /// When a place in the tune is reached, swing included.
    pub fn seconds(&self, bars: f64) -> f64 {
        let beats = bars * self.beats_a_bar as f64;
        let lateness = self.swing * (1.0 - (2.0 * beats.fract() - 1.0).abs());
        (beats + lateness) * self.beat()
    }

    fn statement(
        &mut self,
        first: &str,
        words: &[&str],
        patterns: &mut Vec<(String, Pattern)>,
    ) -> Result<()> {
        if words.first() == Some(&"|") {
            let instrument = self.instruments.iter().position(|known| known.name == first);
            let instrument = instrument.with_context(|| format!("no instrument is `{first}`"))?;
            let (_, pattern) = patterns.last_mut().context("`pattern NAME` must come first")?;
            let part = pattern.entry(instrument).or_default();
            let mut bars = words.split(|&word| word == "|").filter(|bar| !bar.is_empty());
            return bars.try_for_each(|bar| part.add_bar(bar, self.beats_a_bar));
        }
        if let Some(wave) = Wave::named(first) {
            let owner = self.instruments.last_mut().context("`instrument NAME` must come first")?;
            owner.layers.push(Layer::parse(wave, words)?);
            return Ok(());
        }
        match first {
            "tune" => {
                ensure!(patterns.is_empty(), "`tune` must come before the patterns");
                each_setting(words, |key, value| self.set(key, value))?;
            }
            "instrument" => {
                let new = Instrument::start(words)?;
                let is_taken = self.instruments.iter().any(|known| known.name == new.name);
                ensure!(!is_taken, "there is already an instrument called `{}`", new.name);
                self.instruments.push(new);
            }
            "pattern" => {
                let (name, rest) = named(words)?;
                ensure!(rest.is_empty(), "a pattern has a name and nothing else");
                let is_taken = patterns.iter().any(|(known, _)| *known == name);
                ensure!(!is_taken, "there is already a pattern called `{name}`");
                patterns.push((name, Pattern::new()));
            }
            "play" => self.play(words, patterns)?,
            _ => {
                bail!("`{first}` is not tune, instrument, pattern, play, a wave, or a name and `|`")
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "tempo" => self.tempo = number(value, 30.0..=400.0)?.into(),
            "beats" => self.beats_a_bar = number(value, 1.0..=16.0)? as usize,
            "swing" => self.swing = number(value, 0.0..=0.25)?.into(),
            _ => bail!("a tune's settings are tempo, beats and swing"),
        }
        Ok(())
    }

    /// Adds the named patterns, sounding together. Short parts repeat until the longest ends.
    fn play(&mut self, names: &[&str], patterns: &[(String, Pattern)]) -> Result<()> {
        let mut parts = Vec::new();
        for name in names {
            let found = patterns.iter().find(|(known, _)| known == name);
            parts.extend(&found.with_context(|| format!("no pattern above is `{name}`"))?.1);
        }
        let bars = parts.iter().map(|(_, part)| part.bars).max().context("nothing to play")?;
        for (&index, part) in parts {
            let Instrument { name, notes, .. } = &mut self.instruments[index];
            let fits = part.bars > 0 && bars % part.bars == 0;
            ensure!(fits, "the {} bars of `{name}` do not go evenly into {bars}", part.bars);
            for first in (self.bars..self.bars + bars).step_by(part.bars).map(|bar| bar as f64) {
                let moved = |n: &Note| Note { start: first + n.start, end: first + n.end, ..*n };
                notes.extend(part.notes.iter().map(moved));
            }
        }
        self.bars += bars;
        ensure!(self.length() <= LONGEST_SECONDS, "a tune's limit is {LONGEST_SECONDS} seconds");
        Ok(())
    }
}

impl Instrument {
    fn start(words: &[&str]) -> Result<Self> {
        let (name, settings) = named(words)?;
        let (layers, notes) = (Vec::new(), Vec::new());
        let mut new =
            Self { name, loudness: -28.0, pan: 0.0, echo: 0.0, reverb: 0.0, layers, notes };
        each_setting(settings, |key, value| {
            match key {
                "loudness" => new.loudness = loudness(value)?,
                "pan" => new.pan = number(value, -1.0..=1.0)?,
                "echo" => new.echo = number(value, 0.0..=1.0)?,
                "reverb" => new.reverb = number(value, 0.0..=1.0)?,
                _ => bail!("an instrument's settings are loudness, pan, echo and reverb"),
            }
            Ok(())
        })?;
        Ok(new)
    }
}

impl Part {
    /// The steps share the bar evenly.
    fn add_bar(&mut self, steps: &[&str], beats: usize) -> Result<()> {
        let count = steps.len();
        ensure!(
            count.is_multiple_of(beats) || beats.is_multiple_of(count),
            "the {count} steps of `| {} |` do not fit {beats} beats",
            steps.join(" ")
        );
        let time = |step: usize| self.bars as f64 + step as f64 / count as f64;
        for (index, &step) in steps.iter().enumerate() {
            let (start, end, before) = (time(index), time(index + 1), self.notes.len());
            let note = |hertz, strength| Note { start, end, hertz, strength };
            match step {
                "-" => {
                    self.notes[before - self.sounding..].iter_mut().for_each(|held| held.end = end);
                    continue;
                }
                "." => {}
                "x" => self.notes.push(note(DRUM_NOTE, 1.0)),
                "o" => self.notes.push(note(DRUM_NOTE, SOFT)),
                _ => {
                    let (chord, strength) =
                        step.strip_suffix('?').map_or((step, 1.0), |c| (c, SOFT));
                    for word in chord.split('+') {
                        self.notes.push(note(hertz(word)?, strength));
                    }
                }
            }
            self.sounding = self.notes.len() - before;
        }
        self.bars += 1;
        Ok(())
    }
}
