//! Rollback netplay for two players, on `ggrs`. It needs the Cargo feature `netplay`.
//!
//! Each machine runs the whole [`Simulation`](crate::Simulation), and only input is sent. A
//! [`Session`] guesses the other player's input, and goes back and runs the ticks again when it has
//! guessed wrong. [`Menu::netplay`](crate::app::Menu::netplay) adds the screens that open one, and
//! [`Arcade::netplay`](crate::arcade::Arcade::netplay) does all of it.

mod once;
#[cfg_attr(target_family = "wasm", path = "unconnected.rs")]
mod peer;
mod session;
mod status;
mod terms;
mod transport;

pub use self::once::Once;
pub use self::session::Session;
pub use self::status::{Status, Trouble};
pub use self::terms::Netplay;
pub use self::transport::Transport;
