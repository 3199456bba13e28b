//! The medal on the card of a level that has been won, and the next time to beat.

use bb_engine::app::Context;
use bb_engine::audio::Sound;
use bb_engine::draw::{Colour, Pen};
use bb_engine::prelude::*;
use bb_engine::ui::Ui;

use super::records::{self, ICON};
use super::swing;
use crate::level::Medal;
use crate::level::pack::Medals;
use crate::store::Record;
use crate::view::lettering::THEME;

const HEIGHT: i32 = 46;
/// From the left of the card's rows to the middle of the medal, and to the words.
const MIDDLE: i32 = 14;
const WORDS: i32 = 35;
/// A new medal spins for this many ticks, and its plaque then glows for this many.
const SPIN: u32 = 24;
const GLOW: u32 = 30;
/// By [`Medal::ALL`].
const METALS: [Colour; 3] = [Colour::hex(0xd19b62), Colour::hex(0xcdd1d9), Colour::hex(0xf9b933)];
/// Sparkles then go off round it, at these places and each this long after the last.
const SPARKLES: [(i32, i32); 5] = [(-11, 16), (12, 34), (11, 14), (-12, 35), (0, 26)];
const SPARKLE_EVERY: u32 = 5;
const SPARKLE_LIFE: u32 = 20;

/// What a win has earned.
pub(super) struct Award {
    medals: Medals,
    /// The level's medal before this win, and after it.
    had: Option<Medal>,
    has: Option<Medal>,
    /// The win's time, unless it had help.
    time: Option<u32>,
    /// The age of the card at which a new medal comes.
    due: u32,
}

impl Award {
    /// There is none in a level that has no medals.
    pub(super) fn new(
        medals: Medals,
        win: &Record,
        earlier: Option<&Record>,
        due: u32,
    ) -> Option<Self> {
        medals.all().next()?;
        let had = earlier.and_then(|earlier| earlier.medal(medals));
        Some(Self { medals, had, has: had.max(win.medal(medals)), time: win.unaided_ticks, due })
    }

    /// The medal that the level did not have before.
    pub(super) fn new_medal(&self) -> Option<Medal> {
        self.has.filter(|_| self.has > self.had)
    }

    pub(super) fn tick(&self, age: Ticks, context: &mut Context) {
        if let Some(medal) = self.new_medal().filter(|_| age.0 == self.due + SPIN) {
            let (name, pitch) = [("key", 0.75), ("key", 1.0), ("life", 1.0)][medal as usize];
            context.audio.play(Sound::new(name).vary(0.0).pitch(pitch));
        }
    }

    fn draw_medal(&self, pen: &mut Pen<'_>, top: IVec2, age: Ticks) {
        let since = age.0.checked_sub(self.due).zip(self.new_medal());
        let landed = since.and_then(|(since, _)| since.checked_sub(SPIN));
        let held = if landed.is_some() { self.has } else { self.had };
        let (tag, age) = match (since, landed) {
            (Some((since, medal)), None) => (format!("{}_spin", medal.name()), Ticks(since)),
            _ => (held.map_or("none", Medal::name).into(), age),
        };
        // It bounces once on its ribbon as it stops.
        let dip = landed.filter(|&landed| landed < 10).map_or(0, |it| swing(it as i32, 20, 2.0));
        let picture = pen.sheets().picture("medal", &tag, age);
        pen.picture(picture, top + ivec2(0, dip));
        for (number, place) in (0..).zip(SPARKLES) {
            let age = landed.and_then(|landed| landed.checked_sub(number * SPARKLE_EVERY));
            if let Some(age) = age.filter(|&age| age < SPARKLE_LIFE) {
                let sparkle = pen.sheets().picture("fx", "sparkle", Ticks(age));
                pen.picture(sparkle, top + IVec2::from(place));
            }
        }
    }

    /// The plaque that it lies on takes the colour of a new medal.
    fn draw_plaque(&self, pen: &mut Pen<'_>, area: Rect, age: Ticks) {
        let landed = age.0.checked_sub(self.due + SPIN).zip(self.new_medal());
        let (edge, glow) = landed.map_or((THEME.line, 0.0), |(landed, medal)| {
            (METALS[medal as usize], 0.12 + 0.3 * GLOW.saturating_sub(landed) as f32 / GLOW as f32)
        });
        pen.rect(area, edge);
        pen.rect(area.grown(-1), THEME.ink.mixed(THEME.fill, 0.5).mixed(edge, glow));
    }

    pub(super) fn show(&self, ui: &mut Ui<'_>, age: Ticks) {
        let row = ui.row(HEIGHT);
        ui.paint(|pen| {
            self.draw_plaque(pen, Rect::new(row.x - 4, row.y + 2, row.w + 8, row.h - 2), age);
            self.draw_medal(pen, row.min() + ivec2(MIDDLE, 4), age);
        });
        if self.new_medal().is_some() && age.0 < self.due + SPIN {
            return;
        }
        let line = |number: i32| row.min() + ivec2(WORDS, 8 + 13 * number);
        let (quiet, text) = (THEME.style(THEME.quiet), THEME.style(THEME.text));
        match (self.new_medal(), self.has) {
            (Some(medal), _) => {
                let at = line(0) + ivec2(0, swing(age.0 as i32, 50, 1.0));
                ui.text(format_args!("{} medal!", medal.title()), at, THEME.style(THEME.accent));
            }
            (None, Some(medal)) => {
                ui.text(format_args!("You hold {}", medal.name()), line(0), text)
            }
            (None, None) => ui.text("No medal yet", line(0), text),
        }
        let Some((next, time)) = self.medals.next_after(self.has) else {
            return ui.text("There is none better.", line(1), quiet);
        };
        ui.text(format_args!("Next: {}", next.name()), line(1), quiet);
        let start = row.right() - ui.font().measure(&time.to_string(), text).x;
        ui.text(time, ivec2(start, line(1).y), text);
        ui.paint(|pen| records::medal(pen, next, ivec2(start - ICON - 1, line(1).y - 4)));
        let advice = match self.time {
            Some(own) => format!("Missed by {} s", records::seconds(own.saturating_sub(time.0))),
            None => "with no assist or rewind".into(),
        };
        ui.text(advice, line(2), quiet);
    }
}
