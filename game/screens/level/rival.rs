//! The author's run in a level from a code: the card that proves it, and racing its ghost.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::backend::Stopwatch;
use bb_engine::prelude::*;
use bb_engine::ui::{Command, Ui};

use super::script::Script;
use super::{LevelScene, Origin};
use crate::level::Level;
use crate::play::{Play, Recording};
use crate::screens::end_card::EndCard;
use crate::screens::records;
use crate::view::Ghost;
use crate::view::lettering::THEME;

/// The share of a frame that goes to replaying the run, in seconds.
const SLICE: f64 = 0.008;

/// A run that has been replayed here, and has won.
#[derive(Clone)]
pub(in crate::screens) struct Rival {
    pub time: Ticks,
    pub is_shown: bool,
    pub ghost: Ghost,
}

/// The card that opens a level which came with a run.
pub struct Challenge {
    card: EndCard,
    level: Level,
    ghost: Ghost,
}

impl Challenge {
    pub(super) fn over(scene: &LevelScene) -> Option<Self> {
        let level = &scene.run.level;
        let ghost = Ghost::new(Play::new(level, 0), level.authors_run.as_ref()?);
        Some(Self { card: EndCard::over(scene), level: level.clone(), ghost })
    }

    /// The author's time, once the run has been replayed and has won.
    pub fn time_to_beat(&self) -> Option<Ticks> {
        self.ghost.winning_time()
    }

    fn play(&self, is_shown: bool) -> Go {
        let rival = |time| Rival { time, is_shown, ghost: self.ghost.clone() };
        let rival = self.time_to_beat().map(rival);
        Go::back_to(|scene: &mut LevelScene, _| {
            scene.rival = rival;
            Go::Stay
        })
    }

    fn watch(&self) -> Go {
        let (level, mut recording) = (self.level.clone(), Recording::new(0));
        recording.replay = level.authors_run.as_deref().cloned().unwrap_or_default();
        LevelScene::open(move || {
            let script = Some(Script::of(&recording));
            Ok(LevelScene { script, ..LevelScene::new(level, Origin::Ghost)? })
        })
    }

    fn verdict(&self, ui: &mut Ui<'_>) {
        records::level_name(ui, &self.level.about.name);
        match self.time_to_beat() {
            Some(time) => {
                ui.styled("✓ Cleared by its author", THEME.style(THEME.accent));
                ui.figure("Time to beat", time);
            }
            None if self.ghost.is_over() => {
                ui.styled("Not cleared: its run does not win here.", THEME.style(THEME.fault))
            }
            None => ui.styled("Replaying the author's run…", THEME.style(THEME.quiet)),
        }
    }
}

impl Scene for Challenge {
    fn work(&mut self, _: &mut Context) -> Go {
        let start = Stopwatch::start();
        while !self.ghost.is_over() && start.seconds() < SLICE {
            self.ghost.tick();
        }
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        if [Dir::Left, Dir::Right].into_iter().any(|way| ui.take(Command::Move(way))) {
            return self.play(false);
        }
        let rows: [(_, &dyn Fn() -> Go); 3] = [
            ("Play", &|| self.play(false)),
            ("Race the ghost", &|| self.play(true)),
            ("Watch the run", &|| self.watch()),
        ];
        let rows = &rows[..if self.time_to_beat().is_some() { rows.len() } else { 1 }];
        self.card.show(ui, "A challenge!", |ui| self.verdict(ui), rows)
    }
}
