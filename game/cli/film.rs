//! Frames of play as an animated GIF.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use bb_engine::draw::RgbaImage;
use bb_engine::files::FileError;
use bb_engine::time::{TICKS_PER_SECOND, Ticks};
use gif::{Encoder, Frame, Repeat};

use crate::view::SIZE;

/// A GIF counts in hundredths of a second, so this is the fewest ticks that a frame can last exactly.
const TICKS_A_FRAME: u32 = 3;
/// From 1 to 30. It matters only for a frame of over 256 colours, as in the dark.
const QUANTISER_SPEED: i32 = 10;

pub struct Film<'a> {
    file: &'a Path,
    encoder: Encoder<BufWriter<File>>,
    shown: Option<RgbaImage>,
}

impl<'a> Film<'a> {
    pub fn create(file: &'a Path) -> Result<Self, FileError> {
        let begin = || {
            let out = BufWriter::new(File::create(file)?);
            let mut encoder = Encoder::new(out, SIZE.x as u16, SIZE.y as u16, &[])?;
            encoder.set_repeat(Repeat::Infinite).map(|()| encoder)
        };
        Ok(Self {
            file,
            encoder: begin().map_err(|why| FileError::unwritten(file, why))?,
            shown: None,
        })
    }

    /// Whether the tick that is this long after the film's start has a frame.
    pub fn shows(tick: Ticks) -> bool {
        tick.0.is_multiple_of(TICKS_A_FRAME)
    }

    /// Pixels that are as they were are left clear, which packs far better.
    pub fn add(&mut self, picture: RgbaImage) -> Result<(), FileError> {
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
        self.encoder.write_frame(&frame).map_err(|why| FileError::unwritten(self.file, why))
    }

    pub fn finish(self) -> Result<(), FileError> {
        let flush = |out: BufWriter<File>| Ok(out.into_inner().map_err(|why| why.into_error())?);
        self.encoder
            .into_inner()
            .and_then(flush)
            .map(drop)
            .map_err(|why| FileError::unwritten(self.file, why))
    }
}
