//! What a game says of itself, and how it is to be played over a network.

use std::time::Duration;

use crate::time::Ticks;

/// A game's name and version, which both players must have, and its network settings.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser has no sockets"))]
#[must_use]
pub struct Netplay {
    pub(super) name: String,
    pub(super) version: String,
    pub(crate) port: u16,
    pub(super) input_delay: Ticks,
    pub(super) timeout: Duration,
}

impl Netplay {
    /// The longest [input delay](Self::input_delay).
    pub const LONGEST_DELAY: Ticks = Ticks(8);

    /// Change `version` whenever the same input could give another state.
    pub fn new(name: &str, version: &str) -> Self {
        let (name, version, timeout) = (name.into(), version.into(), Duration::from_secs(10));
        Self { name, version, port: 7845, input_delay: Ticks(2), timeout }
    }

    /// Sets the UDP port that the menus offer, at first 7845.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Holds this player's input back, at first by 2 ticks, so that rollbacks are shorter by as much.
    pub fn input_delay(self, delay: Ticks) -> Self {
        Self { input_delay: delay.min(Self::LONGEST_DELAY), ..self }
    }

    /// Sets how long the other machine may be silent before it is given up, at first 10 s.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}
