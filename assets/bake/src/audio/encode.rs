//! Writes samples as Ogg Vorbis files.

use std::num::NonZero;

use anyhow::Result;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};
use xxhash_rust::xxh64::Xxh64;

/// From -0.2 to 1. A tune takes about 260 KB a minute.
pub const TUNE_QUALITY: f32 = 0.0;
/// In mono it takes about 180 KB a minute, which is what the web build can spare. Stereo at that size
/// is noisier by 3 dB.
pub const WEB_TUNE_QUALITY: f32 = -0.05;
/// Effects are short and sharp, and can have more.
pub const EFFECT_QUALITY: f32 = 0.4;

/// A file of these channels, which is `existing` if that was made from the same samples.
///
/// The samples are the same on every machine, but the encoder is C and its bytes are not. So each
/// file carries a hash of what went in, and that decides whether it is stale.
pub fn ogg(
    mix: &[Vec<f32>],
    rate: u32,
    quality: f32,
    existing: Option<Vec<u8>>,
) -> Result<Vec<u8>> {
    let mut hash = Xxh64::new(rate.into());
    for value in mix.iter().flatten().chain([&quality]) {
        hash.update(&value.to_le_bytes());
    }
    let stamp = format!("{:016x}", hash.digest());
    let is_stamped = |bytes: &Vec<u8>| bytes.windows(stamp.len()).any(|s| s == stamp.as_bytes());
    if let Some(fresh) = existing.filter(is_stamped) {
        return Ok(fresh);
    }

    let (rate, channels) = (NonZero::try_from(rate)?, NonZero::try_from(mix.len() as u8)?);
    let quality = VorbisBitrateManagementStrategy::QualityVbr { target_quality: quality };
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1)
        .bitrate_management_strategy(quality)
        .comment_tag("SAMPLES_XXH64", stamp)?
        .build()?;
    for start in (0..mix[0].len()).step_by(1024) {
        let end = (start + 1024).min(mix[0].len());
        encoder
            .encode_audio_block(Vec::from_iter(mix.iter().map(|channel| &channel[start..end])))?;
    }
    Ok(encoder.finish()?)
}
