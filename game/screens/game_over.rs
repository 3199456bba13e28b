//! The card of a level that has been lost.

use bb_engine::app::{Context, Go, Options, Scene};
use bb_engine::input::DeviceEvent;
use bb_engine::prelude::*;
use bb_engine::ui::{ROW, Ui, baseline};

use super::LevelScene;
use super::end_card::EndCard;
use crate::rules::buttons::REWIND;
use crate::settings;
use crate::view::lettering::THEME;

const ADVICE: [&str; 2] = ["Hold", "to turn back time."];

/// The level runs on behind it, and can be rewound.
pub struct GameOver(EndCard);

impl GameOver {
    pub(super) fn new(level: &LevelScene) -> Self {
        Self(EndCard::over(level))
    }
}

fn advise(ui: &mut Ui<'_>) {
    ui.styled("Out of lives, but not out of luck.", THEME.style(THEME.quiet));
    if ui.controls().is_touch() {
        return ui.label(ADVICE.join(" Rewind "));
    }
    let Some(rewind) = ui.controls().prompted(REWIND).next() else { return };
    let (row, style, cap) = (ui.row(ROW), THEME.style(THEME.text), ui.keycap_width(rewind));
    let [before, after] = ADVICE.map(|words| ui.font().measure(words, style).x + 4);
    let row = row.moved(ivec2((row.w - before - cap - after) / 2, 0));
    ui.text(ADVICE[0], baseline(row), style);
    ui.keycap(rewind, row.min() + ivec2(before, 0));
    ui.text(ADVICE[1], baseline(row) + ivec2(before + cap + 4, 0), style);
}

impl Scene for GameOver {
    fn pauses(&self) -> bool {
        false
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        self.0.quit(event, context)
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let assists = || Go::open(Options::at(settings::SPEED));
        self.0.show(
            ui,
            "Game over",
            advise,
            &[("Try again", &LevelScene::restart), ("Assists", &assists)],
        )
    }
}
