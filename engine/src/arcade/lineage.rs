//! What is kept of how a round began.

use serde::{Deserialize, Serialize};

use super::any_world::AnyWorld;
use crate::input::Replay;
use crate::store::Store;

/// All that led to the world at which a round started.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Lineage {
    /// The state that was loaded, as its file has it.
    pub saved: Option<String>,
    /// The rounds since, of which `on_restart` made each from the one before.
    pub rounds: Vec<Replay>,
    /// Whether any has been won, so that there is something to go on with after an ending.
    pub has_won: bool,
    /// Whether a world on the way was changed from outside, so that it cannot be had again.
    #[serde(skip)]
    pub is_broken: bool,
}

/// A game's [`Save`], handled as the text of its file so that the round need not know its type.
pub(super) struct SavePoints {
    /// Nothing, if it is as in a new game.
    pub read: fn(&Store) -> Option<String>,
    pub write: fn(&mut Store, Option<&AnyWorld>),
    pub build: Build,
}

type Build = Box<dyn Fn(Option<&str>) -> AnyWorld>;
