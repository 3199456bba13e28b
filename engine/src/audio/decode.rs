//! Turns the bytes of a WAV or Ogg Vorbis file into stereo frames.

use std::io::Cursor;
use std::sync::Arc;

use rodio::{Decoder, Source};

use crate::limits;

/// A left sample and a right one.
pub type Frame = [f32; 2];

/// A file that has not been decoded yet.
pub struct Encoded {
    bytes: Arc<[u8]>,
    /// An Ogg's last block is padded, and the decoder may give the padding too.
    frames: u64,
}

impl Encoded {
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        if bytes.starts_with(b"OggS") {
            return Ok(Self { frames: ogg_frames(&bytes)?, bytes });
        }
        // The decoder panics on a rate of zero, which is 12 bytes into the format chunk.
        let format = bytes.windows(16).find(|chunk| chunk.starts_with(b"fmt "));
        if format.is_some_and(|chunk| chunk[12..] == [0; 4]) {
            return Err("its sample rate is 0".into());
        }
        Ok(Self { bytes, frames: u64::MAX })
    }

    fn is_ogg(&self) -> bool {
        self.frames != u64::MAX
    }

    fn open(&self) -> Result<Frames, String> {
        let decoder = Decoder::new(Cursor::new(self.bytes.clone()))
            .map_err(|_| "this is not a sound that can be played; save it as WAV or Ogg Vorbis")?;
        let (rate, channels) = (decoder.sample_rate().get(), decoder.channels().get());
        if rate > limits::SOUND_RATE {
            return Err(format!("its {rate} Hz is over the limit of {} Hz", limits::SOUND_RATE));
        }
        if channels > 2 {
            return Err(format!("it has {channels} channels; save it as mono or stereo"));
        }
        Ok(Frames { decoder, rate, stereo: channels == 2, left: self.frames })
    }
}

/// The length that an Ogg stream states on its last page. Getting there checks every page.
fn ogg_frames(bytes: &[u8]) -> Result<u64, String> {
    let mut packets = ogg::PacketReader::new(Cursor::new(bytes));
    while let Ok(Some(packet)) = packets.read_packet() {
        if packet.last_in_stream() {
            return Ok(packet.absgp_page());
        }
    }
    Err("this Ogg file is damaged or cut short".into())
}

/// One pass through a file.
struct Frames {
    decoder: Decoder<Cursor<Arc<[u8]>>>,
    rate: u32,
    stereo: bool,
    left: u64,
}

impl Frames {
    fn sample(&mut self) -> Option<f32> {
        // One NaN from a floating-point file would silence the limiter for good.
        let sample = self.decoder.next()?;
        Some(if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) })
    }
}

impl Iterator for Frames {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.left = self.left.checked_sub(1)?;
        let first = self.sample()?;
        Some([first, if self.stereo { self.sample()? } else { first }])
    }
}

const EMPTY: &str = "it holds no sound";

/// An effect, decoded whole.
pub struct Clip {
    pub rate: u32,
    pub frames: Vec<Frame>,
}

impl Clip {
    pub fn new(file: Encoded) -> Result<Self, String> {
        let pass = file.open()?;
        let rate = pass.rate;
        let most = (rate * limits::EFFECT_SECONDS) as usize;
        let mut frames: Vec<Frame> = pass.take(most + 1).collect();
        // Vorbis smears an attack backward, so a sound that began at rest no longer does, and would click.
        let rise = if file.is_ogg() { rate / 1000 } else { 0 };
        for (at, frame) in (0..rise).zip(&mut frames) {
            *frame = frame.map(|sample| sample * at as f32 / rise as f32);
        }
        match frames.len() {
            0 => Err(EMPTY.into()),
            length if length > most => Err(format!(
                "it is over the limit of {} seconds for an effect; play it as music",
                limits::EFFECT_SECONDS
            )),
            _ => Ok(Self { rate, frames }),
        }
    }
}

/// A tune, decoded as it plays, whose first frame follows straight on its last.
pub struct Looped {
    file: Encoded,
    pass: std::iter::Peekable<Frames>,
    pub rate: u32,
}

impl Looped {
    pub fn new(file: Encoded) -> Result<Self, String> {
        let pass = file.open()?;
        let (rate, mut pass) = (pass.rate, pass.peekable());
        pass.peek().ok_or(EMPTY)?;
        Ok(Self { file, pass, rate })
    }
}

impl Iterator for Looped {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.pass.next().or_else(|| {
            // rodio's Ogg decoder cannot seek.
            self.pass = self.file.open().ok()?.peekable();
            self.pass.next()
        })
    }
}
