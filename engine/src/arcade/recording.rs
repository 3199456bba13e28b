//! Writing a round's input to a file, and playing such a file back.

use std::path::{Path, PathBuf};

use super::{Arcade, Effect};
use crate::app::Context;
use crate::files::{self, FileError, Files, Folder};
use crate::input::{Replay, TickInput};
use crate::world::Game;

/// The first word of an arcade's replay.
const FORMAT: &str = "replay";

#[derive(Default)]
pub(super) struct Recorder {
    file: Option<PathBuf>,
    /// What is left of the replay that is being played.
    script: Option<Box<dyn Iterator<Item = TickInput>>>,
}

impl Recorder {
    pub(crate) fn play(&mut self, replay: &Replay) {
        self.script = Some(Box::new(replay.inputs()));
    }

    pub(crate) fn stop_playing(&mut self) {
        self.script = None;
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.script.is_some()
    }

    /// The replay's input in place of the players', or once nothing as the replay runs out.
    pub(crate) fn next_input(&mut self, players: TickInput) -> Option<TickInput> {
        let next = self.script.as_mut().map_or(Some(players), Iterator::next);
        self.script.take_if(|_| next.is_none());
        next
    }

    pub(crate) fn write(&self, replay: &Replay, context: &mut Context) {
        let Some(file) = self.file.as_ref().filter(|_| replay.duration().is_running()) else {
            return;
        };
        let text = replay.to_text(FORMAT, &Vec::from_iter(context.controls().buttons()));
        files::write(file, text).unwrap_or_else(|fault| context.notify(fault.to_string()));
    }
}

impl<G: Game<Event = Effect>> Arcade<G> {
    /// Keeps the input of the latest round in a file on disk, which is written when the round ends or
    /// is paused, and when the game closes.
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        self.with_round(|round| round.recorder.file = Some(file.into()))
    }

    /// Plays a file that [`Self::record`] wrote of a first round, with no title. If it stops short of
    /// an ending, the player takes over. Call it last.
    pub fn play_back(self, file: impl AsRef<Path>) -> Result<Self, FileError> {
        let (file, buttons) = (file.as_ref(), Vec::from_iter(self.app.usual_controls().buttons()));
        let replay = Replay::parse(&Folder::default().text(file)?, file, FORMAT, &buttons)?;
        Ok(self.with_round(|round| round.recorder.play(&replay)))
    }
}
