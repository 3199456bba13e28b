//! The lines, words and `key=value` settings that effects and tunes are written in.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

/// The text of a source, in lower case.
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path);
        Ok(Self::new(path, &text.with_context(|| format!("cannot read {}", path.display()))?))
    }

    pub fn new(path: &Path, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').to_lowercase().replace('|', " | ");
        Self { path: path.to_owned(), text }
    }

    /// Gives `read` each line's number, first word and other words, and blames that line for an error.
    pub fn each_line(
        &self,
        mut read: impl FnMut(usize, &str, &[&str]) -> Result<()>,
    ) -> Result<()> {
        for (number, line) in (1..).zip(self.text.lines()) {
            // A `#` inside a word is a sharp.
            let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
            if let [first, rest @ ..] = &words.collect::<Vec<_>>()[..] {
                self.blame(number, || read(number, first, rest))?;
            }
        }
        Ok(())
    }

    /// Starts any error from `work` with `path:line`.
    pub fn blame<T>(&self, line: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| anyhow!("{}:{line}: {error:#}", self.path.display()))
    }
}

/// Gives `set` the key and value of each `key=value`.
pub fn each_setting(words: &[&str], mut set: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    for word in words {
        let (key, value) = word
            .split_once('=')
            .with_context(|| format!("`{word}` should be `key=value`, with no spaces"))?;
        set(key, value).with_context(|| format!("in `{word}`"))?;
    }
    Ok(())
}

/// The name that starts a statement, and the words after it.
pub fn named<'a>(words: &'a [&'a str]) -> Result<(String, &'a [&'a str])> {
    match words {
        [name, rest @ ..] if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            Ok((name.to_string(), rest))
        }
        _ => bail!("a name of letters, digits and `_` must come first"),
    }
}

pub fn number(word: &str, range: RangeInclusive<f32>) -> Result<f32> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("`{word}` is not a number from {} to {}", range.start(), range.end())
    })
}

/// Reads milliseconds as seconds.
pub fn seconds(word: &str) -> Result<f32> {
    Ok(number(word, 0.0..=10_000.0)? / 1000.0)
}

/// The two sides of `a/b`. `form` names them for the error.
pub fn pair<'a>(value: &'a str, form: &str) -> Result<(&'a str, &'a str)> {
    value.split_once('/').with_context(|| format!("write it as `{form}`"))
}

/// The frequency ratio of an interval.
pub fn ratio(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

/// Hertz, from a number or from a note such as `a4`, `f#5` or `bb3`.
pub fn hertz(word: &str) -> Result<f32> {
    let Some(letter) = word.chars().next().and_then(|first| "c d ef g a b".find(first)) else {
        return number(word, 1.0..=20_000.0).context("expected a note such as F#4, or hertz");
    };
    let (accidental, octave) = match &word.as_bytes()[1..] {
        [b'#', octave] => (1.0, *octave),
        [b'b', octave] => (-1.0, *octave),
        [octave] => (0.0, *octave),
        _ => (0.0, 0),
    };
    ensure!((b'0'..=b'8').contains(&octave), "`{word}` is not a note such as F#4");
    let from_a4 = letter as f32 + accidental - 9.0 + 12.0 * (f32::from(octave - b'0') - 4.0);
    Ok(440.0 * ratio(from_a4))
}
