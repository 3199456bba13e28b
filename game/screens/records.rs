//! A level as the screens show it: its name, its times, their marks, and gems.

use std::fmt::Display;

use bb_engine::app::Context;
use bb_engine::draw::{Align, Pen};
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, Ui};

use crate::elements::gem;
use crate::level::{Level, campaign};
use crate::store::{Progress, Record, Time};
use crate::view::lettering::THEME;

/// The side of an icon, in pixels.
pub(crate) const ICON: i32 = 14;
/// The widest that a level's name is shown on a card.
const NAME_WIDTH: i32 = 174;

/// The record of each of the campaign's levels, if it has been won.
pub(crate) fn of_campaign(context: &Context) -> Vec<Option<&Record>> {
    let progress = context.store.get::<Progress>();
    let record = |file: &std::path::Path| progress.of(file.file_stem()?.to_str()?);
    campaign::files().into_iter().map(record).collect()
}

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
