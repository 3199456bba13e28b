//! The text that an arcade lays over its game.

use std::fmt::Display;

use super::Effect;
use crate::draw::{Align, Colour, Depth, DrawList, TextStyle};
use crate::geom::{Rect, ivec2};

const HUD: Depth = Depth(1000);
const CARD: Depth = Depth(2000);
const INK: Colour = Colour::hex(0x14101f);
const GOLD: Colour = Colour::hex(0xffe873);
const RED: Colour = Colour::hex(0xff8585);
const GREY: Colour = Colour::hex(0x9a9fb5);
/// Round and between a card's lines, in pixels.
const GAP: i32 = 8;

/// While one is up, the world waits.
#[derive(Clone, Copy)]
pub(super) enum Card {
    Title,
    /// The title until the next tick, so that the key which lifts it types nothing.
    Lifting,
    End(Effect),
}

impl Card {
    pub fn draw(self, list: &mut DrawList, title: &str, help: &str) {
        let (heading, colour, text, prompt) = match self {
            Self::End(Effect::Win(words)) => (words, GOLD, "", "Enter plays again"),
            Self::End(Effect::Lose(words)) => (words, RED, "", "Enter tries again"),
            _ => (title, GOLD, help, "Press any key"),
        };
        let view = list.view();
        let style = TextStyle::PLAIN.aligned(Align::Centre).wrapped(view.w - 2 * GAP);
        let lines = [
            (heading, style.coloured(colour).scaled(2)),
            (text, style),
            (prompt, style.coloured(GREY)),
        ];
        let heights = lines.map(|(text, style)| match text {
            "" => 0,
            _ => list.font.measure(text, style).y + GAP,
        });
        let height = heights.iter().sum::<i32>() + GAP;
        let mut y = (view.h - height) / 3;
        let mut pen = list.screen(CARD);
        pen.rect(Rect::new(0, y, view.w, height), INK.faded(0.85));
        pen.rect_outline(Rect::new(-1, y, view.w + 2, height), colour);
        for ((text, style), height) in lines.into_iter().zip(heights) {
            pen.text(text, ivec2(view.w / 2, y + GAP), style);
            y += height;
        }
    }
}

pub(super) fn hud(list: &mut DrawList, text: impl Display) {
    list.screen(HUD).text(text, ivec2(6, 5), TextStyle::PLAIN.outlined(INK));
}
