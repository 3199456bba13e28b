//! A list of levels with their records, over a view of the one under the cursor: the campaign's, or
//! those in the player's own folder.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use bb_engine::app::{Context, Go, Scene};
use bb_engine::draw::{Align, DrawList, TextStyle};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, FOOTER, Panel, ROW, Ui, baseline};

use super::background::{Acting, MenuBackground};
use super::level::{LevelScene, Origin};
use super::records::{self, ICON};
use crate::level::{Level, campaign};
use crate::store::{self, Progress, Record, settings};
use crate::view::SIZE;
use crate::view::lettering::THEME;

const QUIET: TextStyle = THEME.style(THEME.quiet);
const WIDTH: i32 = 236;
const MARGIN: i32 = 8;
/// The width of the panel beside the list, and the most characters of a fault that it shows.
const ASIDE: i32 = SIZE.x - WIDTH - 3 * MARGIN;
const FAULT_LENGTH: usize = 480;

/// What a row shows of a level, which is all that is kept of it.
struct Label {
    name: String,
    gems: u32,
    /// The name of its record.
    key: String,
}

struct Entry {
    file: PathBuf,
    origin: Origin,
    /// Whether it can be played.
    is_open: bool,
    /// It is read when it first comes into view.
    label: OnceCell<Result<Label, FileError>>,
}

impl Entry {
    fn new(file: PathBuf, origin: Origin) -> Self {
        Self { file, origin, is_open: true, label: OnceCell::new() }
    }

    fn load(&self) -> Result<Level, FileError> {
        let level = match self.origin {
            Origin::Campaign(place) => campaign::level(&(place + 1).to_string()),
            _ => Level::open(&self.file),
        };
        self.label.get_or_init(|| {
            let level = level.as_ref().map_err(FileError::clone)?;
            let key = self.origin.key(level).unwrap_or_default();
            Ok(Label { name: level.about.name.clone(), gems: records::gems_in(level), key })
        });
        level
    }

    fn label(&self) -> &Result<Label, FileError> {
        if self.label.get().is_none() {
            drop(self.load());
        }
        self.label.get().expect("loading it has labelled it")
    }

    fn record<'a>(&self, context: &'a Context) -> Option<&'a Record> {
        context.store.get::<Progress>().of(&self.label().as_ref().ok()?.key)
    }

    fn draw(&self, ui: &mut Ui<'_>, row: Rect, style: TextStyle, context: &Context) {
        let (mut text, end) =
            (baseline(row) + ivec2(12, 0), ivec2(row.right() - 2, baseline(row).y - BASELINE));
        let unless_chosen = |other| if style == THEME.style(THEME.text) { other } else { style };
        if let Origin::Campaign(place) = self.origin {
            ui.text(place + 1, text + ivec2(10, 0), unless_chosen(QUIET).aligned(Align::Right));
            text.x += 16;
        }
        let (room, sign) = (end.x - text.x, end - ivec2(ICON + 12, 0));
        match self.label() {
            _ if !self.is_open => {
                ui.text("· · ·", text, unless_chosen(THEME.style(THEME.faint)));
                ui.paint(|pen| records::icon(pen, "lock", sign));
            }
            Ok(label) => {
                let record = self.record(context);
                ui.text(
                    ui.fitted(&label.name, room - if record.is_some() { 106 } else { 42 }),
                    text,
                    style,
                );
                ui.paint(|pen| records::gems(pen, record, label.gems, end));
                if let Some(Record { best, .. }) = record {
                    let time = records::time(best.ticks);
                    let left = end.x - 41 - ui.font().measure(&time, style).x;
                    ui.text(time, ivec2(left, text.y), style);
                    ui.paint(|pen| records::marks(pen, *best, ivec2(left - 3, end.y)));
                }
            }
            Err(_) => {
                let name = self.file.file_name().unwrap_or_default().to_string_lossy();
                ui.text(ui.fitted(&name, room - 30), text, style);
                ui.paint(|pen| records::icon(pen, "warning", sign));
            }
        }
    }

    /// Says more of it, beside the list.
    fn describe(&self, ui: &mut Ui<'_>, context: &Context) {
        let panel =
            Panel::new(ASIDE).centred_on(MARGIN + ASIDE / 2).top(MARGIN).sliding(ivec2(-40, 0));
        match (self.label(), self.record(context)) {
            _ if !self.is_open => {
                ui.panel(panel, |ui| ui.label("Win the level before it to open this one."))
            }
            (Err(FileError { file, line, cause }), _) => {
                let words =
                    format!("{}:{line}: {cause}", file.file_name().unwrap_or_default().display());
                let words = String::from_iter(words.chars().take(FAULT_LENGTH));
                ui.panel(panel, |ui| ui.styled(words, THEME.style(THEME.fault)));
            }
            (Ok(_), Some(record)) => ui.panel(panel, |ui| describe_record(ui, record)),
            (Ok(_), None) => {}
        }
    }
}

fn describe_record(ui: &mut Ui<'_>, record: &Record) {
    ui.figure("Best time", records::time(record.best.ticks));
    let helps = [
        (record.best.assist, "assist", "with an assist"),
        (record.best.rewind, "rewind", "with rewind"),
    ];
    for (_, tag, words) in helps.into_iter().filter(|help| help.0) {
        let row = ui.row(ROW);
        let start = row.right() - ui.font().measure(words, QUIET).x;
        ui.text(words, ivec2(start, baseline(row).y), THEME.style(THEME.gauge));
        ui.paint(|pen| records::icon(pen, tag, ivec2(start - ICON - 2, row.y)));
    }
    if record.best.assist || record.best.rewind {
        ui.figure(
            "Best with no help",
            records::time(record.unaided_ticks.unwrap_or(Record::UNKNOWN)),
        );
    }
    ui.figure("Fewest deaths", records::figure(record.deaths, u32::from));
}

/// The scene in which a level is chosen.
pub struct LevelSelect {
    is_campaign: bool,
    entries: Vec<Entry>,
    cursor: usize,
    /// Whether the list's own cursor is still to be put there.
    has_jumped: bool,
    /// The level under the cursor, which is the only one that is held whole, with its place.
    background: Option<MenuBackground>,
    shown: Option<usize>,
}

impl LevelSelect {
    pub(super) fn campaign(cursor: usize) -> Self {
        let entry = |(place, file): (_, &Path)| Entry::new(file.into(), Origin::Campaign(place));
        let entries = campaign::files().into_iter().enumerate().map(entry).collect();
        Self { is_campaign: true, entries, cursor, ..Self::own() }
    }

    pub(super) fn own() -> Self {
        let (background, shown) = Default::default();
        Self {
            is_campaign: false,
            entries: Vec::new(),
            cursor: 0,
            has_jumped: true,
            background,
            shown,
        }
    }

    /// Whether it lists the campaign, and not the player's own folder.
    pub fn is_campaign(&self) -> bool {
        self.is_campaign
    }

    pub(super) fn point_at(&mut self, place: usize) -> Go {
        (self.cursor, self.has_jumped) = (place, true);
        Go::Stay
    }

    fn play(&mut self, ui: &mut Ui<'_>) -> Go {
        // The file may have been saved again since the list was made.
        let entry = &mut self.entries[self.cursor];
        entry.label.take();
        self.shown = None;
        let (level, origin) = (entry.load().ok().filter(|_| entry.is_open), entry.origin);
        ui.play(if level.is_some() { THEME.sounds.confirm } else { THEME.sounds.refuse });
        level.map_or(Go::Stay, |level| LevelScene::open(move || LevelScene::new(level, origin)))
    }

    fn say_where_maps_go(&mut self, ui: &mut Ui<'_>, context: &mut Context) {
        let folder = store::levels_folder(&context.store);
        let place = folder
            .as_deref()
            .map_or("the folder `levels` in HBF_HOME".into(), Path::to_string_lossy);
        let words = format!(
            "Maps from Tiled or LDtk, and sketches (.txt), are listed here.\nPut yours in\n\n{place}\n\n\
             The command “hbf new FILE” writes one to start from."
        );
        ui.card("My levels", 330, |ui| ui.label(words));
        ui.footer("Look again", "Back");
        if ui.confirmed() {
            self.shown(context);
        }
    }
}

/// The maps in a folder, by name.
fn maps_in(folder: &Path) -> Vec<Entry> {
    let is_map = |file: &PathBuf| {
        let ending = file.extension().unwrap_or_default();
        crate::level::ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
            && file.is_file()
    };
    let found = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = found.map(|found| found.path()).filter(is_map).collect();
    files.sort_by_cached_key(|file| file.to_string_lossy().to_lowercase());
    files.into_iter().map(|file| Entry::new(file, Origin::MyLevels)).collect()
}

impl Scene for LevelSelect {
    fn fills_view(&self) -> bool {
        self.background.is_some()
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        self.background.as_mut().map(|background| &mut background.list)
    }

    fn draw(&mut self, _: &mut DrawList, _: &Context) {
        self.background.iter_mut().for_each(MenuBackground::draw);
    }

    fn shown(&mut self, context: &mut Context) {
        if self.is_campaign {
            let (records, is_assisted) =
                (records::of_campaign(context), settings::is_assisted(context.settings()));
            for (place, entry) in self.entries.iter_mut().enumerate() {
                let follows_a_win = place == 0 || records[place - 1].is_some();
                entry.is_open = follows_a_win || records[place].is_some() || is_assisted;
            }
        } else {
            // It is made so that the player finds it. If it cannot be, the list is only empty.
            let folder =
                store::levels_folder(&context.store).inspect(|it| _ = std::fs::create_dir_all(it));
            self.entries = folder.as_deref().map(maps_in).unwrap_or_default();
        }
        let mut up_to_cursor = self.entries.iter().take(self.cursor + 1);
        self.cursor = up_to_cursor.rposition(|entry| entry.is_open).unwrap_or(0);
        (self.has_jumped, self.shown) = (true, None);
    }

    fn tick(&mut self, _: &mut Context) -> Go {
        if self.shown.replace(self.cursor) != Some(self.cursor) {
            self.background = None;
            // An author's art may be broken, which is told when the level is played.
            let level =
                self.entries.get(self.cursor).filter(|entry| entry.is_open).map(Entry::load);
            self.background =
                level.and_then(|level| MenuBackground::new(&level.ok()?, Ticks::ZERO).ok());
        }
        self.background.iter_mut().for_each(|background| background.tick(Acting::Standing));
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        if self.entries.is_empty() {
            self.say_where_maps_go(ui, context);
            return if ui.back() { Go::Back } else { Go::Stay };
        }
        let panel =
            Panel::new(WIDTH).heading(if self.is_campaign { "Levels" } else { "My levels" });
        let panel = panel.centred_on(SIZE.x - MARGIN - WIDTH / 2).top(MARGIN).sliding(ivec2(40, 0));
        let (entries, start) =
            (&self.entries, std::mem::take(&mut self.has_jumped).then_some(self.cursor));
        let draw =
            |ui: &mut Ui<'_>, at: usize, row, style| entries[at].draw(ui, row, style, context);
        let listed = ui.panel(panel, |ui| ui.list(entries.len(), start, draw));
        self.cursor = listed.cursor.unwrap_or(self.cursor);
        self.entries[self.cursor].describe(ui, context);
        ui.footer("Play", "Back");
        if let Some(folder) = store::levels_folder(&context.store).filter(|_| !self.is_campaign) {
            let at = ivec2(MARGIN, SIZE.y - FOOTER + 2 + BASELINE);
            ui.text(ui.fitted(&folder.to_string_lossy(), 320), at, QUIET);
        }
        match listed.chosen {
            true => self.play(ui),
            false if ui.back() => Go::Back,
            false => Go::Stay,
        }
    }
}
