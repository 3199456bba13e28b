//! The menu over a level.

use bb_engine::app::{Context, Go, Menu};
use bb_engine::input::{Key, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{ROW, Ui, baseline};

use super::{LevelScene, Origin};
use crate::editor::files::open_copy;
use crate::rules::buttons::{JUMP, RETRY, REWIND, SHOOT};
use crate::screens::records::level_name;
use crate::screens::{Splits, ghosts};
use crate::settings;
use crate::view::lettering::THEME;

pub(crate) fn menu(level: &LevelScene, context: &Context) -> Menu {
    let (name, origin) = (level.run().level.about.name.clone(), level.origin);
    let mut menu = Menu::pause().above(move |ui, _| {
        level_name(ui, &name);
        recall_buttons(ui);
    });
    if !level.is_replay() {
        let retry = |level: &mut LevelScene, _: &mut _| {
            level.is_retrying = true;
            Go::Stay
        };
        menu = menu.row("Retry from checkpoint", move |_| Go::back_to(retry));
        menu = menu.row("Restart level", |_| LevelScene::restart());
    }
    if let Some(rival) = level.rival.as_ref().filter(|_| !level.is_replay()) {
        let toggle = |level: &mut LevelScene, _: &mut _| {
            level.rival.iter_mut().for_each(|rival| rival.is_shown ^= true);
            Go::Stay
        };
        let label = if rival.is_shown { "Hide the ghost" } else { "Show the ghost" };
        menu = menu.row(label, move |_| Go::back_to(toggle));
    }
    if let Some(choose) = ghosts::of_scene(level, context).filter(|_| !level.is_replay()) {
        menu = menu.row("Ghosts", move |_| choose());
    }
    if matches!(origin, Origin::Campaign(_)) && context.settings().get(settings::TIMER) {
        menu = menu.row("Splits", |_| Go::open(Splits::over_level()));
    }
    if origin == Origin::Code && !level.is_replay() {
        let edit = |level: &mut LevelScene, _: &mut _| Go::replace(open_copy(&level.run().level));
        menu = menu.row("Edit a copy", move |_| Go::back_to(edit).with_transition());
    }
    menu = menu.options().row(origin.way_out(), move |_| origin.leave());
    if origin.is_command_line() {
        menu =
            menu.shortcut(Key::Q, "Quit", |_| Go::Quit).shortcut(Pad::Select, "Quit", |_| Go::Quit);
    }
    menu
}

/// A touch screen's buttons bear their own names.
fn recall_buttons(ui: &mut Ui<'_>) {
    let rows = [[JUMP, SHOOT], [REWIND, RETRY]].into_iter().filter(|_| !ui.controls().is_touch());
    for buttons in Vec::from_iter(rows) {
        let row = ui.row(ROW);
        for (button, (x, cap)) in buttons.into_iter().zip([(2, 38), (100, 32)]) {
            ui.text(button.title(), baseline(row) + ivec2(x, 0), THEME.style(THEME.quiet));
            let source = ui.controls().prompted(button).next();
            source.into_iter().for_each(|source| ui.keycap(source, row.min() + ivec2(x + cap, 0)));
        }
    }
}
