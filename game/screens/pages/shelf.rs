//! A list of levels with their records, over a view of the one under the cursor: the campaign's, or
//! those in the player's own folder.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use bb_engine::draw::{Align, DrawList, Font, Pen};
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::{Change, Go, Page, Scene, Screen, campaign_records, gems_in};
use crate::level::{Level, campaign};
use crate::screens::attempt::Origin;
use crate::screens::commands::Command;
use crate::screens::context::{CONFIRM, Context, REFUSE};
use crate::screens::diorama::Acting;
use crate::screens::paint::{
    self, BAND, BASELINE, FAULT, FOOTER, ICON, PAGE, PLAIN, QUIET, ROW, SKY, STONE,
};
use crate::store::Record;
use crate::view::SIZE;
use crate::view::lettering::panel;

/// The rows that are in view at once.
const SHOWN: usize = 12;
const LINE: i32 = 16;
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
            Ok(Label { name: level.about.name.clone(), gems: gems_in(level), key })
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
        context.store.progress.of(&self.label().as_ref().ok()?.key)
    }
}

pub struct Shelf {
    screen: Screen,
    entries: Vec<Entry>,
    cursor: usize,
    /// The level under the cursor, which is the only one that is held whole.
    chosen: OnceCell<Option<Level>>,
}

impl Shelf {
    pub fn campaign(cursor: usize) -> Self {
        let entry = |(place, file): (_, &Path)| Entry::new(file.into(), Origin::Campaign(place));
        let entries = campaign::files().into_iter().enumerate().map(entry).collect();
        Self { screen: Screen::Levels, entries, cursor, chosen: OnceCell::new() }
    }

    pub fn own() -> Self {
        Self { screen: Screen::MyLevels, entries: Vec::new(), cursor: 0, chosen: OnceCell::new() }
    }

    fn chosen(&self) -> Option<&Level> {
        let entry = self.entries.get(self.cursor).filter(|entry| entry.is_open)?;
        self.chosen.get_or_init(|| entry.load().ok()).as_ref()
    }

    fn draw_row(&self, pen: &mut Pen<'_>, font: &Font, at: usize, row: Rect, context: &Context) {
        let (entry, style) =
            (&self.entries[at], paint::row(pen, row, at == self.cursor, context.age));
        let (mut text, end) =
            (row.min() + ivec2(12, BASELINE + 1), ivec2(row.right() - 2, row.y + 1));
        if self.screen == Screen::Levels {
            let number = if at == self.cursor { style } else { QUIET }.aligned(Align::Right);
            pen.text(at + 1, text + ivec2(10, 0), number);
            text.x += 16;
        }
        let room = end.x - text.x;
        match entry.label() {
            _ if !entry.is_open => {
                pen.text(
                    "· · ·",
                    text,
                    if at == self.cursor { style } else { style.coloured(STONE) },
                );
                paint::icon(pen, "lock", end - ivec2(ICON + 12, 0));
            }
            Ok(label) => {
                let record = entry.record(context);
                let taken = if record.is_some() { 106 } else { 42 };
                pen.text(paint::fitted(font, &label.name, room - taken), text, style);
                paint::gems(pen, record, label.gems, end);
                if let Some(Record { best, .. }) = record {
                    let time = paint::time(best.ticks);
                    let left = end.x - 41 - font.measure(&time, style).x;
                    pen.text(time, ivec2(left, text.y), style);
                    paint::marks(pen, *best, ivec2(left - 3, end.y));
                }
            }
            Err(_) => {
                let name = entry.file.file_name().unwrap_or_default().to_string_lossy();
                pen.text(paint::fitted(font, &name, room - 30), text, style);
                paint::icon(pen, "warning", end - ivec2(ICON + 12, 0));
            }
        }
    }

    /// Says more of the level under the cursor, beside the list.
    fn draw_aside(&self, pen: &mut Pen<'_>, font: &Font, context: &Context) {
        let (style, bottom) = (PLAIN.wrapped(ASIDE - 20), SIZE.y - FOOTER - MARGIN);
        let room = |pen: &mut Pen<'_>, height: i32| {
            let area = Rect::new(MARGIN, MARGIN, ASIDE, (height + 16).min(bottom - MARGIN));
            let area = area.moved(ivec2(-paint::unsettled(context.age, 40), 0));
            panel(pen, area);
            Rect::new(area.x + 10, area.y + 8, ASIDE - 20, ROW)
        };
        let Some(entry) = self.entries.get(self.cursor) else { return };
        let (words, style) = match (entry.label(), entry.record(context)) {
            _ if !entry.is_open => ("Win the level before it to open this one.".into(), style),
            (Err(FileError { file, line, cause }), _) => {
                let name = file.file_name().unwrap_or_default().display();
                let words = format!("{name}:{line}: {cause}");
                (words.chars().take(FAULT_LENGTH).collect::<String>(), style.coloured(FAULT))
            }
            (Ok(_), None) => return,
            (Ok(_), Some(record)) => {
                let help = [
                    (record.best.assist, "assist", "with an assist"),
                    (record.best.rewind, "rewind", "with rewind"),
                ];
                let helps = help.iter().filter(|help| help.0);
                let lines = 2 + helps.clone().count() as i32 + i32::from(helps.clone().count() > 0);
                let mut line = room(pen, lines * ROW - 6).moved(ivec2(0, -BASELINE));
                paint::entry(pen, line, "Best time", paint::time(record.best.ticks));
                for (_, tag, words) in helps.clone() {
                    line.y += ROW;
                    let start = line.right() - font.measure(words, QUIET).x;
                    pen.text(words, ivec2(start, line.y + BASELINE), QUIET.coloured(SKY));
                    paint::icon(pen, tag, ivec2(start - ICON - 2, line.y));
                }
                if helps.count() > 0 {
                    line.y += ROW;
                    let time = paint::time(record.unaided_ticks.unwrap_or(Record::UNKNOWN));
                    paint::entry(pen, line, "Best with no help", time);
                }
                return paint::entry(
                    pen,
                    line.moved(ivec2(0, ROW)),
                    "Fewest deaths",
                    paint::figure(record.deaths, u32::from),
                );
            }
        };
        let at = room(pen, font.measure(&words, style).y - 1).min();
        pen.text(words, at, style);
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

impl Page for Shelf {
    fn screen(&self) -> Screen {
        self.screen
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene { level: self.chosen()?, lead: Ticks::ZERO, acting: Acting::Standing })
    }

    fn shown(&mut self, context: &mut Context) {
        let store = &context.store;
        if self.screen == Screen::MyLevels {
            // It is made so that the player finds it. If it cannot be, the list is only empty.
            let folder =
                store.levels_folder().inspect(|folder| _ = std::fs::create_dir_all(folder));
            self.entries = folder.map(maps_in).unwrap_or_default();
        } else {
            let records = campaign_records(&store.progress);
            for (place, entry) in self.entries.iter_mut().enumerate() {
                let follows_a_win = place == 0 || records[place - 1].is_some();
                entry.is_open =
                    follows_a_win || records[place].is_some() || store.settings.is_assisted();
            }
        }
        let mut up_to_cursor = self.entries.iter().take(self.cursor + 1);
        self.cursor = up_to_cursor.rposition(|entry| entry.is_open).unwrap_or(0);
        self.chosen.take();
    }

    fn was_playing(&mut self, place: usize) {
        self.cursor = place;
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        match command {
            Command::Back => return Go::Back,
            Command::Move(way @ (Dir::Up | Dir::Down)) => {
                let before = self.cursor;
                context.step(&mut self.cursor, self.entries.len(), way);
                if self.cursor != before {
                    self.chosen.take();
                }
            }
            Command::Confirm if self.entries.is_empty() => self.shown(context),
            Command::Confirm => {
                // The file may have been saved again since the list was made.
                self.entries[self.cursor].label.take();
                self.chosen.take();
                if let Some(level) = self.chosen() {
                    context.audio.play(CONFIRM);
                    let origin = self.entries[self.cursor].origin;
                    return Go::Change(Change::Play(Box::new(level.clone()), origin));
                }
                context.audio.play(REFUSE);
            }
            _ => {}
        }
        Go::Stay
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let confirm = if self.entries.is_empty() { "Look again" } else { "Play" };
        let (font, pen) = (list.font.clone(), &mut list.screen(PAGE));
        let folder = context.store.levels_folder().filter(|_| self.screen == Screen::MyLevels);
        if self.entries.is_empty() {
            let place =
                folder.map_or("the folder `levels` in HBF_HOME".into(), Path::to_string_lossy);
            let words = format!(
                "Maps from Tiled (.tmx) and sketches (.txt) are listed here.\nPut yours in\n\n{place}\n\n\
                 The command “hbf new FILE” writes one to start from."
            );
            let style = PLAIN.wrapped(300).aligned(Align::Centre);
            let size = ivec2(330, font.measure(&words, style).y + 22);
            let room = paint::card(pen, "My levels", size, context.age);
            pen.text(words, ivec2(room.centre().x, room.y + 10), style);
            return paint::footer(list, context, confirm, "Back");
        }
        let count = self.entries.len();
        let x = SIZE.x - MARGIN - WIDTH + paint::unsettled(context.age, 40);
        let area = Rect::new(x, MARGIN, WIDTH, BAND + count.min(SHOWN) as i32 * LINE + 14);
        let room = paint::headed(pen, if folder.is_some() { "My levels" } else { "Levels" }, area);
        let first = self.cursor.saturating_sub(SHOWN / 2).min(count.saturating_sub(SHOWN));
        for (line, at) in (0..).zip(first..count.min(first + SHOWN)) {
            let row = Rect::new(room.x + 9, room.y + 6 + line * LINE, WIDTH - 17, LINE);
            self.draw_row(pen, &font, at, row, context);
        }
        if count > SHOWN {
            let along = |at: usize| room.y + 6 + (at * SHOWN * LINE as usize / count) as i32;
            let length = (along(first + SHOWN) - along(first)).max(3);
            pen.rect(Rect::new(room.right() - 6, along(first), 2, length), SKY);
        }
        self.draw_aside(pen, &font, context);
        paint::footer(list, context, confirm, "Back");
        if let Some(folder) = folder {
            let at = ivec2(MARGIN, SIZE.y - FOOTER + 2 + BASELINE);
            list.screen(PAGE).text(paint::fitted(&font, &folder.to_string_lossy(), 320), at, QUIET);
        }
    }
}
