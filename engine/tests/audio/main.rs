//! Tests on rendered sound.

mod bad_files;
mod effects;
#[cfg(all(feature = "mp3", feature = "flac"))]
mod formats;
mod music;
mod signal;
#[cfg(all(feature = "speakers", target_os = "linux"))]
mod speakers;
