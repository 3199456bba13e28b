//! The options and the assists.

use std::ops::RangeInclusive;

use bb_engine::draw::{Align, DrawList, Pen, TextStyle};
use bb_engine::prelude::*;

use super::rebinding::Rebinding;
use super::{Go, Page, Screen};
use crate::screens::commands::Command;
use crate::screens::context::{CONFIRM, Context, MOVE};
use crate::screens::paint::{self, BASELINE, PAGE, QUIET, ROW, SKY, SLATE};
use crate::store::Settings;
use crate::view::lettering::{GOLD, INK};

enum Dial {
    /// A number, its range, its step, and what follows it when it is shown.
    Number(fn(&mut Settings) -> &mut u8, RangeInclusive<u8>, u8, &'static str),
    Switch(fn(&mut Settings) -> &mut bool),
    Controls,
}

use Dial::{Controls, Number, Switch};

/// Each option's name, its dial and its help.
#[rustfmt::skip]
const ROWS: &[(&str, Dial, &str)] = &[
    ("Controls", Controls, "Choose your own keys and pad buttons."),
    ("Music", Number(|s| &mut s.music, Settings::VOLUMES, 10, "%"), "How loud the tunes are."),
    ("Effects", Number(|s| &mut s.effects, Settings::VOLUMES, 10, "%"), "How loud all else is."),
    #[cfg(not(target_family = "wasm"))]
    ("Full screen", Switch(|s| &mut s.fullscreen), "F11 does this too, at any time."),
    #[cfg(not(target_family = "wasm"))]
    ("Window scale", Number(|s| &mut s.scale, Settings::SCALES, 1, "×"), "The window's size, in whole pixels."),
    ("Screen shake", Switch(|s| &mut s.shake), "Hits and blasts shake the view."),
    ("Flashes", Switch(|s| &mut s.flashes), "Hits, blasts and warnings flash."),
    ("Blood", Switch(|s| &mut s.blood), "With this off, enemies go in a puff."),
    ("Game speed", Number(|s| &mut s.speed, Settings::SPEEDS, 10, "%"), "The same game, with more time to think."),
    ("Invincible", Switch(|s| &mut s.invincible), "No attack hurts, and a fall costs no life."),
    ("Endless air", Switch(|s| &mut s.endless_air), "Stay under water as long as you like."),
    ("Endless lives", Switch(|s| &mut s.endless_lives), "A death costs no life."),
];
/// The first row that is an assist.
const ASSISTS: usize = ROWS.len() - 4;
const WIDTH: i32 = 290;
/// The room for the assists' heading, and for the help.
const HEADING_ROOM: i32 = 18;
const HELP_ROOM: i32 = 22;
/// The middle of each value, from the right of its row, and the width of a number's gauge.
const VALUE: i32 = 30;
const GAUGE: i32 = 60;

#[derive(Default)]
pub struct Options {
    cursor: usize,
}

impl Options {
    pub fn at_assists() -> Self {
        Self { cursor: ASSISTS }
    }
}

impl Page for Options {
    fn screen(&self) -> Screen {
        Screen::Options
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        let settings = &mut context.store.settings;
        match (command, &ROWS[self.cursor].1) {
            (Command::Back, _) => return Go::Back,
            (Command::Move(way @ (Dir::Up | Dir::Down)), _) => {
                context.step(&mut self.cursor, ROWS.len(), way);
            }
            (Command::Confirm, Controls) => {
                context.audio.play(CONFIRM);
                return Go::Open(Box::new(Rebinding::default()));
            }
            (Command::Confirm | Command::Move(_), Switch(field)) if !context.repeating => {
                *field(settings) ^= true;
                context.audio.play(MOVE.pitch(if *field(settings) { 1.5 } else { 0.75 }));
            }
            (Command::Confirm | Command::Move(_), Number(field, range, step, _)) => {
                let (value, least, most) = (field(settings), *range.start(), *range.end());
                let wanted = match command {
                    Command::Move(Dir::Left) => value.saturating_sub(*step).max(least),
                    Command::Confirm if *value == most => least,
                    _ => (*value + step).min(most),
                };
                if std::mem::replace(value, wanted) != wanted {
                    context
                        .audio
                        .play(MOVE.pitch(0.75 + f32::from(wanted) / f32::from(most) / 2.0));
                }
            }
            _ => {}
        }
        Go::Stay
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let pen = &mut list.screen(PAGE);
        let size = ivec2(WIDTH, ROWS.len() as i32 * ROW + HEADING_ROOM + HELP_ROOM + 8);
        let room = paint::card(pen, "Options", size, context.age);
        let settings = &mut context.store.settings.clone();
        let mut row = Rect::new(room.x + 12, room.y + 4, WIDTH - 24, ROW);
        for (at, (name, dial, _)) in ROWS.iter().enumerate() {
            if at == ASSISTS {
                paint::rule(pen, room, row.y + 2);
                paint::icon(pen, "assist", row.min() + ivec2(-4, 4));
                let y = row.y + 4 + BASELINE;
                pen.text(
                    "Assists: they open every level, and mark your time",
                    ivec2(row.x + 12, y),
                    QUIET.coloured(SKY),
                );
                row.y += HEADING_ROOM;
            }
            let style = paint::row(pen, row, at == self.cursor, context.age);
            pen.text(name, row.min() + ivec2(12, BASELINE), style);
            draw_dial(pen, dial, settings, row, style, at == self.cursor);
            row.y += ROW;
        }
        paint::rule(pen, room, row.y + 3);
        let (_, dial, help) = &ROWS[self.cursor];
        pen.text(help, ivec2(room.centre().x, row.y + 10), QUIET.aligned(Align::Centre));
        paint::footer(
            list,
            context,
            if matches!(dial, Controls) { "Open" } else { "Change" },
            "Back",
        );
    }
}

fn draw_dial(
    pen: &mut Pen<'_>,
    dial: &Dial,
    settings: &mut Settings,
    row: Rect,
    style: TextStyle,
    chosen: bool,
) {
    let (at, style) = (ivec2(row.right() - VALUE, row.y + BASELINE), style.aligned(Align::Centre));
    match dial {
        Controls => pen.text("…", at, style),
        Switch(field) if *field(settings) => pen.text("✓ On", at, style),
        Switch(_) => pen.text("Off", at, if chosen { style } else { QUIET.aligned(Align::Centre) }),
        Number(field, range, step, unit) => {
            let value = *field(settings);
            pen.text(format_args!("{value}{unit}"), at, style);
            let notches = i32::from(range.end() / step);
            for notch in 0..notches {
                let x = at.x - VALUE - GAUGE + notch * GAUGE / notches;
                let lit = notch < i32::from(value.div_ceil(*step));
                let height = if lit { 7 } else { 3 };
                let bar = Rect::new(x, at.y + 7 - height, GAUGE / notches - 1, height);
                let colours = if chosen { [INK, GOLD] } else { [SLATE, SKY] };
                pen.rect(bar, colours[usize::from(lit)]);
            }
            let ways = [("◀", -21, value > *range.start()), ("▶", 21, value < *range.end())];
            for (arrow, offset, _) in ways.into_iter().filter(|way| chosen && way.2) {
                pen.text(arrow, at + ivec2(offset, 0), style);
            }
        }
    }
}
