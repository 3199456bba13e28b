//! The only modules that touch devices, each behind its own Cargo feature.
//!
//! In a browser the same names stand for the page's sound, pads, clock and console.

mod background;
#[cfg(all(feature = "gamepad", not(target_family = "wasm")))]
pub mod gamepad;
#[cfg(any(feature = "gamepad", all(feature = "window", target_family = "wasm")))]
mod pads;
#[cfg(all(feature = "speakers", not(target_family = "wasm")))]
pub mod speakers;
pub(crate) mod storage;
#[cfg(not(target_family = "wasm"))]
mod system;
#[cfg(feature = "netplay")]
pub mod udp;
#[cfg_attr(any(target_family = "wasm", not(feature = "hot-reload")), path = "unwatched.rs")]
pub mod watch;
#[cfg(target_family = "wasm")]
pub mod web;
#[cfg(feature = "window")]
pub mod window;

pub use self::background::{Background, Cancelled};
#[cfg(not(target_family = "wasm"))]
pub use self::system::{Stopwatch, report};
#[cfg(all(feature = "gamepad", target_family = "wasm"))]
pub use self::web::gamepad;
#[cfg(all(feature = "speakers", target_family = "wasm"))]
pub use self::web::speakers;
#[cfg(target_family = "wasm")]
pub use self::web::{Stopwatch, report};
