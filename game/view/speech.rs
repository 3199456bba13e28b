//! The balloon that a character speaks in.

use bb_engine::draw::{Depth, DrawList, TextStyle};
use bb_engine::prelude::*;

use super::lettering::{INK, MIST, NIGHT, WHITE};

/// In front of the dark, and behind a sign's panel.
const DEPTH: Depth = Depth(505);
const STYLE: TextStyle = TextStyle::new(NIGHT).wrapped(150);
/// From one line to the next, from the text to the balloon's edge, and from there to the view's.
const LINE: i32 = 11;
const PADDING: IVec2 = ivec2(6, 5);
const MARGIN: i32 = 4;
/// The length of the point that shows who is speaking, in pixels.
const TAIL: i32 = 5;
const MOST_LINES: usize = 4;

/// The side of its speaker that a balloon keeps to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lean {
    Neither,
    Right,
}

#[derive(Clone, Copy)]
pub(crate) struct Balloon<'a> {
    pub words: &'a str,
    /// The point of the world that it is over.
    pub tip: IVec2,
    pub lean: Lean,
    /// A letter comes in each tick of it.
    pub age: Ticks,
}

impl Balloon<'_> {
    pub(crate) fn draw(self, list: &mut DrawList) {
        let Self { words, tip, lean, age } = self;
        let (font, view) = (list.font.clone(), list.view().grown(-MARGIN));
        let lines = Vec::from_iter(font.lines(words, STYLE).take(MOST_LINES));
        let width = lines.iter().map(|line| font.measure(line, STYLE).x).max().unwrap_or(0);
        let size = ivec2(width, (lines.len() as i32 - 1) * LINE + 8) + 2 * PADDING;
        let spring = [4, 1, -1, -1].get(age.0 as usize).unwrap_or(&0);
        let x = (tip.x - if lean == Lean::Right { TAIL } else { size.x / 2 })
            .min(view.right() - size.x)
            .max(view.x);
        let area = Rect::new(x, (tip.y - TAIL - size.y).max(view.y) + spring, size.x, size.y);
        if !view.grown(size.y).contains(tip) {
            return;
        }

        let pen = &mut list.world(DEPTH);
        let point = tip.x.min(area.right() - 2 * TAIL).max(area.x + TAIL);
        for (grown, drop, colour) in [(1, 0, INK), (1, 1, INK), (0, 1, MIST), (0, 0, WHITE)] {
            let Rect { x, y, w, h } = area.grown(grown).moved(IVec2::Y * drop);
            for (across, down) in [(0, 2), (1, 1), (2, 0)] {
                pen.rect(Rect::new(x + across, y + down, w - 2 * across, h - 2 * down), colour);
            }
            for row in 0..TAIL + grown {
                let y = area.bottom() + row;
                pen.rect(Rect::new(point - grown, y, TAIL - row + 2 * grown, 1), colour);
            }
        }
        let mut letters = age.0 as usize;
        for (row, line) in (0..).zip(lines) {
            let end = line.char_indices().nth(letters).map_or(line.len(), |(at, _)| at);
            pen.text(&line[..end], area.min() + PADDING + IVec2::Y * row * LINE, STYLE);
            letters = letters.saturating_sub(line.chars().count());
        }
    }
}
