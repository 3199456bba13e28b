//! What is written over the map: the card of the level under the cursor, and the totals.

use bb_engine::draw::Align;
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, Panel, ROW, Ui, baseline};

use super::WorldMap;
use crate::level::{Medal, campaign};
use crate::screens::records::{self, ICON};
use crate::store::{Lock, Record};
use crate::view::SIZE;
use crate::view::lettering::{GOLD, TEXT, THEME};

pub(super) const TOP: i32 = 211;
const WIDTH: i32 = 432;
const MARGIN: i32 = 7;
/// Between one thing in a row and the next.
const GAP: i32 = 8;

impl WorldMap {
    pub(super) fn card(&self, ui: &mut Ui<'_>) {
        ui.panel(Panel::new(WIDTH).top(TOP), |ui| {
            let rows = [ui.row(ROW), ui.row(ROW)];
            self.heading(ui, rows[0]);
            match self.standing.lock(self.cursor) {
                Some(lock) => {
                    let why = match lock {
                        Lock::After(_) => "Win the level before this one to open it.".into(),
                        Lock::Gems { .. } => records::why_locked(lock),
                    };
                    ui.text(why, baseline(rows[1]), THEME.style(THEME.text))
                }
                None => self.times(ui, rows[1]),
            }
        });
    }

    /// It has no number, which would be taken for the one that `hbf play` goes by.
    fn heading(&self, ui: &mut Ui<'_>, row: Rect) {
        let (place, label) = (self.cursor, campaign::label(self.cursor));
        let (level, record) = (&campaign::pack().levels[place], self.standing.record(place));
        let is_unknown = matches!(self.standing.lock(place), Some(Lock::After(_)));
        let x = words(ui, if is_unknown { "· · ·" } else { &label.name }, row.x, row, GOLD);
        if level.is_boss || level.is_side() {
            words(ui, if level.is_boss { "Boss" } else { "Hard" }, x, row, THEME.gauge);
        }
        let end = ivec2(row.right(), row.y);
        ui.paint(|pen| match self.standing.is_open(place) {
            true => records::gems(pen, record, label.gems, end),
            false => records::icon(pen, "lock", end - ivec2(ICON, 0)),
        });
        if let Some(record) = record {
            let deaths = format!("Fewest deaths {}", records::figure(record.deaths, u32::from));
            let style = THEME.style(THEME.quiet).aligned(Align::Right);
            ui.text(deaths, end + ivec2(-3 * ICON - GAP, BASELINE), style);
        }
    }

    fn times(&self, ui: &mut Ui<'_>, row: Rect) {
        match self.standing.record(self.cursor) {
            Some(Record { best, unaided_ticks, .. }) => {
                let mut x = words(ui, "Best", row.x, row, THEME.quiet);
                x = words(ui, records::time(best.ticks), x, row, THEME.text) - GAP;
                x += (i32::from(best.assist) + i32::from(best.rewind)) * (ICON - 2);
                ui.paint(|pen| records::marks(pen, *best, ivec2(x, row.y)));
                if let Some(ticks) = unaided_ticks.filter(|_| best.had_help()) {
                    x = words(ui, "No help", x + GAP, row, THEME.quiet);
                    words(ui, records::time(ticks), x, row, THEME.text);
                }
            }
            None => _ = words(ui, "Not won yet", row.x, row, THEME.quiet),
        }
        let (medals, held) =
            (campaign::pack().levels[self.cursor].medals, self.standing.medal(self.cursor));
        let mut end = row.right();
        for (medal, time) in Vec::from_iter(medals.all()).into_iter().rev() {
            let colour = if Some(medal) <= held { GOLD } else { THEME.quiet };
            let x = end - ui.font().measure(&time.to_string(), TEXT).x;
            words(ui, time, x, row, colour);
            ui.paint(|pen| records::medal(pen, medal, ivec2(x - ICON - 1, row.y)));
            end = x - ICON - GAP;
        }
    }

    /// The world's name, and the gems and medals that have been won.
    pub(super) fn totals(&self, ui: &mut Ui<'_>) {
        let place = self.road.stops[self.cursor].between.map_or(self.cursor, |it| it[0]);
        let worlds = campaign::pack().worlds();
        if let Some(world) = worlds.iter().find(|world| world.places.contains(&place)) {
            ui.text(&world.name, ivec2(MARGIN, MARGIN), TEXT.coloured(GOLD));
        }
        let medals = Medal::ALL.into_iter().rev().map(|it| (Some(it), self.standing.medals(it)));
        let gems = (None, self.standing.gems() as usize);
        let mut end = SIZE.x - MARGIN;
        for (medal, count) in [gems].into_iter().chain(medals.filter(|it| it.1 > 0)) {
            let x = end - ui.font().measure(&count.to_string(), TEXT).x;
            let at = ivec2(x - ICON - 2, MARGIN - BASELINE);
            ui.text(count, ivec2(x, MARGIN), TEXT);
            ui.paint(|pen| match medal {
                Some(medal) => records::medal(pen, medal, at),
                None => {
                    let gem = pen.sheets().picture("hud", "gem", Ticks::ZERO);
                    pen.picture(gem, at);
                }
            });
            end = at.x - GAP;
        }
    }
}

/// Writes in a row from `x` on, and returns where the next thing can start.
fn words(ui: &mut Ui<'_>, text: impl ToString, x: i32, row: Rect, colour: Colour) -> i32 {
    let (text, style) = (text.to_string(), THEME.style(colour));
    ui.text(&text, ivec2(x, baseline(row).y), style);
    x + ui.font().measure(&text, style).x + GAP
}
