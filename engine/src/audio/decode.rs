//! Turns the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file into stereo frames.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use file_format::{FileFormat, Kind};
use rodio::{Decoder, Source};
use symphonia::core::meta::Tag;

use super::probe::{Fault, probe};
use crate::files::{self, FileError};
use crate::limits;

/// A left sample and a right one.
pub(crate) type Frame = [f32; 2];

/// A file that has not been decoded yet.
pub(crate) struct Encoded {
    path: PathBuf,
    pub bytes: Arc<[u8]>,
    pub tags: Vec<Tag>,
    format: Option<FileFormat>,
}

impl Encoded {
    pub(crate) fn new(path: PathBuf, bytes: Arc<[u8]>) -> Result<Self, FileError> {
        let mut file = Self { format: files::format_of(&bytes), path, bytes, tags: Vec::new() };
        let needs = |feature| FileError::needs_feature(&file.path, &file.bytes, feature);
        file.tags = match file.format {
            Some(FileFormat::Mpeg12AudioLayer3) if !cfg!(feature = "mp3") => Err(needs("mp3")),
            Some(FileFormat::FreeLosslessAudioCodec) if !cfg!(feature = "flac") => {
                Err(needs("flac"))
            }
            // The decoder would find what looks like an MP3 somewhere in any large file.
            Some(format) if format.kind() != Kind::Audio => Err(file.unplayable()),
            format => probe(&file.bytes).map_err(|fault| match fault {
                Fault::NoRate => file.fault("its sample rate is 0"),
                Fault::NoSound if format == Some(FileFormat::WaveformAudio) => file.fault(EMPTY),
                Fault::NoSound | Fault::Unreadable => file.unplayable(),
            }),
        }?;
        Ok(file)
    }

    pub(crate) fn fault(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::whole(&self.path, cause)
    }

    fn is_ogg(&self) -> bool {
        self.format == Some(FileFormat::OggVorbis)
    }

    pub(crate) fn open(&self) -> Result<Frames, FileError> {
        let builder = Decoder::builder().with_data(Cursor::new(self.bytes.clone()));
        let decoder = builder.with_byte_len(self.bytes.len() as u64).build();
        let decoder = decoder.map_err(|_| self.unplayable())?;
        let (rate, channels) = (decoder.sample_rate().get(), decoder.channels().get());
        if rate > limits::SOUND_RATE {
            let limit = limits::SOUND_RATE;
            return Err(self.fault(format!("its {rate} Hz is over the limit of {limit} Hz")));
        } else if channels > 2 {
            return Err(
                self.fault(format!("it has {channels} channels; save it as mono or stereo"))
            );
        }
        let seconds = decoder.total_duration().map(|time| time.as_secs_f64());
        let length = seconds.map(|seconds| (seconds * f64::from(rate)).round() as u64);
        // An Ogg states its length on its last page. Its last block is padded past that.
        let end = if self.is_ogg() { length.ok_or_else(|| self.unplayable())? } else { u64::MAX };
        Ok(Frames { decoder, rate, stereo: channels == 2, length, at: 0, end })
    }

    fn unplayable(&self) -> FileError {
        use FileFormat::*;
        match self.format {
            Some(WaveformAudio | OggVorbis | Mpeg12AudioLayer3 | FreeLosslessAudioCodec) => self
                .fault(format!(
                    "it is damaged, cut short or packed in a rare way; save it again as {PLAYABLE}"
                )),
            _ => FileError::wrong_kind(&self.path, &self.bytes, PLAYABLE),
        }
    }
}

const PLAYABLE: &str = "WAV, Ogg Vorbis, MP3 or FLAC";

/// One pass through a file.
pub(crate) struct Frames {
    decoder: Decoder<Cursor<Arc<[u8]>>>,
    pub rate: u32,
    stereo: bool,
    /// How many frames the file says that it has. An MP3's may be a guess.
    pub length: Option<u64>,
    /// How many have been taken, and at how many it stops.
    pub at: u64,
    pub end: u64,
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
        self.at = (self.at < self.end).then_some(self.at + 1)?;
        let first = self.sample()?;
        Some([first, if self.stereo { self.sample()? } else { first }])
    }
}

pub(crate) const EMPTY: &str = "it holds no sound";

/// An effect, decoded whole.
pub(crate) struct Clip {
    pub rate: u32,
    pub frames: Vec<Frame>,
}

impl Clip {
    pub(crate) fn new(file: Encoded) -> Result<Self, FileError> {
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
            0 => Err(file.fault(EMPTY)),
            length if length > most => Err(file.fault(format!(
                "it is over the limit of {} seconds for an effect; play it as music",
                limits::EFFECT_SECONDS
            ))),
            _ => Ok(Self { rate, frames }),
        }
    }
}
