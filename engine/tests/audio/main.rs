//! Tests on rendered sound.

mod bad_files;
mod effects;
mod music;
mod signal;
#[cfg(all(feature = "speakers", target_os = "linux"))]
mod speakers;
