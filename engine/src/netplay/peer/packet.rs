//! What goes over the wire.

use bincode::Options;
use serde::{Deserialize, Serialize};

use crate::hash::{self, StateHash};
use crate::netplay::{Netplay, Trouble};

/// Starts every packet. A change to any of their layouts needs another.
const MAGIC: [u8; 4] = *b"BBn1";
const VERSION_BYTES: usize = 32;
/// Bytes in a packet. The input of a second in which every bit changes is less.
pub(super) const LONGEST: usize = 2048;

#[derive(Serialize, Deserialize)]
pub(super) enum Body<'a> {
    /// From a guest, until it is answered.
    Hello(Identity),
    /// The answer, which is no longer, so that a host cannot be used to swell a flood.
    Welcome(Identity),
    /// A message of `ggrs`.
    Game(#[serde(borrow)] &'a [u8]),
    /// With the tick of a desync, if that is why.
    Goodbye(Option<u32>),
}

/// Numbers are short when they are small, and no byte may be left over.
pub(super) fn format() -> impl Options {
    bincode::DefaultOptions::new()
}

/// `token` is a number that the guest has drawn. A stranger who forges an address still lacks it.
pub(super) fn write(token: u64, body: &Body<'_>) -> Vec<u8> {
    format().serialize(&(MAGIC, token.to_le_bytes(), body)).expect("every length is known")
}

/// It allocates nothing, whatever lengths the packet claims.
pub(super) fn read(packet: &[u8]) -> Option<(u64, Body<'_>)> {
    let (magic, token, body): ([u8; 4], _, _) = format().deserialize(packet).ok()?;
    (magic == MAGIC).then_some((u64::from_le_bytes(token), body))
}

/// What two machines must agree on before they start. It is always of one size.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Identity {
    game: [u8; 8],
    version: [u8; 8],
    start: [u8; 8],
    /// The version as it is shown, filled up with zeros.
    label: [u8; VERSION_BYTES],
}

impl Identity {
    pub(crate) fn of(netplay: &Netplay, start: StateHash) -> Self {
        let version = format!("{} (engine {})", netplay.version, env!("CARGO_PKG_VERSION"));
        let label = std::array::from_fn(|at| version.as_bytes().get(at).copied().unwrap_or(0));
        let [game, version, start] =
            [hash::of(&netplay.name), hash::of(&version), start].map(|hash| hash.0.to_le_bytes());
        Self { game, version, start, label }
    }

    pub(crate) fn mismatch(&self, other: &Self) -> Option<Trouble> {
        if self.game != other.game {
            Some(Trouble::OtherGame)
        } else if self.version != other.version {
            Some(Trouble::OtherVersion { ours: self.label(), theirs: other.label() })
        } else {
            (self.start != other.start).then_some(Trouble::OtherStart)
        }
    }

    fn label(&self) -> String {
        let shown = |&byte: &u8| if (b' '..=b'~').contains(&byte) { byte.into() } else { '?' };
        self.label.iter().take_while(|&&byte| byte != 0).map(shown).collect()
    }
}
