//! A text with the player's own keys put in for `{jump}` and the like.

use std::ops::Range;

use bb_engine::draw::{Font, Pen, TextStyle};
use bb_engine::input::{Button, Controls};
use bb_engine::names;
use bb_engine::prelude::{IVec2, ivec2};

use super::lettering::GOLD;
use crate::rules::buttons::{self, DOWN, LEFT, RIGHT, UP};

/// What `{move}` stands for, in the order that spells WASD.
const MOVE: [Button; 4] = [UP, LEFT, DOWN, RIGHT];

#[derive(Default)]
pub(crate) struct Wording {
    pub text: String,
    /// The bytes of `text` that name keys.
    keys: Vec<Range<usize>>,
}

impl Wording {
    /// Braces round anything but a button's name are left as they are.
    pub(crate) fn new(source: &str, controls: &Controls) -> Self {
        let (source, mut wording) = (source.replace('\t', " "), Self::default());
        for part in source.trim().split_inclusive('}') {
            match braced(part).and_then(|(before, name)| Some((before, named(name)?))) {
                Some((before, buttons)) => {
                    wording.text += before;
                    wording.add_keys(buttons, controls);
                }
                None => wording.text += part,
            }
        }
        wording
    }

    /// Draws `line`, which is a slice of the text, with its keys in gold.
    pub(crate) fn draw_line(
        &self,
        line: &str,
        at: IVec2,
        style: TextStyle,
        font: &Font,
        pen: &mut Pen<'_>,
    ) {
        pen.text(line, at, style);
        for name in self.keys_in(line) {
            let end = font.measure(&line[..name.end], style).x;
            let start = end - font.measure(&line[name.clone()], style).x;
            pen.text(&line[name], at + ivec2(start, 0), style.coloured(GOLD));
        }
    }

    /// The bytes that name keys in such a line.
    fn keys_in(&self, line: &str) -> impl Iterator<Item = Range<usize>> {
        let start = line.as_ptr().addr() - self.text.as_ptr().addr();
        let within = move |at: usize| at.saturating_sub(start).min(line.len());
        let keys = self.keys.iter().map(move |key| within(key.start)..within(key.end));
        keys.filter(|key| !key.is_empty())
    }

    /// Adds the first key of each button, then the second of each, and so on.
    fn add_keys(&mut self, buttons: &[Button], controls: &Controls) {
        for choice in 0.. {
            let labels =
                buttons.iter().map(|&button| controls.labels(button).into_iter().nth(choice));
            let labels = match labels.collect::<Option<Vec<_>>>() {
                Some(labels) => labels,
                None if choice == 0 => vec!["(no key)".into()],
                None => return,
            };
            self.text += if choice == 0 { "" } else { " or " };
            let (start, short) = (self.text.len(), labels.iter().all(|l| l.chars().count() == 1));
            self.text += &labels.join(if short { "" } else { "/" });
            self.keys.push(start..self.text.len());
        }
    }
}

/// Whether a text names the keys that move the hero.
pub(crate) fn tells_how_to_move(source: &str) -> bool {
    source.split_inclusive('}').filter_map(braced).any(|(_, word)| named(word) == Some(&MOVE))
}

/// Each word in braces that is nearly the name of a button, with that name.
pub fn misspelt_buttons(source: &str) -> impl Iterator<Item = (&str, &'static str)> {
    let words = source.split_inclusive('}').filter_map(braced).map(|(_, word)| word);
    words.filter(|word| named(word).is_none()).filter_map(|word| {
        let known = buttons::BOUND.map(Button::name).into_iter().chain(["move"]);
        Some((word, names::nearest(word, known)?))
    })
}

/// What comes before the braces that a text ends with, and what is in them.
fn braced(part: &str) -> Option<(&str, &str)> {
    part.strip_suffix('}')?.rsplit_once('{')
}

fn named(name: &str) -> Option<&'static [Button]> {
    let one = buttons::BOUND.iter().find(|button| names::same(button.name(), name));
    one.map(std::slice::from_ref).or(names::same("move", name).then_some(&MOVE))
}

#[cfg(test)]
mod tests {
    use bb_engine::input::Pad;

    use super::*;

    fn worded(source: &str, controls: &Controls) -> (String, Vec<String>) {
        let wording = Wording::new(source, controls);
        let keys = wording.keys_in(&wording.text).map(|key| wording.text[key].into()).collect();
        (wording.text, keys)
    }

    #[test]
    fn a_button_in_braces_becomes_its_keys_whatever_its_case_and_spacing() {
        let (text, keys) = worded("{move}, then { Jump }!", &buttons::controls());
        assert_eq!(text, "↑←↓→ or WASD, then Space or Z!");
        assert_eq!(keys, ["↑←↓→", "WASD", "Space", "Z"]);
    }

    #[test]
    fn a_button_with_no_key_is_named_by_its_pad_button_or_said_to_have_none() {
        let controls = Controls::default().bind(buttons::JUMP, [Pad::North]);
        assert_eq!(worded("{jump} {shoot}", &controls).0, "North (no key)");
    }

    #[test]
    fn any_other_text_stays_text() {
        for text in ["{fly} {} }{ {jump", "jump} é{é}", "{0} %s \\n"] {
            assert_eq!(worded(text, &buttons::controls()), (text.into(), vec![]));
        }
        assert_eq!(worded("{{shoot}}", &buttons::controls()).0, "{X}");
    }
}
