//! The text that an arcade with no menus lays over its game, and the HUD.

use std::fmt::Display;

use crate::app::{Context, Go, Scene};
use crate::draw::{Align, Colour, Depth, DrawList, TextStyle};
use crate::geom::{Rect, ivec2};
use crate::input::{DeviceEvent, Key, Mouse, Pad, Source, TouchPhase};
use crate::time::Ticks;
use crate::ui::{Theme, Ui};

const HUD: Depth = Depth(1000);
/// Round and between a card's lines, in pixels.
const GAP: i32 = 8;
const RESTART: [Source; 2] = [Source::Key(Key::Enter), Source::Pad(Pad::Start)];
/// A click or a tap does the same only after this long, so that a late shot does not.
const GUARD: Ticks = Ticks(30);

/// A band across the view.
pub(super) struct Card {
    heading: String,
    text: String,
    colour: fn(&Theme) -> Colour,
    /// For keys or a pad, and for a touch screen.
    prompts: [&'static str; 2],
}

impl Card {
    pub(crate) fn title(title: &str, help: &str) -> Self {
        let prompts = ["Press any key", "Tap to play"];
        Self { heading: title.into(), text: help.into(), colour: |theme| theme.accent, prompts }
    }

    pub(crate) fn end(words: &str, is_win: bool, text: &str) -> Self {
        let card = Self::title(words, text);
        if is_win {
            Self { prompts: ["Enter plays again", "Tap to play again"], ..card }
        } else {
            Self {
                prompts: ["Enter tries again", "Tap to try again"],
                colour: |theme| theme.fault,
                ..card
            }
        }
    }

    pub(crate) fn draw(&self, ui: &mut Ui<'_>) {
        let (view, theme, font) = (ui.view(), ui.theme(), ui.font());
        let style = TextStyle::PLAIN.aligned(Align::Centre).wrapped(view.x - 2 * GAP);
        let lines = [
            (&*self.heading, style.coloured((self.colour)(theme)).scaled(2)),
            (&*self.text, style),
            (self.prompts[usize::from(ui.controls().is_touch())], style.coloured(theme.quiet)),
        ];
        let heights = lines.map(|(text, style)| match text {
            "" => 0,
            _ => font.measure(text, style).y + GAP,
        });
        let height = heights.iter().sum::<i32>() + GAP;
        let mut y = (view.y - height) / 3;
        ui.paint(|pen| {
            pen.rect(Rect::new(0, y, view.x, height), theme.ink.faded(0.85));
            pen.rect_outline(Rect::new(-1, y, view.x + 2, height), (self.colour)(theme));
            for ((text, style), height) in lines.into_iter().zip(heights) {
                pen.text(text, ivec2(view.x / 2, y + GAP), style);
                y += height;
            }
        });
    }
}

/// The card of a round that has ended. The round can be rewound from under it.
pub(super) struct EndCard {
    pub card: Card,
    pub again: fn() -> Go,
    pub age: Ticks,
}

impl Scene for EndCard {
    fn pauses(&self) -> bool {
        false
    }

    fn tick(&mut self, _: &mut Context) -> Go {
        self.age.count_up();
        Go::Stay
    }

    fn event(&mut self, event: DeviceEvent, _: &mut Context) -> Option<Go> {
        match event {
            DeviceEvent::Down(Source::Mouse(Mouse::Left))
            | DeviceEvent::Touch(_, TouchPhase::Began, _) => (self.age >= GUARD).then(self.again),
            DeviceEvent::Down(source) => RESTART.contains(&source).then(self.again),
            _ => None,
        }
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        self.card.draw(ui);
        Go::Stay
    }
}

pub(super) fn hud(list: &mut DrawList, text: impl Display) {
    list.screen(HUD).text(text, ivec2(6, 5), TextStyle::PLAIN.outlined(Theme::DUSK.ink));
}
