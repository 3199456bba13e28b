//! A level as the screens show it: its name, its times, their marks, medals and gems.

use std::fmt::Display;

use bb_engine::draw::{Align, Colour, Pen};
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, ROW, Ui, baseline};

use crate::elements::gem;
use crate::level::pack::Medals;
use crate::level::{Level, Medal};
use crate::store::{Lock, Record, Time};
use crate::view::lettering::THEME;

/// The side of an icon, in pixels.
pub(crate) const ICON: i32 = 14;
/// The widest that a level's name is shown on a card.
const NAME_WIDTH: i32 = 174;
/// The colour of time that has been gained.
const AHEAD: Colour = Colour::hex(0xa3d455);

pub(crate) fn gems_in(level: &Level) -> u32 {
    level.count_kind(gem::KIND.name)
}

pub(crate) fn level_name(ui: &mut Ui<'_>, name: &str) {
    ui.styled(ui.fitted(name, NAME_WIDTH), THEME.style(THEME.gauge));
}

/// A figure of a record, or a dash for one that a damaged file has lost.
pub(crate) fn figure<T: Display>(number: u32, shown: impl FnOnce(u32) -> T) -> String {
    if number == Record::UNKNOWN { "–".into() } else { shown(number).to_string() }
}

/// The ticks of a record, as a time.
pub(crate) fn time(ticks: u32) -> String {
    figure(ticks, Ticks)
}

/// A short time, with no minutes unless it has some.
pub(crate) fn seconds(ticks: u32) -> String {
    let time = Ticks(ticks).to_string();
    time.strip_prefix("0:0").or(time.strip_prefix("0:")).unwrap_or(&time).into()
}

/// How far a run is behind the best one, and its colour. A split that is the level's best is gold.
pub(crate) fn difference(behind: i64, is_best: bool) -> (String, Colour) {
    let (sign, colour) = if behind > 0 { ('+', THEME.fault) } else { ('-', AHEAD) };
    let time = seconds(behind.unsigned_abs() as u32);
    (format!("{sign}{time}"), if is_best { THEME.accent } else { colour })
}

/// A row with a time and the marks of its help, which it returns.
pub(crate) fn timed(ui: &mut Ui<'_>, label: &str, shown: Time) -> Rect {
    let words = time(shown.ticks);
    let row = ui.figure(label, &words);
    let end = row.right() - ui.font().measure(&words, THEME.style(THEME.text)).x - 3;
    ui.paint(|pen| marks(pen, shown, ivec2(end, row.y)));
    row
}

pub(crate) fn icon(pen: &mut Pen<'_>, tag: &str, at: IVec2) {
    let picture = pen.sheets().picture("menu", tag, Ticks::ZERO);
    pen.picture(picture, at);
}

/// Draws, leftward from `end`, the marks of the help that a time had.
pub(crate) fn marks(pen: &mut Pen<'_>, time: Time, end: IVec2) {
    let used = [("rewind", time.rewind), ("assist", time.assist)];
    for (place, (tag, _)) in (1..).zip(used.into_iter().filter(|mark| mark.1)) {
        icon(pen, tag, end - ivec2(place * (ICON - 2), 0));
    }
}

/// Draws, leftward from `end`, which of a level's gems a record has. Many are shown as a count.
pub(crate) fn gems(pen: &mut Pen<'_>, record: Option<&Record>, total: u32, end: IVec2) {
    let has = |number: &u32| record.is_some_and(|record| record.gems.contains(number));
    if total > 3 {
        let count = format_args!("{}/{total}", (1..=total).filter(has).count());
        let style = THEME.style(THEME.text).aligned(Align::Right);
        return pen.text(count, end + ivec2(-1, BASELINE), style);
    }
    for number in 1..=total {
        let tag = if has(&number) { "gem" } else { "gem_empty" };
        let picture = pen.sheets().picture("hud", tag, Ticks::ZERO);
        pen.picture(picture, end - ivec2((total + 1 - number) as i32 * (ICON - 2) + 1, 0));
    }
}

/// Draws a medal, or the empty place of one, by its top left corner.
pub(crate) fn medal(pen: &mut Pen<'_>, medal: impl Into<Option<Medal>>, at: IVec2) {
    badge(pen, medal.into().map_or("none", Medal::name), at);
}

/// The same for any icon of the medals' sheet.
pub(crate) fn badge(pen: &mut Pen<'_>, tag: &str, at: IVec2) {
    let picture = pen.sheets().picture("medals", tag, Ticks::ZERO);
    pen.picture(picture, at);
}

/// A row of medals, each with its words beside it, spread over the panel.
pub(crate) fn medal_row(ui: &mut Ui<'_>, medals: &[(Medal, String, Colour)]) {
    let row = ui.row(if medals.is_empty() { 0 } else { ROW + 2 });
    for (place, (kind, words, colour)) in (0..).zip(medals) {
        let style = THEME.style(*colour);
        let width = ICON + 1 + ui.font().measure(words, style).x;
        let x = row.x + row.w * (2 * place + 1) / (2 * medals.len() as i32) - width / 2;
        ui.paint(|pen| medal(pen, *kind, ivec2(x, row.y + 1)));
        ui.text(words, ivec2(x + ICON + 1, baseline(row).y + 1), style);
    }
}

/// What to do to open a level, with levels numbered as a pack's list has them.
pub(crate) fn why_locked(lock: Lock) -> String {
    match lock {
        Lock::After(place) => format!("Win level {} to open this one.", place + 1),
        Lock::Gems { needs: 1, .. } => "Bring home a gem to open this level.".into(),
        Lock::Gems { needs, has } => format!("{needs} gems open this level. You have {has}."),
    }
}

/// The rows that tell of a level's record, and of the times for its medals.
pub(crate) fn describe(ui: &mut Ui<'_>, record: Option<&Record>, medals: Medals) {
    if let Some(Record { best, unaided_ticks, deaths, .. }) = record {
        ui.figure("Best time", time(best.ticks));
        let helps =
            [(best.assist, "assist", "with an assist"), (best.rewind, "rewind", "with rewind")];
        for (_, tag, words) in helps.into_iter().filter(|help| help.0) {
            let (row, style) = (ui.row(ROW), THEME.style(THEME.gauge));
            let start = row.right() - ui.font().measure(words, style).x;
            ui.text(words, ivec2(start, baseline(row).y), style);
            ui.paint(|pen| icon(pen, tag, ivec2(start - ICON - 2, row.y)));
        }
        if best.had_help() {
            ui.figure("Best with no help", time(unaided_ticks.unwrap_or(Record::UNKNOWN)));
        }
        ui.figure("Fewest deaths", figure(*deaths, u32::from));
    }
    let held = record.and_then(|record| record.medal(medals));
    let shown = |(medal, time): (Medal, Ticks)| match Some(medal) <= held {
        true => (medal, format!("{time} ✓"), THEME.accent),
        false => (medal, time.to_string(), THEME.text),
    };
    medal_row(ui, &Vec::from_iter(medals.all().map(shown)));
}
