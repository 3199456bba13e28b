//! Lives, keys, gems, air, shield and time, and the level's name as it starts.

use bb_engine::draw::{Colour, Depth, DrawList, Pen};
use bb_engine::input::Controls;
use bb_engine::prelude::*;

use super::SIZE;
use super::far_off::{Pointers, draw_countdowns};
use super::lettering::{DANGER, GOLD, HEADING, INK, NIGHT, TEXT, WHITE};
use super::signs::Signs;
use crate::elements::{gem, key};
use crate::level::Level;
use crate::play::Play;
use crate::rules::Hbf;

const HUD: Depth = Depth(500);
/// From the edge of the view, from one icon to the next, and from an icon's top to its text's.
const MARGIN: i32 = 6;
const ICON: i32 = 14;
const BASELINE: i32 = 4;
/// Up to this many keys or gems are each shown. More are shown as a count.
const MOST_ICONS: u32 = 5;
const BAR: IVec2 = ivec2(50, 6);
/// With less air than this share, its bar flashes.
const LOW: f32 = 0.3;
/// A count that has just changed is lit for this long.
const HIGHLIGHT: Ticks = Ticks(24);
/// The level's name is shown for this long, and slides in and out in the second time.
const TITLE: u32 = 140;
const SLIDE: u32 = 14;

/// Paler than any sky or water, against which the bar would look empty.
const AIR: Colour = Colour::hex(0xd0f3f5);

pub(crate) struct Hud {
    name: String,
    /// How many keys and gems the level has.
    totals: [u32; 2],
    /// Lives, keys and gems, each with the time for which it is still lit.
    counts: [(u32, Ticks); 3],
    signs: Signs,
    pub(super) pointers: Pointers,
    time: Ticks,
    /// Whether a warning blinks, rather than stays lit.
    pub flashing: bool,
}

impl Hud {
    pub(crate) fn new(level: &Level) -> Self {
        let keys = level.things.iter().filter(|thing| key::is_for_door(thing)).count();
        let lives = level.things.first().map_or(Hbf::LIVES, |it| it.get(crate::hero::LIVES) as u32);
        Self {
            name: level.about.name.clone(),
            totals: [keys as u32, level.count_kind(gem::KIND.name)],
            counts: [lives, 0, 0].map(|count| (count, Ticks::ZERO)),
            signs: Signs::default(),
            pointers: Pointers::default(),
            time: Ticks::ZERO,
            flashing: true,
        }
    }

    pub(crate) fn tick(&mut self, play: &Play) {
        let state = &play.world.state;
        self.time.count_up();
        self.signs.tick(&play.world);
        for ((count, lit), now) in self.counts.iter_mut().zip([state.lives, state.keys, state.gems])
        {
            lit.count_down();
            if std::mem::replace(count, now) != now {
                *lit = HIGHLIGHT;
            }
        }
    }

    pub(crate) fn draw(&self, play: &Play, controls: &Controls, list: &mut DrawList) {
        self.signs.draw(&play.world, controls, list);
        let (state, view) = (&play.world.state, list.view());
        let pen = &mut list.screen(HUD);
        self.pointers.draw(&play.world, view, pen);
        draw_countdowns(&play.world, pen);
        super::boss_bar::draw(&play.world, pen);
        let mut at = IVec2::splat(MARGIN);
        let [(lives, lit), keys, gems] = self.counts;
        icon(pen, "life", at - hop(lit));
        pen.text(
            format_args!("x{lives}"),
            at + ivec2(ICON + 2, BASELINE),
            TEXT.coloured(if lit.is_running() { GOLD } else { WHITE }),
        );
        at.x += 3 * ICON;
        for ((found, lit), carried, total, icons) in [
            (keys, 0, self.totals[0], ["key", "key_empty"]),
            (gems, state.carried.len() as u32, self.totals[1], ["gem", "gem_empty"]),
        ] {
            at.x += tally(pen, at, [found, carried, total], lit, icons);
        }
        for (slot, color) in (0..).zip(state.key_ring.colors()) {
            let picture = pen.sheets().picture(key::COLORED_SHEET, color.name(), Ticks::ZERO);
            pen.picture(picture, at + ivec2(slot * (ICON - 2) + ICON / 2, ICON));
        }

        let air = state.air.0 as f32 / Hbf::FULL_AIR.0 as f32;
        let alarm = air < LOW && (!self.flashing || (self.time.0 / 8).is_multiple_of(2));
        if air < LOW {
            let beside_bar = ivec2(MARGIN + ICON + BAR.x + 6, MARGIN + ICON + BASELINE);
            pen.text("Air!", beside_bar, TEXT);
        }
        let bars = [
            ("air", air, if alarm { DANGER } else { AIR }, state.air < Hbf::FULL_AIR),
            (
                "shield",
                state.shield.0 as f32 / Hbf::FULL_SHIELD.0 as f32,
                GOLD,
                state.shield.is_running(),
            ),
        ];
        for (row, (name, share, colour, _)) in (1..).zip(bars.into_iter().filter(|bar| bar.3)) {
            bar(pen, name, ivec2(MARGIN, MARGIN + row * (ICON + 1)), share, colour);
        }

        let clock = ivec2(SIZE.x - MARGIN - 4 * ICON, MARGIN);
        icon(pen, "clock", clock);
        pen.text(play.ticks(), clock + ivec2(ICON + 2, BASELINE), TEXT);
        self.draw_title(pen);
    }

    pub(crate) fn hide_title(&mut self) {
        self.time = Ticks(TITLE);
    }

    fn draw_title(&self, pen: &mut Pen<'_>) {
        let shown = self.time.0.min(TITLE.saturating_sub(self.time.0)).min(SLIDE) as i32;
        let hidden = SLIDE as i32 - shown;
        if shown > 0 {
            pen.text(
                &self.name,
                ivec2(SIZE.x / 2, 40 - hidden * hidden / 3),
                HEADING.wrapped(SIZE.x - 8 * ICON),
            );
        }
    }
}

fn icon(pen: &mut Pen<'_>, tag: &str, at: IVec2) {
    let picture = pen.sheets().picture("hud", tag, Ticks::ZERO);
    pen.picture(picture, at);
}

/// The little jump of an icon whose count has just changed.
fn hop(lit: Ticks) -> IVec2 {
    ivec2(0, (lit.0 * (HIGHLIGHT.0 - lit.0) / 36) as i32)
}

/// Shows how many of a total are found, and returns the width that this took. Those that are only
/// carried are dim.
fn tally(
    pen: &mut Pen<'_>,
    at: IVec2,
    [found, carried, total]: [u32; 3],
    lit: Ticks,
    [full, empty]: [&str; 2],
) -> i32 {
    if total > MOST_ICONS {
        icon(pen, full, at - hop(lit));
        pen.text(format_args!("{found}/{total}"), at + ivec2(ICON + 1, BASELINE), TEXT);
        return ICON + 2 * MARGIN * (total.ilog10() as i32 + 2);
    }
    for slot in 0..total {
        let lift = if slot + 1 == found { hop(lit) } else { IVec2::ZERO };
        let at = at + ivec2(slot as i32 * (ICON - 1), 0) - lift;
        if slot < found && slot + carried >= found {
            let dim = pen.sheets().picture("menu", "gem_had", Ticks::ZERO);
            pen.picture(dim, at);
        } else {
            icon(pen, if slot < found { full } else { empty }, at);
        }
    }
    total as i32 * (ICON - 1) + total.min(1) as i32 * MARGIN
}

fn bar(pen: &mut Pen<'_>, name: &str, at: IVec2, share: f32, colour: Colour) {
    icon(pen, name, at);
    let frame = Rect::new(at.x + ICON + 2, at.y + BASELINE, BAR.x, BAR.y);
    let inside = frame.grown(-1);
    let filled = Rect { w: (inside.w as f32 * share).ceil() as i32, ..inside };
    pen.rect(frame, INK);
    pen.rect(inside, NIGHT);
    pen.rect(filled, colour);
    pen.rect(filled.edge(Dir::Up, 1), colour.mixed(WHITE, 0.6));
}
