//! Frames of play as an animated GIF.

use std::collections::BTreeMap;
use std::io::{self, Write};

use bb_engine::draw::RgbaImage;
use bb_engine::time::{TICKS_PER_SECOND, Ticks};
use gif::{Encoder, Frame, Repeat};

use crate::view::SIZE;

/// A GIF counts in hundredths of a second, so this is the fewest ticks that a frame can last exactly.
const TICKS_A_FRAME: u32 = 3;
/// From 1 to 30. It matters only for a frame of over 256 colours, as in the dark.
const QUANTISER_SPEED: i32 = 10;
const CLEAR: [u8; 4] = [0; 4];

pub(crate) struct Film<W: Write> {
    encoder: Encoder<W>,
    shown: Option<RgbaImage>,
}

impl<W: Write> Film<W> {
    pub(crate) fn new(out: W) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, SIZE.x as u16, SIZE.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: None })
    }

    /// Whether the tick that is this long after the film's start has a frame.
    pub(crate) fn shows(&self, tick: Ticks) -> bool {
        tick.0.is_multiple_of(TICKS_A_FRAME)
    }

    /// Pixels that are as they were are left clear, which packs far better.
    pub(crate) fn add(&mut self, picture: RgbaImage) -> io::Result<()> {
        let mut changes = picture.clone();
        for (new, old) in changes.pixels_mut().zip(self.shown.iter().flat_map(RgbaImage::pixels)) {
            if new == old {
                new.0 = CLEAR;
            }
        }
        self.shown = Some(picture);
        let frame = exact(changes.as_chunks().0).unwrap_or_else(|| {
            Frame::from_rgba_speed(SIZE.x as u16, SIZE.y as u16, &mut changes, QUANTISER_SPEED)
        });
        let frame = Frame { delay: (100 * TICKS_A_FRAME / TICKS_PER_SECOND) as u16, ..frame };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// A frame with a palette of its own colours, if they fit one. The `gif` crate would look up every
/// pixel twice, and this looks up each run of one colour once.
fn exact(pixels: &[[u8; 4]]) -> Option<Frame<'static>> {
    let (mut numbers, mut palette, mut indexed) = (BTreeMap::new(), Vec::new(), Vec::new());
    for run in pixels.chunk_by(PartialEq::eq) {
        let colour = run[0];
        let number = numbers.entry(u32::from_le_bytes(colour)).or_insert_with(|| {
            palette.push([colour[0], colour[1], colour[2]]);
            palette.len() - 1
        });
        indexed.resize(indexed.len() + run.len(), u8::try_from(*number).ok()?);
    }
    let clear = numbers.get(&u32::from_le_bytes(CLEAR)).map(|&number| number as u8);
    let (width, height) = (SIZE.x as u16, SIZE.y as u16);
    Some(Frame::from_palette_pixels(width, height, indexed, palette.into_flattened(), clear))
}
