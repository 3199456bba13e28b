//! The page of the timed run: its splits against the best run's, and the ways to start and go on.

use bb_engine::app::{Context, Go, Menu, Scene};
use bb_engine::draw::{Align, TextStyle};
use bb_engine::input::{Key, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, Command, Panel, ROW, Ui, baseline};

use super::level::LevelScene;
use super::records;
use super::shortcut::Shortcut;
use crate::level::campaign;
use crate::settings;
use crate::store::{Speedrun, Speedruns, Split, Time};
use crate::view::SIZE;
use crate::view::lettering::THEME;

const QUIET: TextStyle = THEME.style(THEME.quiet);
const MARGIN: i32 = 4;
/// The widths of the panel of totals and of the table.
const TOTALS: i32 = 150;
const TABLE: i32 = SIZE.x - TOTALS - 3 * MARGIN;
/// Each column's heading, and how far its right edge is from the table's.
const COLUMNS: [(&str, i32); 4] = [("Split", 146), ("Best", 102), ("+/-", 53), ("Total", 2)];
/// The room for a level's name and the marks of its split.
const NAME_WIDTH: i32 = 94;

/// What opens the page from the title.
pub(super) const SHORTCUT: Shortcut = Shortcut(Key::T, Pad::LeftShoulder);

/// The scene in which a timed run is started, and its splits are read.
pub struct Splits {
    /// Whether it was opened from a level's pause.
    is_over_level: bool,
    /// The place of each split's level.
    levels: Vec<usize>,
    /// The split under the cursor.
    cursor: usize,
}

impl Splits {
    pub(super) fn new() -> Self {
        let levels = campaign::pack().main_levels().collect();
        Self { is_over_level: false, levels, cursor: 0 }
    }

    pub(super) fn over_level() -> Self {
        Self { is_over_level: true, ..Self::new() }
    }

    fn name(&self, split: usize) -> &str {
        &campaign::label(self.levels[split]).name
    }

    /// Into the first level, in place of any that is under this page. A run that is well under
    /// way is given up only if the player says so.
    fn new_run(&self, under_way: Option<&Speedrun>) -> Go {
        let is_over_level = self.is_over_level;
        let start = move |_: &mut Context| {
            let enter = |how: fn(LevelScene) -> Go, context: &mut Context| {
                context.store.get_mut::<Speedruns>().start();
                context.settings_mut().set(settings::TIMER, true);
                LevelScene::enter(LevelScene::of_campaign(0), how, context)
            };
            match is_over_level {
                true => Go::back_to(move |_: &mut LevelScene, context| enter(Go::replace, context)),
                false => Go::back_to(move |_: &mut Self, context| enter(Go::open, context)),
            }
            .with_transition()
        };
        if under_way.is_none_or(|run| run.won == 0) {
            return Go::later(start);
        }
        let menu =
            Menu::new("New run?").text("The run under way will end.\nIts best splits are kept.");
        Go::open(menu.row("Keep this one", |_| Go::Back).row("Start a new run", start))
    }

    /// The figures of the whole run, and of the split under the cursor.
    fn totals(&self, ui: &mut Ui<'_>, Shown { run, runs }: Shown<'_>) {
        timed(ui, "Best run", runs.best().map(Speedrun::time));
        timed(ui, "Sum of best", runs.sum_of_best());
        ui.rule();
        if runs.latest().is_none() {
            let words = "From the first level to the last. Deaths, retries and restarts all cost \
                         time. Menus do not, and you can quit and come back.";
            return ui.label(words);
        }
        let heading = match run.now() {
            Some(_) => format!("Run {}, at {} of {}", run.number, run.won + 1, run.splits.len()),
            None if runs.best() == Some(run) => format!("Run {}: your best!", run.number),
            None => format!("Run {}, finished", run.number),
        };
        figures(ui, &heading, &run.splits);
        ui.rule();
        figures(ui, self.name(self.cursor), &run.splits[self.cursor..=self.cursor]);
    }

    fn table(&self, ui: &mut Ui<'_>, shown: Shown<'_>) -> Option<usize> {
        let (row, style) = (ui.row(ROW), THEME.style(THEME.gauge));
        ui.text("Level", baseline(row) + ivec2(12, 0), style);
        for (heading, inset) in COLUMNS {
            ui.text(heading, baseline(row) + ivec2(row.w - inset, 0), style.aligned(Align::Right));
        }
        ui.rule();
        let count = shown.run.splits.len();
        let start = ui.is_new().then_some(shown.run.won.min(count - 1));
        ui.list(count, start, |ui, at, row, style| self.row(ui, row, style, at, shown)).cursor
    }

    /// A split that is still to come shows the best run's times, dimly.
    fn row(&self, ui: &mut Ui<'_>, row: Rect, style: TextStyle, at: usize, shown: Shown<'_>) {
        let Shown { run, runs } = shown;
        let (split, text) = (&run.splits[at], baseline(row) + ivec2(12, 0));
        let (is_won, is_begun) = (at < run.won, at < run.won || split.time.ticks > 0);
        let is_plain = style == THEME.style(THEME.text);
        let style = match at == run.won && runs.under_way().is_some() {
            _ if !is_plain || is_won => style,
            true => THEME.style(THEME.gauge),
            false => QUIET,
        };
        let marks = 12 * (i32::from(split.time.assist) + i32::from(split.time.rewind));
        ui.text(ui.fitted(self.name(at), NAME_WIDTH - marks), text, style);
        ui.paint(|pen| records::marks(pen, split.time, text + ivec2(NAME_WIDTH, -BASELINE)));

        let time = |ticks: Option<u32>| ticks.map_or("–".into(), |it| Ticks(it).to_string());
        let dim = if is_plain { THEME.style(THEME.faint) } else { QUIET };
        let own = |own: Time, best| match is_begun {
            true => (time(Some(own.ticks)), style),
            false => (time(best), dim),
        };
        let (words, plain) = own(split.time, split.to_beat);
        let behind =
            run.behind(at).filter(|_| is_won).map(|it| records::difference(it, split.is_best));
        let cells = [
            (words, if split.is_best { THEME.style(THEME.accent) } else { plain }),
            (time(runs.best_split(&split.level).map(|best| best.ticks)), QUIET),
            behind.map_or((String::new(), dim), |(words, colour)| (words, THEME.style(colour))),
            own(run.time_through(at), run.to_beat(at)),
        ];
        for ((words, style), (_, inset)) in cells.into_iter().zip(COLUMNS) {
            ui.text(words, ivec2(row.right() - inset, text.y), style.aligned(Align::Right));
        }
    }
}

/// The run that the table is of, and all that it is compared with.
#[derive(Clone, Copy)]
struct Shown<'a> {
    run: &'a Speedrun,
    runs: &'a Speedruns,
}

fn timed(ui: &mut Ui<'_>, label: &str, time: Option<Time>) {
    match time {
        Some(time) => _ = records::timed(ui, label, time),
        None => _ = ui.figure(label, "–"),
    }
}

/// What some splits come to.
fn figures(ui: &mut Ui<'_>, heading: &str, splits: &[Split]) {
    ui.styled(ui.fitted(heading, TOTALS - 24), THEME.style(THEME.gauge));
    records::timed(ui, "Time", splits.iter().map(|split| split.time).sum());
    let sum = |of: fn(&Split) -> u32| splits.iter().map(of).fold(0, u32::saturating_add);
    ui.figure("Deaths", sum(|split| split.deaths));
    ui.figure("Retries", sum(|split| split.retries));
    ui.figure("Restarts", sum(|split| split.restarts));
}

impl Scene for Splits {
    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let runs = context.store.get::<Speedruns>();
        let run = &runs.latest().cloned().unwrap_or_else(|| runs.next());
        // A row of the table is only pointed at, so the table must not see this.
        let is_confirmed = ui.take(Command::Confirm);
        let totals = Panel::new(TOTALS).heading("Speedrun").centred_on(MARGIN + TOTALS / 2);
        let totals = totals.top(MARGIN).dimming(0.6).sliding(ivec2(-40, 0));
        ui.panel(totals, |ui| self.totals(ui, Shown { run, runs }));
        let table = Panel::new(TABLE).centred_on(SIZE.x - MARGIN - TABLE / 2).top(MARGIN);
        let cursor =
            ui.panel(table.sliding(ivec2(40, 0)), |ui| self.table(ui, Shown { run, runs }));
        self.cursor = cursor.unwrap_or(self.cursor);

        let goes_on = runs.under_way().filter(|_| !self.is_over_level);
        let confirm = Shortcut(Key::Enter, Pad::South).prompt(ui.controls());
        let clicked = ui.prompts(&[
            (Command::Erase.into(), if goes_on.is_some() { "New run" } else { "" }),
            (confirm, if goes_on.is_some() { "Continue the run" } else { "New run" }),
            (Command::Back.into(), "Back"),
        ]);
        let go = match (is_confirmed || clicked == Some(1), goes_on) {
            (true, Some(run)) => LevelScene::go_on_in_campaign(self.levels[run.won]),
            (true, None) => self.new_run(runs.under_way()),
            (false, Some(run)) if ui.take(Command::Erase) => self.new_run(Some(run)),
            _ => return if ui.back() { Go::Back } else { Go::Stay },
        };
        ui.play(THEME.sounds.confirm);
        go
    }
}
