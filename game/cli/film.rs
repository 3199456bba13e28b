//! Frames of play as an animated GIF.

use std::io::{self, Write};

use bb_engine::draw::RgbaImage;
use bb_engine::time::{TICKS_PER_SECOND, Ticks};
use gif::{Encoder, Frame, Repeat};

use crate::view::SIZE;

/// A GIF counts in hundredths of a second, so this is the fewest ticks that a frame can last exactly.
const TICKS_A_FRAME: u32 = 3;
/// From 1 to 30. It matters only for a frame of over 256 colours, as in the dark.
const QUANTISER_SPEED: i32 = 10;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    shown: Option<RgbaImage>,
}

impl<W: Write> Film<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, SIZE.x as u16, SIZE.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: None })
    }

    /// Whether the tick that is this long after the film's start has a frame.
    pub fn shows(&self, tick: Ticks) -> bool {
        tick.0.is_multiple_of(TICKS_A_FRAME)
    }

    /// Pixels that are as they were are left clear, which packs far better.
    pub fn add(&mut self, picture: RgbaImage) -> io::Result<()> {
        let mut changes = picture.clone();
        for (new, old) in changes.pixels_mut().zip(self.shown.iter().flat_map(RgbaImage::pixels)) {
            if new == old {
                new.0 = [0; 4];
            }
        }
        self.shown = Some(picture);
        let frame = Frame {
            delay: (100 * TICKS_A_FRAME / TICKS_PER_SECOND) as u16,
            ..Frame::from_rgba_speed(SIZE.x as u16, SIZE.y as u16, &mut changes, QUANTISER_SPEED)
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
