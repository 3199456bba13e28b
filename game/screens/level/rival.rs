//! A run to race or to watch: the player's own best, the gold one, or the author's in a code.

use bb_engine::app::{Context, Go};
use bb_engine::backend::Stopwatch;
use bb_engine::draw::Colour;
use bb_engine::prelude::*;

use super::script::Script;
use super::{LevelScene, Origin};
use crate::authoring::{GOLD, solution_file};
use crate::level::{Level, campaign};
use crate::play::{Play, Recording, Run};
use crate::store::Wins;
use crate::view::Ghost;
use crate::view::lettering::THEME;

/// The share of a frame that goes to replaying a run, in seconds.
const SLICE: f64 = 0.008;

/// Whose run it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    /// The player's fastest with no help.
    Own,
    /// The level's `solutions/NAME.gold.replay`.
    Gold,
    /// The one that came in the level's code.
    Author,
}

impl Runner {
    pub(in crate::screens) const ALL: [Self; 3] = [Self::Own, Self::Gold, Self::Author];

    /// What the run is called within a sentence.
    pub(in crate::screens) fn words(self) -> &'static str {
        ["your best", "the gold run", "the author"][self as usize]
    }

    /// Its tag in the sheet of medals.
    pub(in crate::screens) fn icon(self) -> &'static str {
        if self == Self::Gold { "gold" } else { "ghost" }
    }

    pub(in crate::screens) fn colour(self) -> Colour {
        if self == Self::Gold { THEME.accent } else { THEME.gauge }
    }

    /// Whether a level has such a run, which may not win it.
    pub(in crate::screens) fn has_run(
        self,
        level: &Level,
        origin: Origin,
        context: &Context,
    ) -> bool {
        match self {
            Self::Own => context.store.get::<Wins>().has(&name_of_win(level, origin)),
            Self::Gold => level.home.files.exists(&solution_file(level, GOLD)),
            Self::Author => level.authors_run.is_some(),
        }
    }
}

/// The name under which the player's best run of a level is kept.
pub(in crate::screens) fn name_of_win(level: &Level, origin: Origin) -> String {
    match origin {
        Origin::Campaign(_) => campaign::name(&level.file),
        _ => Wins::name(level),
    }
}

/// A run and its ghost.
#[derive(Clone)]
pub(in crate::screens) struct Rival {
    pub runner: Runner,
    pub is_shown: bool,
    pub ghost: Ghost,
    recording: Recording,
}

impl Rival {
    /// A runner's run of a level, if there is one that can be read.
    pub(in crate::screens) fn of(
        runner: Runner,
        level: &Level,
        origin: Origin,
        context: &Context,
    ) -> Option<Self> {
        let own = || context.store.get::<Wins>().named(&name_of_win(level, origin));
        let recording = match runner {
            Runner::Own => Recording::of(0, own()?),
            Runner::Gold => {
                Recording::load(&*level.home.files, &solution_file(level, GOLD)).ok()?
            }
            Runner::Author => Recording::of(0, level.authors_run.as_deref()?.clone()),
        };
        let ghost = Ghost::new(Play::new(level, recording.seed), &recording.replay);
        Some(Self { runner, is_shown: true, ghost: ghost.tinted(runner.colour()), recording })
    }

    /// Replays it for a share of a frame, to see whether it wins. Returns whether that is known.
    pub(in crate::screens) fn prove(&mut self) -> bool {
        let start = Stopwatch::start();
        while !self.ghost.is_over() && start.seconds() < SLICE {
            self.ghost.tick();
        }
        self.ghost.is_over()
    }

    /// The time in which it wins or, until that is known, its length.
    pub(in crate::screens) fn time(&self) -> Ticks {
        self.ghost.winning_time().unwrap_or_else(|| self.recording.replay.duration())
    }

    /// To a scene over this one, in which the run is played.
    pub(in crate::screens) fn watch(&self, level: &Level) -> Go {
        let run = Run::new(level.clone(), self.recording.seed);
        let rival = Self { is_shown: false, ..self.clone() };
        LevelScene::open(move || {
            let script = Some(Script::of(&rival.recording));
            Ok(LevelScene { script, rival: Some(rival), ..LevelScene::of(run, Origin::Ghost)? })
        })
    }
}
