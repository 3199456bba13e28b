//! The only modules that touch devices, each behind its own Cargo feature.

#[cfg(feature = "gamepad")]
pub mod gamepad;
#[cfg(feature = "speakers")]
pub mod speakers;
#[cfg(feature = "window")]
pub mod window;
