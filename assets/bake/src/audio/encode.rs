//! Writes samples as WAV and Ogg Vorbis files.

use std::io::Cursor;
use std::num::NonZero;

use anyhow::Result;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};
use xxhash_rust::xxh64::Xxh64;

use super::level::peak;
use super::mixdown;

/// Steps from zero to an effect's peak, at the least. Rounding to so few keeps the noise about 60 dB
/// under the peak, and lets the files compress for the web.
const WAV_STEPS: f32 = 256.0;
/// From -0.2 to 1. This gives about 250 KB a minute.
const OGG_QUALITY: f32 = 0.0;

/// A mono 16-bit file.
pub fn wav(samples: &[f32], sample_rate: u32) -> Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format };
    let full_scale = f32::from(i16::MAX);
    let step = (peak(samples) * full_scale / WAV_STEPS).floor().max(1.0);
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), spec)?;
    for sample in samples {
        writer.write_sample(((sample * full_scale / step).round() * step) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes)
}

/// A stereo file, which is `existing` if that was made from the same samples.
///
/// The samples are the same on every machine, but the encoder is C and its bytes are not. So each
/// file carries a hash of what went in, and that decides whether it is stale.
pub fn ogg(mix: &[Vec<f32>; 2], existing: Option<Vec<u8>>) -> Result<Vec<u8>> {
    let mut hash = Xxh64::new(mixdown::RATE.into());
    for value in mix.iter().flatten().chain([&OGG_QUALITY]) {
        hash.update(&value.to_le_bytes());
    }
    let stamp = format!("{:016x}", hash.digest());
    let is_stamped = |bytes: &Vec<u8>| bytes.windows(stamp.len()).any(|s| s == stamp.as_bytes());
    if let Some(fresh) = existing.filter(is_stamped) {
        return Ok(fresh);
    }

    let (rate, channels) = (NonZero::try_from(mixdown::RATE)?, NonZero::try_from(2)?);
    let quality = VorbisBitrateManagementStrategy::QualityVbr { target_quality: OGG_QUALITY };
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1)
        .bitrate_management_strategy(quality)
        .comment_tag("SAMPLES_XXH64", stamp)?
        .build()?;
    for (left, right) in mix[0].chunks(1024).zip(mix[1].chunks(1024)) {
        encoder.encode_audio_block([left, right])?;
    }
    Ok(encoder.finish()?)
}
