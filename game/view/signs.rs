//! The panel that shows a sign's text, or what a locked door wants.

use bb_engine::draw::{Depth, DrawList, TextStyle};
use bb_engine::input::Controls;
use bb_engine::prelude::*;

use super::lettering::{INK, MIST, NIGHT, THEME, WHITE};
use super::speech::{Balloon, Lean};
use super::wording::{Wording, tells_how_to_move};
use crate::elements::{door, key, sign, villain};
use crate::hero;
use crate::rules::{TILE, World, layers};

/// In front of the dark and of the level's name.
const PANEL: Depth = Depth(510);
const STYLE: TextStyle = TextStyle::new(WHITE);
/// Text is wrapped to the first of these widths in which it takes few lines, in pixels.
const WIDTHS: [i32; 3] = [170, 280, 440];
const FEW_LINES: usize = 3;
/// From one line to the next, from the text to the panel's edge, and from there to the view's.
const LINE: i32 = 12;
const PADDING: IVec2 = ivec2(8, 7);
const MARGIN: i32 = 4;
/// The top of the view that belongs to the HUD, in pixels.
const HUD_HEIGHT: i32 = 22;
/// The length of the point that shows who is speaking, in pixels.
const TAIL: i32 = 5;
/// The ticks in which a panel unfolds.
const UNFOLD: u32 = 5;
/// A sign that says how to move is shown from this many pixels away, to a hero who has just started.
const FIRST_REACH: i32 = 6 * TILE;

#[derive(Default)]
pub(crate) struct Signs {
    /// The sign or door that is speaking, and for how long it has been.
    speaking: Option<(SpriteId, Ticks)>,
    /// Whether the player has walked up to a sign, or away from the start's.
    has_set_out: bool,
}

impl Signs {
    pub(crate) fn tick(&mut self, world: &World) {
        let mut speaker = locked_door(world).or_else(|| sign::being_read(world));
        if !self.has_set_out {
            let first =
                speaker.is_none().then(|| sign::nearest(world, FIRST_REACH, tells_how_to_move));
            self.has_set_out = first.flatten().is_none();
            speaker = speaker.or(first.flatten());
        }
        self.speaking = speaker.map(|id| match self.speaking {
            Some((before, age)) if before == id => (id, Ticks((age.0 + 1).min(UNFOLD))),
            _ => (id, Ticks(1)),
        });
    }

    pub(crate) fn draw(&self, world: &World, controls: &Controls, list: &mut DrawList) {
        for (words, age, tip) in villain::taunts(world) {
            Balloon { words, tip, lean: Lean::Neither, age }.draw(list);
        }
        let Some((id, age)) = self.speaking.filter(|&(id, _)| world.is_alive(id)) else { return };
        let wording = match (sign::text(world, id), key::for_door(world).count()) {
            (Some(text), _) => Wording::new(text, controls),
            (None, 0) => Wording::new("Locked. Something else must open it.", controls),
            (None, 1) => Wording::new("Locked. Find the key!", controls),
            (None, keys) => Wording::new(&format!("Locked. Find {keys} more keys!"), controls),
        };
        let (font, view) = (list.font.clone(), list.view().grown(-MARGIN));
        let lines_at = |width| font.lines(&wording.text, STYLE.wrapped(width));
        let narrow = WIDTHS.into_iter().find(|&width| lines_at(width).count() <= FEW_LINES);
        let widest = narrow.unwrap_or(WIDTHS[WIDTHS.len() - 1]);
        let wanted = lines_at(widest).count();
        // The narrowest width that needs no more lines evens them out.
        let narrower = (widest / 2..widest).rev().step_by(LINE as usize);
        let wrap = narrower.take_while(|&width| lines_at(width).count() == wanted).last();
        let (wrap, wanted) = (wrap.unwrap_or(widest), wanted as i32);

        // The panel keeps out of everywhere that the hero can be while he reads, so it holds still.
        let clear = world[id].rect().grown(sign::REACH + hero::KIND.size.y);
        let [above, below] = [clear.y - view.y - HUD_HEIGHT, view.bottom() - clear.bottom()];
        let height_of = |lines: i32| (lines - 1) * LINE + 7 + 2 * PADDING.y;
        let is_above = height_of(wanted) <= above || above >= below;
        let room = if is_above { above } else { below };
        let count = wanted.min(1 + (room - height_of(1)).max(0) / LINE);
        let width = font.measure(&wording.text, STYLE.wrapped(wrap)).x + 2 * PADDING.x;
        let height = height_of(count) * age.0 as i32 / UNFOLD as i32;
        let x = (clear.centre().x - width / 2).min(view.right() - width).max(view.x);
        let y = if is_above { clear.y - height } else { clear.bottom() };
        let area = Rect::new(x, y, width, height);

        let pen = &mut list.world(PANEL);
        THEME.frame(pen, area);
        let tip = clear.centre().x.min(area.right() - 2 * TAIL).max(area.x + 2 * TAIL);
        for row in 0..TAIL + 2 {
            let y = if is_above { area.bottom() - 2 + row } else { area.y + 1 - row };
            for (inset, colour) in [(i32::from(row == 0), INK), (1, MIST), (2, NIGHT)] {
                let half = TAIL + 1 - row - inset;
                pen.rect(Rect::new(tip - half, y, 2 * half + 1, 1), colour);
            }
        }
        if age.0 < UNFOLD {
            return;
        }
        for (row, line) in (0..count).zip(lines_at(wrap)) {
            let left = area.centre().x - font.measure(line, STYLE).x / 2;
            let top = area.y + PADDING.y + row * LINE;
            wording.draw_line(line, ivec2(left, top), STYLE, &font, pen);
        }
    }
}

fn locked_door(world: &World) -> Option<SpriteId> {
    let hero = hero::target(world)?.rect();
    let near = world.sprites_at(hero.grown(sign::REACH / 2), layers::MARKER);
    near.filter(|&id| world[id].kind() == door::KIND.name && door::is_locked(world, id))
        .min_by_key(|&id| world[id].serial())
}
