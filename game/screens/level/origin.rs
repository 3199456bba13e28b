//! How the player came to a level, and so where its record goes and where leaving it leads.

use bb_engine::app::{Context, Go};
use serde::{Deserialize, Serialize};

use super::LevelScene;
use crate::level::{Level, campaign};
use crate::screens::{LevelSelect, story};
use crate::store::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// Its place in the campaign, from 0.
    Campaign(usize),
    MyLevels,
    /// A pack that was named on the command line.
    Pack,
    Sentence,
    Code,
    CommandLine,
    /// A ghost's run is being watched.
    Ghost,
}

impl Origin {
    /// The name under which a level's record is kept, if it is.
    pub(crate) fn key(self, level: &Level) -> Option<String> {
        match self {
            Self::Campaign(_) => Some(campaign::name(&level.file)),
            Self::MyLevels | Self::Pack => Some(Progress::key(level)),
            Self::Code => Some(format!("code {}", level.hash())),
            Self::Sentence | Self::CommandLine | Self::Ghost => None,
        }
    }

    /// Whether the game was started at the level, most likely by its author.
    pub(crate) fn is_command_line(self) -> bool {
        matches!(self, Self::CommandLine | Self::Pack)
    }

    /// What the way out of a level is called.
    pub(crate) fn way_out(self) -> &'static str {
        match self {
            Self::CommandLine => "Quit",
            Self::Ghost => "Stop watching",
            _ => "Leave level",
        }
    }

    /// To the scene that led to the level.
    pub(crate) fn leave(self) -> Go {
        if let Self::Campaign(place) = self {
            return story::to_map(place);
        }
        let out = |level: &mut LevelScene, _: &mut Context| match level.listed.clone() {
            Some((pack, place)) => {
                Go::back_to(move |list: &mut LevelSelect, _| list.point_at(&pack, place))
            }
            None => Go::Back,
        };
        Go::back_to(out).with_transition()
    }
}
