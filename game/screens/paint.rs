//! What the pages are drawn with: frames, rows, icons and prompts.

use std::fmt::Display;

use bb_engine::draw::{Align, Colour, Depth, DrawList, Font, Pen, TextStyle};
use bb_engine::input::{Key, Pad, Source};
use bb_engine::prelude::*;

use super::commands::Command;
use super::context::Context;
use crate::store::{Record, Time, name_of};
use crate::view::SIZE;
use crate::view::lettering::{GOLD, INK, MIST, NIGHT, Stopwatch, TEXT, WHITE, panel};

pub const PAGE: Depth = Depth(600);
/// The height of a row of a menu, and the side of an icon, in pixels.
pub const ROW: i32 = 14;
pub const ICON: i32 = 14;
/// From the top of a row to the top of its text.
pub const BASELINE: i32 = 3;
/// The height of the strip of prompts.
pub const FOOTER: i32 = 17;
/// The height of the band that holds a card's heading.
pub const BAND: i32 = 28;
/// A page has slid into place after this many ticks.
const SLIDE: u32 = 9;

pub const SLATE: Colour = Colour::hex(0x454263);
pub const STONE: Colour = Colour::hex(0x6b6d8c);
pub const SKY: Colour = Colour::hex(0x8fd6f0);
pub const FAULT: Colour = Colour::hex(0xff8585);
const SEA: [Colour; 3] = [Colour::hex(0x2f76c4), Colour::hex(0x27468f), Colour::hex(0x1c2459)];
const VIOLET: [Colour; 3] = [Colour::hex(0xa35bc7), Colour::hex(0x6a3391), Colour::hex(0x3d1f57)];
/// Laid over what is behind a card. It is blue, since black would make the scene muddy.
const DUSK: Colour = SEA[2].faded(0.6);
const KEYCAP: Colour = Colour::hex(0xcdd1d9);

/// Text on a panel, which needs no outline.
pub const PLAIN: TextStyle = TextStyle::new(WHITE).shadowed(INK);
pub const QUIET: TextStyle = PLAIN.coloured(MIST);

/// How much of `distance` something that slides in still has to go at this age.
pub fn unsettled(age: Ticks, distance: i32) -> i32 {
    let left = SLIDE.saturating_sub(age.0) as i32;
    distance * left * left / (SLIDE * SLIDE) as i32
}

/// A whole number of pixels that swings to and fro by `reach`, once in `period` ticks.
pub fn swing(time: i32, period: i32, reach: f32) -> i32 {
    let turn = time.rem_euclid(period) as f32 / period as f32;
    (libm::sinf(turn * std::f32::consts::TAU) * reach).round() as i32
}

/// Dims the view, and draws a panel with a heading in the middle of it. Returns the room below that.
pub fn card(pen: &mut Pen<'_>, heading: &str, size: IVec2, age: Ticks) -> Rect {
    pen.rect(pen.view(), DUSK);
    card_at(pen, SIZE.x / 2, heading, size, age)
}

/// As [`card`], but in the half of the view that the hero is not in, and with little dimming.
pub fn card_beside(pen: &mut Pen<'_>, hero_x: i32, heading: &str, size: IVec2, age: Ticks) -> Rect {
    pen.rect(pen.view(), DUSK.faded(0.5 * age.0.min(SLIDE) as f32 / SLIDE as f32));
    let from_edge = size.x / 2 + 14;
    card_at(
        pen,
        if hero_x < SIZE.x / 2 { SIZE.x - from_edge } else { from_edge },
        heading,
        size,
        age,
    )
}

fn card_at(pen: &mut Pen<'_>, x: i32, heading: &str, size: IVec2, age: Ticks) -> Rect {
    let middle = ivec2(x, (SIZE.y - FOOTER) / 2 + unsettled(age, 14));
    headed(pen, heading, Rect::around(middle, size + ivec2(0, BAND)))
}

/// Draws a panel with a heading, and returns the room below that.
pub fn headed(pen: &mut Pen<'_>, heading: &str, area: Rect) -> Rect {
    pen.rect(area.moved(ivec2(2, 3)), INK.faded(0.35));
    panel(pen, area);
    let band = Rect { h: BAND - 3, ..area.grown(-2) };
    bevelled(pen, band, VIOLET);
    pen.rect(band.beside(Dir::Down, 1), INK);
    pen.text(
        heading,
        ivec2(area.centre().x, area.y + 7),
        PLAIN.coloured(GOLD).aligned(Align::Centre).scaled(2),
    );
    Rect::new(area.x, area.y + BAND, area.w, area.h - BAND)
}

fn bevelled(pen: &mut Pen<'_>, area: Rect, [light, middle, dark]: [Colour; 3]) {
    pen.rect(Rect::new(area.x, area.y + 1, area.w, area.h - 2), middle);
    pen.rect(Rect::new(area.x + 1, area.y, area.w - 2, 1), light);
    pen.rect(Rect::new(area.x + 1, area.bottom() - 1, area.w - 2, 1), dark);
}

/// Marks what is under the cursor.
pub fn highlight(pen: &mut Pen<'_>, area: Rect) {
    bevelled(pen, area, SEA);
}

/// Marks a row as under the cursor if it is `chosen`, and returns the style of its text.
pub fn row(pen: &mut Pen<'_>, area: Rect, chosen: bool, age: Ticks) -> TextStyle {
    if !chosen {
        return PLAIN;
    }
    highlight(pen, area);
    let arrow = pen.sheets().picture("menu", "cursor", age);
    pen.picture(arrow, ivec2(area.x - 5, area.centre().y - ICON / 2));
    PLAIN.coloured(GOLD)
}

/// Draws a label at the left of a line, and a value at its right.
pub fn entry(pen: &mut Pen<'_>, line: Rect, label: &str, value: impl Display) {
    pen.text(label, ivec2(line.x, line.y + BASELINE), QUIET);
    pen.text(value, ivec2(line.right(), line.y + BASELINE), PLAIN.aligned(Align::Right));
}

/// A figure of a record, or a dash for one that a damaged file has lost.
pub fn figure<T: Display>(number: u32, shown: impl FnOnce(u32) -> T) -> String {
    if number == Record::UNKNOWN { "–".into() } else { shown(number).to_string() }
}

/// The ticks of a record, as a time.
pub fn time(ticks: u32) -> String {
    figure(ticks, |ticks| Stopwatch(Ticks(ticks)))
}

pub fn rule(pen: &mut Pen<'_>, area: Rect, y: i32) {
    pen.rect(Rect::new(area.x + 8, y, area.w - 16, 1), SLATE);
}

pub fn icon(pen: &mut Pen<'_>, tag: &str, at: IVec2) {
    let picture = pen.sheets().picture("menu", tag, Ticks::ZERO);
    pen.picture(picture, at);
}

/// Draws, leftward from `end`, the marks of the help that a time had.
pub fn marks(pen: &mut Pen<'_>, time: Time, end: IVec2) {
    let used = [("rewind", time.rewind), ("assist", time.assist)];
    for (place, (tag, _)) in (1..).zip(used.into_iter().filter(|mark| mark.1)) {
        icon(pen, tag, end - ivec2(place * (ICON - 2), 0));
    }
}

/// Draws, leftward from `end`, which of a level's gems a record has. Many are shown as a count.
pub fn gems(pen: &mut Pen<'_>, record: Option<&Record>, total: u32, end: IVec2) {
    let has = |number: &u32| record.is_some_and(|record| record.gems.contains(number));
    if total > 3 {
        let count = format_args!("{}/{total}", (1..=total).filter(has).count());
        return pen.text(count, end + ivec2(-1, BASELINE), PLAIN.aligned(Align::Right));
    }
    for number in 1..=total {
        let tag = if has(&number) { "gem" } else { "gem_empty" };
        let picture = pen.sheets().picture("hud", tag, Ticks::ZERO);
        pen.picture(picture, end - ivec2((total + 1 - number) as i32 * (ICON - 2) + 1, 0));
    }
}

/// Text, cut short to fit in `width` pixels.
pub fn fitted(font: &Font, text: &str, width: i32) -> String {
    let fits = |text: &str| font.measure(text, PLAIN).x <= width;
    let mut kept: String = text.chars().filter(|c| !c.is_control()).take(width as usize).collect();
    if !fits(&kept) {
        while kept.pop().is_some() && !fits(&format!("{kept}…")) {}
        kept.push('…');
    }
    kept
}

/// A short name for a key or pad button, and the icon of a face button, which shows where it sits.
fn label(source: Source) -> (String, Option<&'static str>) {
    use Source::{Key as K, Pad as P};
    let face = |tag| (String::new(), Some(tag));
    let text = match source {
        P(Pad::South) => return face("south"),
        P(Pad::East) => return face("east"),
        P(Pad::North) => return face("north"),
        P(Pad::West) => return face("west"),
        K(Key::Escape) => "Esc",
        K(Key::Left) | P(Pad::Left) => "←",
        K(Key::Right) | P(Pad::Right) => "→",
        K(Key::Up) | P(Pad::Up) => "↑",
        K(Key::Down) | P(Pad::Down) => "↓",
        P(Pad::StickLeft) => "Stick ←",
        P(Pad::StickRight) => "Stick →",
        P(Pad::StickUp) => "Stick ↑",
        P(Pad::StickDown) => "Stick ↓",
        _ => return (name_of(source).replace("Left", "L ").replace("Right", "R "), None),
    };
    (text.into(), None)
}

pub fn keycap_width(font: &Font, source: Source) -> i32 {
    (font.measure(&label(source).0, PLAIN).x + 6).max(ICON - 1)
}

/// Draws a key or pad button in a row whose top left corner is `at`.
pub fn keycap(pen: &mut Pen<'_>, font: &Font, source: Source, at: IVec2) {
    match label(source) {
        (_, Some(face)) => icon(pen, face, at),
        (text, None) => {
            let cap = Rect::new(at.x, at.y + 1, keycap_width(font, source), ROW - 2);
            bevelled(pen, cap, [WHITE, KEYCAP, STONE]);
            let style = TextStyle::new(NIGHT).aligned(Align::Centre);
            pen.text(text, ivec2(cap.centre().x, at.y + BASELINE), style);
        }
    }
}

/// Draws the strip at the bottom that says what the keys do.
pub fn prompts(list: &mut DrawList, prompts: &[(Source, &str)]) {
    let (font, pen) = (list.font.clone(), &mut list.screen(PAGE));
    let strip = pen.view().edge(Dir::Down, FOOTER);
    pen.rect(strip, INK.faded(0.8));
    let mut at = ivec2(SIZE.x, strip.y + 2);
    for &(source, what) in prompts.iter().rev() {
        at.x -= font.measure(what, TEXT).x + 10;
        pen.text(what, at + ivec2(0, BASELINE), PLAIN);
        at.x -= keycap_width(&font, source) + 4;
        keycap(pen, &font, source, at);
    }
}

/// The usual prompts: what confirming does, and going back.
pub fn footer(list: &mut DrawList, context: &Context, confirm: &str, back: &str) {
    let [yes, no] = [Command::Confirm, Command::Back].map(|command| context.source_of(command));
    prompts(list, &[(yes, confirm), (no, back)]);
}
