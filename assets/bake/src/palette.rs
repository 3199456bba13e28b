//! The game's colours, each known by one character.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use image::{Rgba, RgbaImage};

use crate::Canvas;

/// A colour as its character in the palette, such as `b'0'` for ink.
pub type Colour = u8;

/// The colour of a pixel that is not drawn.
pub const CLEAR: Colour = b'.';

/// The colours that art may use.
pub struct Palette(BTreeMap<Colour, Rgba<u8>>);

impl Palette {
    /// Reads lines of `CHARACTER RRGGBB NAME`.
    pub fn load(path: &Path) -> Result<Self> {
        let file = path.display();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {file}"))?;
        let mut colours = BTreeMap::from([(CLEAR, Rgba([0; 4]))]);
        for (line, words) in lines_of_words(&text) {
            let Some((colour, value)) = entry(&words) else {
                bail!("{file}:{line}: expected a letter or digit, then a colour as RRGGBB");
            };
            if colours.insert(colour, value).is_some() {
                bail!("{file}:{line}: `{}` is already a colour", words[0]);
            }
        }
        Ok(Self(colours))
    }

    /// The value of a colour, if the palette has it.
    pub fn rgba(&self, colour: Colour) -> Option<Rgba<u8>> {
        self.0.get(&colour).copied()
    }

    /// The canvas in true colour. Fails if it uses a character that is not in the palette.
    pub fn paint(&self, canvas: &Canvas) -> Result<RgbaImage> {
        let mut image = RgbaImage::new(canvas.width() as u32, canvas.height() as u32);
        for (x, y, colour) in canvas.drawn() {
            image[(x as u32, y as u32)] = self
                .rgba(colour)
                .with_context(|| format!("`{}` is not in the palette", colour as char))?;
        }
        Ok(image)
    }
}

fn entry(words: &[&str]) -> Option<(Colour, Rgba<u8>)> {
    let [key, hex, ..] = words else { return None };
    let &[colour] = key.as_bytes() else { return None };
    let [_, r, g, b] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    (colour.is_ascii_alphanumeric() && hex.len() == 6).then_some((colour, Rgba([r, g, b, 255])))
}

/// The words of each line that has any before its `#` comment, with the line's number.
pub(crate) fn lines_of_words(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .map(|(number, line)| (number, line.split_once('#').map_or(line, |(code, _)| code)))
        .map(|(number, code)| (number, code.split_whitespace().collect::<Vec<_>>()))
        .filter(|(_, words)| !words.is_empty())
}
