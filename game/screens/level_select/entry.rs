//! One row of a list of levels, and what is said of it beside the list.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::app::Context;
use bb_engine::draw::{Align, TextStyle};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::store::UserFiles;
use bb_engine::ui::{BASELINE, Panel, Ui, baseline};

use super::tally::Tally;
use super::{MARGIN, QUIET, WIDTH};
use crate::level::pack::{Manifest, Medals};
use crate::level::{Level, Medal, Pack};
use crate::screens::level::Origin;
use crate::screens::records::{self, ICON};
use crate::store::{Lock, Progress, Record};
use crate::view::SIZE;
use crate::view::lettering::THEME;

/// The width of the panel beside the list, and the most characters of a fault that it shows.
const ASIDE: i32 = SIZE.x - WIDTH - 3 * MARGIN;
const FAULT_LENGTH: usize = 480;
/// The size of the bar that shows how much of a pack has been won.
const BAR: IVec2 = ivec2(34, 4);

/// What a row shows, which is all that is kept of its level or pack.
enum Label {
    /// With the name of its record.
    Level { name: String, gems: u32, key: String, medals: Medals },
    /// With how many levels it has.
    Pack(Arc<Manifest>, usize),
}

enum Source {
    /// A place in the pack that is listed.
    Level(Pack, usize),
    /// A file or a folder of "My levels".
    Own(PathBuf),
}

/// What a row leads to. A pack of one level is taken for that level.
pub(super) struct Opened {
    pub pack: Pack,
    /// The level's place in it, or nothing for the whole pack.
    pub place: Option<usize>,
}

pub(super) struct Entry {
    source: Source,
    pub origin: Origin,
    /// What keeps it from being played.
    pub lock: Option<Lock>,
    /// It is read when it first comes into view.
    label: OnceCell<Result<Label, FileError>>,
    /// A pack's, once its levels have been read.
    pub tally: Option<Tally>,
}

impl Entry {
    pub(super) fn of_level(pack: &Pack, place: usize, origin: Origin) -> Self {
        Self { source: Source::Level(pack.clone(), place), origin, ..Self::own(PathBuf::new()) }
    }

    pub(super) fn own(path: PathBuf) -> Self {
        let (source, label) = (Source::Own(path), OnceCell::new());
        Self { source, origin: Origin::MyLevels, lock: None, label, tally: None }
    }

    pub(super) fn locked(self, lock: Option<Lock>) -> Self {
        Self { lock, ..self }
    }

    pub(super) fn path(&self) -> &Path {
        match &self.source {
            Source::Level(pack, place) => &pack.levels[*place].file,
            Source::Own(path) => path,
        }
    }

    pub(super) fn file_name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn open(&self) -> Result<Opened, FileError> {
        Ok(match &self.source {
            Source::Level(pack, place) => Opened { pack: pack.clone(), place: Some(*place) },
            Source::Own(path) => {
                let pack = Pack::open(Arc::new(UserFiles), path)?;
                Opened { place: (pack.levels.len() == 1).then_some(0), pack }
            }
        })
    }

    /// Its level, or its pack's first.
    pub(super) fn load(&self) -> Result<Level, FileError> {
        self.open().and_then(|Opened { pack, place }| pack.load(place.unwrap_or(0)))
    }

    pub(super) fn is_open(&self) -> bool {
        self.lock.is_none()
    }

    /// Has its label read again.
    pub(super) fn forget(&mut self) {
        self.label.take();
    }

    /// Whether it has been seen to be a pack.
    pub(super) fn is_pack(&self) -> bool {
        matches!(self.label.get(), Some(Ok(Label::Pack(..))))
    }

    fn label(&self) -> &Result<Label, FileError> {
        self.label.get_or_init(|| {
            let Opened { pack, place } = self.open()?;
            let Some(place) = place else {
                return Ok(Label::Pack(pack.manifest, pack.levels.len()));
            };
            let level = pack.load(place)?;
            let (gems, key) =
                (records::gems_in(&level), self.origin.key(&level).unwrap_or_default());
            let name =
                if level.about.name.is_empty() { self.file_name() } else { level.about.name };
            Ok(Label::Level { name, gems, key, medals: pack.levels[place].medals })
        })
    }

    pub(super) fn draw(&self, ui: &mut Ui<'_>, row: Rect, style: TextStyle, context: &Context) {
        let (mut text, end) =
            (baseline(row) + ivec2(12, 0), ivec2(row.right() - 2, baseline(row).y - BASELINE));
        let unless_chosen = |other| if style == THEME.style(THEME.text) { other } else { style };
        let to_the_right = unless_chosen(QUIET).aligned(Align::Right);
        if let Source::Level(pack, place) = &self.source {
            text.x += if pack.levels.len() < 100 { 16 } else { 28 };
            ui.text(place + 1, text - ivec2(6, 0), to_the_right);
        }
        let (room, sign) = (end.x - text.x, end - ivec2(ICON + 12, 0));
        match self.label() {
            _ if !self.is_open() => {
                let words = match self.lock {
                    Some(Lock::Gems { needs, has }) => format!("Gems: {has} of {needs}"),
                    _ => "· · ·".into(),
                };
                ui.text(words, text, unless_chosen(THEME.style(THEME.faint)));
                ui.paint(|pen| records::icon(pen, "lock", sign));
            }
            Ok(Label::Level { name, gems, key, medals }) => {
                let record = context.store.get::<Progress>().of(key);
                let has_medals = medals.all().next().is_some();
                let end = end - ivec2(if has_medals { ICON - 1 } else { 0 }, 0);
                if has_medals {
                    ui.paint(|pen| {
                        records::medal(pen, record.and_then(|it| it.medal(*medals)), end)
                    });
                }
                let room = end.x - text.x;
                ui.text(
                    ui.fitted(name, room - if record.is_some() { 106 } else { 42 }),
                    text,
                    style,
                );
                ui.paint(|pen| records::gems(pen, record, *gems, end));
                if let Some(Record { best, .. }) = record {
                    let time = records::time(best.ticks);
                    let left = end.x - 41 - ui.font().measure(&time, style).x;
                    ui.text(time, ivec2(left, text.y), style);
                    ui.paint(|pen| records::marks(pen, *best, ivec2(left - 3, end.y)));
                }
            }
            Ok(Label::Pack(manifest, count)) => {
                let won = self.tally.map_or("–".into(), |tally| tally.won.to_string());
                let (share, right) = (format!("{won}/{count}"), end.x - BAR.x - 7);
                let left = right - ui.font().measure(&share, style).x;
                ui.text(ui.fitted(&manifest.name, left - text.x - 6), text, style);
                ui.text(share, ivec2(right, text.y), to_the_right);
                let bar = Rect::new(end.x - BAR.x - 2, row.centre().y - BAR.y / 2, BAR.x, BAR.y);
                let won = self.tally.map_or(0, |tally| tally.won.min(*count));
                let filled = (BAR.x as usize * won).div_ceil(*count) as i32;
                ui.paint(|pen| {
                    pen.rect(Rect::new(bar.x - 1, bar.y - 1, bar.w + 2, bar.h + 2), THEME.ink);
                    pen.rect(bar, THEME.faint);
                    let colour = if won == *count { THEME.accent } else { THEME.gauge };
                    pen.rect(Rect { w: filled, ..bar }, colour);
                });
            }
            Err(_) => {
                let name = match &self.source {
                    Source::Level(pack, place) => pack.spelling(*place),
                    Source::Own(_) => self.file_name(),
                };
                ui.text(ui.fitted(&name, room - 30), text, style);
                ui.paint(|pen| records::icon(pen, "warning", sign));
            }
        }
    }

    /// Says more of it, beside the list.
    pub(super) fn describe(&self, ui: &mut Ui<'_>, context: &Context) {
        if let Some(lock) = self.lock {
            return aside(ui, |ui| ui.label(records::why_locked(lock)));
        }
        match self.label() {
            Err(fault) => {
                let words = String::from_iter(briefly(fault).chars().take(FAULT_LENGTH));
                aside(ui, |ui| ui.styled(words, THEME.style(THEME.fault)));
            }
            Ok(Label::Level { key, medals, .. }) => {
                let record = context.store.get::<Progress>().of(key);
                if record.is_some() || *medals != Medals::default() {
                    aside(ui, |ui| records::describe(ui, record, *medals));
                }
            }
            Ok(Label::Pack(manifest, count)) => {
                aside(ui, |ui| describe_pack(ui, manifest, *count, self.tally))
            }
        }
    }
}

/// A panel beside the list.
pub(super) fn aside(ui: &mut Ui<'_>, rows: impl FnOnce(&mut Ui<'_>)) {
    let panel = Panel::new(ASIDE).centred_on(MARGIN + ASIDE / 2).top(MARGIN);
    ui.panel(panel.sliding(ivec2(-40, 0)), rows);
}

/// A fault without the folders that its file is in.
fn briefly(FileError { file, line, cause }: &FileError) -> String {
    format!("{}:{line}: {cause}", file.file_name().unwrap_or_default().display())
}

fn describe_pack(ui: &mut Ui<'_>, manifest: &Manifest, count: usize, tally: Option<Tally>) {
    let Manifest { name, author, version, description, .. } = manifest;
    records::level_name(ui, name);
    let credits = [("by", author), ("version", version)].into_iter().filter(|it| !it.1.is_empty());
    let credits = Vec::from_iter(credits.map(|(word, text)| format!("{word} {text}"))).join(", ");
    if !credits.is_empty() {
        ui.styled(ui.fitted(&credits, ASIDE - 3 * MARGIN), QUIET);
    }
    if !description.is_empty() {
        ui.label(description);
    }
    if let Some(tally) = tally {
        ui.rule();
        ui.figure("Levels won", format_args!("{} of {count}", tally.won));
        if tally.all_gems > 0 {
            ui.figure("Gems", format_args!("{} of {}", tally.gems, tally.all_gems));
        }
        if tally.won == count {
            ui.figure("Best times in all", records::time(tally.ticks));
        }
        if let Some(counts) = tally.medals {
            let shown = |medal: Medal| (medal, counts[medal as usize].to_string(), THEME.text);
            records::medal_row(ui, &Medal::ALL.map(shown));
        }
    }
}
