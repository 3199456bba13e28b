//! How a session stands, and why one ends.

use crate::time::Ticks;

/// How a [`Session`](super::Session) stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The players have yet to find each other.
    Connecting,
    /// The game is running.
    Playing,
    /// The game has stood still for half a second, for want of the other player.
    Waiting,
    /// It is over, and nothing more is sent.
    Ended(Trouble),
}

/// Why two players cannot play, or cannot go on. It prints as words for the screen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Trouble {
    /// No host has answered in time.
    #[error("No answer. Check the address, and that the host is waiting and can be reached.")]
    NoAnswer,
    /// The games have different names.
    #[error("The other player is running another game.")]
    OtherGame,
    /// The games, or the engines under them, have different versions.
    #[error("The versions differ. Yours is {ours}, and the other player's is {theirs}.")]
    OtherVersion {
        /// This machine's.
        ours: String,
        /// The other machine's, cut short and with nothing but printable ASCII.
        theirs: String,
    },
    /// The first states have different hashes.
    #[error("The two games start differently. Both need the same levels and the same save.")]
    OtherStart,
    /// The states had different hashes at this tick of the session.
    #[error("The two games fell out of sync, by tick {}.", .0.0)]
    Desync(Ticks),
    /// The other player has closed the session.
    #[error("The other player has left.")]
    Left,
    /// The other machine has been silent for too long.
    #[error("The connection to the other player was lost.")]
    Lost,
}
