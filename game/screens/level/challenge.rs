//! The card that proves the author's run in a level from a code.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::prelude::*;
use bb_engine::ui::{Command, Ui};

use super::{LevelScene, Rival, Runner};
use crate::level::Level;
use crate::screens::end_card::EndCard;
use crate::screens::records;
use crate::view::lettering::THEME;

/// The card that opens a level which came with a run.
pub struct Challenge {
    card: EndCard,
    level: Level,
    author: Rival,
}

impl Challenge {
    pub(super) fn over(scene: &LevelScene, context: &Context) -> Option<Self> {
        let level = &scene.run().level;
        let author = Rival::of(Runner::Author, level, scene.origin, context)?;
        Some(Self { card: EndCard::over(scene), level: level.clone(), author })
    }

    /// The author's time, once the run has been replayed and has won.
    pub fn time_to_beat(&self) -> Option<Ticks> {
        self.author.ghost.winning_time()
    }

    fn play(&self, is_shown: bool) -> Go {
        let mut rival = self.time_to_beat().map(|_| self.author.clone());
        rival.iter_mut().for_each(|rival| rival.is_shown = is_shown);
        Go::back_to(|scene: &mut LevelScene, _| {
            scene.rival = rival;
            Go::Stay
        })
    }

    fn verdict(&self, ui: &mut Ui<'_>) {
        records::level_name(ui, &self.level.about.name);
        match self.time_to_beat() {
            Some(time) => {
                ui.styled("✓ Cleared by its author", THEME.style(THEME.accent));
                ui.figure("Time to beat", time);
            }
            None if self.author.ghost.is_over() => {
                ui.styled("Not cleared: its run does not win here.", THEME.style(THEME.fault))
            }
            None => ui.styled("Replaying the author's run…", THEME.style(THEME.quiet)),
        }
    }
}

impl Scene for Challenge {
    fn work(&mut self, _: &mut Context) -> Go {
        self.author.prove();
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        if [Dir::Left, Dir::Right].into_iter().any(|way| ui.take(Command::Move(way))) {
            return self.play(false);
        }
        let rows: [(_, &dyn Fn() -> Go); 3] = [
            ("Play", &|| self.play(false)),
            ("Race the ghost", &|| self.play(true)),
            ("Watch the run", &|| self.author.watch(&self.level)),
        ];
        let rows = &rows[..if self.time_to_beat().is_some() { rows.len() } else { 1 }];
        self.card.show(ui, "A challenge!", |ui| self.verdict(ui), rows)
    }
}
