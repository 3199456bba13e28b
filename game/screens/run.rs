//! One run of one level as it is seen and heard, and recorded.

use std::path::Path;

use bb_engine::audio::Audio;
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;

use crate::level::Level;
use crate::play::{Outcome, Play, Recording};
use crate::view::{self, View};

pub struct Run {
    pub level: Level,
    pub play: Play,
    pub view: View,
    recording: Recording,
    /// The ticks for which the picture still holds.
    frozen: Ticks,
    /// The time since the level was won or lost.
    pub over_for: Ticks,
}

impl Run {
    pub fn new(
        level: Level,
        seed: u64,
        sheets: &mut AnimationOptimizer,
    ) -> Result<Self, FileError> {
        let play = Play::new(&level, seed);
        let view = View::new(&level, &play, sheets)?;
        Ok(Self {
            level,
            play,
            view,
            recording: Recording::new(seed),
            frozen: Ticks::ZERO,
            over_for: Ticks::ZERO,
        })
    }

    pub fn is_over(&self) -> bool {
        self.play.outcome() != Outcome::Playing
    }

    /// Lets a sixtieth of a second pass. `buttons` is asked only if a tick of play is run in it.
    pub fn advance(&mut self, audio: &mut Audio, buttons: impl FnOnce() -> Buttons) {
        if self.frozen.is_running() {
            self.frozen.count_down();
            return;
        }
        if self.is_over() {
            self.over_for.count_up();
            self.play.step(Buttons::NONE);
        } else {
            let held = buttons();
            self.recording.replay.push(held);
            self.play.step(held);
        }
        self.view.tick(&self.play);
        self.frozen = self.view.freeze();
        view::sound(&self.play, audio);
    }

    /// Writes the run so far. At the end of a level, call it before the next [`Run::advance`].
    pub fn write(&self, file: &Path) -> Result<(), FileError> {
        let text = self.recording.to_text(&self.level, &self.play);
        std::fs::write(file, text)
            .map_err(|why| FileError::whole(file, format!("cannot write it: {why}")))
    }
}
