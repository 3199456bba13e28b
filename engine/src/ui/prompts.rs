//! Keycaps, and the strip at the bottom of the view that says what the keys do.

use super::theme::bevelled;
use super::{BASELINE, Command, ROW, Ui, UiEvent};
use crate::draw::{Align, TextStyle};
use crate::geom::{Dir, IVec2, Rect, ivec2};
use crate::input::{Pad, Source};
use crate::time::Ticks;

/// The height of the strip of prompts, in pixels.
pub const FOOTER: i32 = 17;
/// A pad's face buttons, which are shown by where they sit.
const FACES: [(Pad, &str, Dir); 4] = [
    (Pad::North, "north", Dir::Up),
    (Pad::East, "east", Dir::Right),
    (Pad::South, "south", Dir::Down),
    (Pad::West, "west", Dir::Left),
];

/// What a prompt is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A command, by whatever gives it on the device in hand. A click on the prompt gives it too.
    Command(Command),
    /// One key or pad button.
    Source(Source),
}

impl From<Command> for Prompt {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl<S: Into<Source>> From<S> for Prompt {
    fn from(source: S) -> Self {
        Self::Source(source.into())
    }
}

impl Ui<'_> {
    /// The width of a [`keycap`](Self::keycap).
    pub fn keycap_width(&self, source: Source) -> i32 {
        let is_face = FACES.iter().any(|face| source == face.0.into());
        let label = if is_face { String::new() } else { self.controls().label(source) };
        (self.font().measure(&label, TextStyle::PLAIN).x + 6).max(ROW - 1)
    }

    /// Draws a key or pad button in a row whose top left corner is `at`.
    pub fn keycap(&mut self, source: Source, at: IVec2) {
        let (theme, controls, width) = (self.theme(), self.controls(), self.keycap_width(source));
        self.paint(|pen| match FACES.iter().find(|face| source == face.0.into()) {
            Some(&(_, tag, side)) => match theme.icon(pen, tag, Ticks::ZERO) {
                Some(icon) => pen.picture(icon, at),
                None => Dir::ALL.into_iter().for_each(|it| {
                    let (radius, colour) =
                        if it == side { (2, theme.accent) } else { (1, theme.quiet) };
                    pen.circle(at + ivec2(6, 7) + it.vec() * 4, radius, colour);
                }),
            },
            None => {
                let cap = Rect::new(at.x, at.y + 1, width, ROW - 2);
                bevelled(pen, cap, [theme.text, theme.text.mixed(theme.quiet, 0.45), theme.faint]);
                let style = TextStyle::new(theme.fill).aligned(Align::Centre);
                pen.text(controls.label(source), ivec2(cap.centre().x, at.y + BASELINE), style);
            }
        });
    }

    /// The usual prompts: what confirming does, and going back. An empty one is left out.
    pub fn footer(&mut self, confirm: &str, back: &str) {
        self.prompts(&[(Command::Confirm.into(), confirm), (Command::Back.into(), back)]);
    }

    /// Draws the strip of prompts, and returns the place of one that has just been clicked.
    ///
    /// On a touch screen they are buttons, and the one to confirm is left out if there are rows to tap.
    pub fn prompts(&mut self, prompts: &[(Prompt, &str)]) -> Option<usize> {
        let (theme, view, is_touch) = (self.theme(), self.view(), self.shared.is_roomy);
        let strip = Rect::new(0, view.y - FOOTER, view.x, FOOTER);
        self.paint(|pen| pen.rect(strip, theme.ink.faded(0.8)));
        let (mut end, mut clicked) = (view.x, None);
        for (place, &(prompt, what)) in prompts.iter().enumerate().rev() {
            let is_needless =
                is_touch && prompt == Command::Confirm.into() && !self.state.items.is_empty();
            if what.is_empty() || is_needless {
                continue;
            }
            let source = match prompt {
                Prompt::Command(command) => command.source(self.controls(), self.state.has_field),
                Prompt::Source(source) => source,
            };
            let words = end
                - self.font().measure(what, TextStyle::PLAIN).x
                - if is_touch { 18 } else { 10 };
            let start = words - if is_touch { 14 } else { self.keycap_width(source) + 4 };
            // A finger is allowed to be a little high.
            let area = Rect::between(
                ivec2(start, strip.y - if is_touch { 3 } else { 0 }),
                ivec2(end - 4, view.y),
            );
            if is_touch {
                self.paint(|pen| {
                    bevelled(pen, Rect { y: strip.y + 1, h: FOOTER - 2, ..area }, theme.highlight)
                });
            } else {
                self.keycap(source, ivec2(start, strip.y + 2));
            }
            self.text(what, ivec2(words, strip.y + 2 + BASELINE), theme.style(theme.text));
            let is_click = |it: &mut _| matches!(*it, UiEvent::Click { from, at } if area.contains(from) && area.contains(at));
            if self.event.take_if(is_click).is_some() {
                clicked = Some(place);
                self.state.clicked = if let Prompt::Command(it) = prompt { Some(it) } else { None };
            }
            end = start;
        }
        clicked
    }
}
