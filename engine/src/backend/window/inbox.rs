//! A frame's events, and the rules for making them that hold on every platform.

use super::fit::Fit;
use crate::files::Dropped;
use crate::geom::{IVec2, Vec2};
use crate::input::{DeviceEvent, Key, Mouse, TouchPhase};
use crate::limits;

/// macOS types these private characters for the arrows and the other keys that have none.
const FUNCTION_KEYS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

pub(super) struct Inbox {
    pub events: Vec<DeviceEvent>,
    pub dropped: Vec<Dropped>,
    /// Where the view is on show.
    pub fit: Fit,
    labels: [Option<char>; Key::ALL.len()],
    pointer: Option<IVec2>,
    held: [bool; Mouse::ALL.len()],
    /// The part of a notch that has not been reported.
    wheel: Vec2,
    /// The platform's number for each finger that is down, at ours.
    fingers: Vec<Option<u64>>,
}

impl Inbox {
    pub(crate) fn new(fit: Fit) -> Self {
        Self {
            events: Vec::new(),
            dropped: Vec::new(),
            fit,
            labels: [None; _],
            pointer: None,
            held: [false; _],
            wheel: Vec2::ZERO,
            fingers: Vec::new(),
        }
    }

    pub(crate) fn key(&mut self, key: Option<Key>, down: bool) {
        self.events.extend(match (key, down) {
            (Some(key), true) => Some(DeviceEvent::Down(key.into())),
            (Some(key), false) => Some(DeviceEvent::Up(key.into())),
            (None, _) => down.then_some(DeviceEvent::UnknownKey),
        });
    }

    pub(crate) fn typed(&mut self, character: char) {
        if is_text(character) {
            self.events.push(DeviceEvent::Typed(character));
        }
    }

    /// Types text as one line.
    pub(crate) fn pasted(&mut self, text: &str) {
        let line = text.trim_matches(['\r', '\n']).replace("\r\n", " ");
        for character in line.chars().take(limits::PASTE) {
            self.typed(if character.is_whitespace() { ' ' } else { character });
        }
    }

    /// Takes in that a key types this with no Shift. A keyboard of two alphabets is marked with
    /// both, so a Latin label is kept.
    pub(crate) fn label(&mut self, key: Key, typed: char) {
        let mut capitals = typed.to_uppercase();
        let label = capitals.next().filter(|_| capitals.len() == 0).unwrap_or(typed);
        let known = &mut self.labels[key as usize];
        let keeps = known.is_some_and(|old| old == label || (is_latin(old) && !is_latin(label)));
        if has_label(key) && is_text(label) && !keeps {
            *known = Some(label);
            self.events.push(DeviceEvent::KeyLabel(key, label));
        }
    }

    /// Whether this is the V of shortcuts: the key so marked, or on other alphabets the one in its place.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn is_v(&self, key: Key) -> bool {
        let latin = self.labels[key as usize].filter(|&label| is_latin(label));
        latin.map_or(key == Key::V, |label| label == 'V')
    }

    pub(crate) fn pointer(&mut self, at: Vec2) {
        let at = self.fit.in_view(at);
        if self.pointer.replace(at) != Some(at) {
            self.events.push(DeviceEvent::Pointer(at));
        }
    }

    pub(crate) fn click(&mut self, button: Mouse, down: bool) {
        let was_down = std::mem::replace(&mut self.held[button as usize], down);
        self.events.extend(was_down.then_some(DeviceEvent::Up(button.into())));
        self.events.extend(down.then_some(DeviceEvent::Down(button.into())));
    }

    pub(crate) fn wheel(&mut self, notches: Vec2) {
        self.wheel += notches;
        let whole = self.wheel.trunc();
        self.wheel -= whole;
        if whole != Vec2::ZERO {
            self.events.push(DeviceEvent::Wheel(whole.as_ivec2()));
        }
    }

    pub(crate) fn touch(&mut self, finger: u64, phase: TouchPhase, at: Vec2) {
        let find = |fingers: &[_], wanted| fingers.iter().position(|&known| known == wanted);
        let number = match find(&self.fingers, Some(finger)) {
            Some(number) => number,
            None if phase != TouchPhase::Began => return,
            None => find(&self.fingers, None).unwrap_or_else(|| {
                self.fingers.push(None);
                self.fingers.len() - 1
            }),
        };
        self.fingers[number] =
            matches!(phase, TouchPhase::Began | TouchPhase::Moved).then_some(finger);
        self.events.push(DeviceEvent::Touch(number as u8, phase, self.fit.in_view(at)));
    }
}

fn is_text(character: char) -> bool {
    !character.is_control() && !FUNCTION_KEYS.contains(&character)
}

/// Unicode has the Latin letters, their accents and the common marks before Greek.
pub(super) fn is_latin(character: char) -> bool {
    character < '\u{370}'
}

/// The digits are left out: a layout that needs Shift for them still has them on the same keys.
fn has_label(key: Key) -> bool {
    use Key::*;
    (key as usize) <= (Z as usize)
        || matches!(key, Comma | Period | Slash | Semicolon | Apostrophe | Minus | Equal)
        || matches!(key, LeftBracket | RightBracket | Backslash | Grave | IntlBackslash)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{ivec2, vec2};

    fn after(work: impl FnOnce(&mut Inbox)) -> Vec<DeviceEvent> {
        let mut inbox = Inbox::new(Fit::new(ivec2(100, 100), ivec2(200, 200), true));
        work(&mut inbox);
        inbox.events
    }

    #[test]
    fn a_paste_is_one_line_of_bounded_length() {
        let typed: Vec<_> = "a b c dé".chars().map(DeviceEvent::Typed).collect();
        assert_eq!(after(|inbox| inbox.pasted("a\r\nb\nc\td\0é\r\n")), typed);
        assert_eq!(after(|inbox| inbox.pasted(&"é".repeat(1 << 20))).len(), limits::PASTE);
    }

    #[test]
    fn a_label_is_told_once_as_a_capital_and_a_latin_one_is_kept() {
        let typed = [(Key::W, 'ц'), (Key::W, 'z'), (Key::W, 'Z'), (Key::W, 'ц'), (Key::Minus, 'ß')];
        let events = after(|inbox| {
            typed.into_iter().for_each(|(key, typed)| inbox.label(key, typed));
            inbox.label(Key::Digit1, '&');
        });
        let told = [(Key::W, 'Ц'), (Key::W, 'Z'), (Key::Minus, 'ß')];
        assert_eq!(events, told.map(|(key, label)| DeviceEvent::KeyLabel(key, label)));
    }

    #[test]
    fn small_turns_of_a_wheel_add_up_to_notches() {
        let events = after(|inbox| (0..9).for_each(|_| inbox.wheel(vec2(0.0, -0.25))));
        assert_eq!(events, [DeviceEvent::Wheel(ivec2(0, -1)); 2]);
    }

    #[test]
    fn a_finger_keeps_its_number_until_it_is_lifted() {
        use TouchPhase::*;
        let steps = [(900, Began), (41, Began), (900, Ended), (7, Moved), (41, Moved), (8, Began)];
        let events = after(|inbox| {
            steps.into_iter().for_each(|(finger, phase)| inbox.touch(finger, phase, vec2(9.0, 4.0)))
        });
        let told = [(0, Began), (1, Began), (0, Ended), (1, Moved), (0, Began)];
        assert_eq!(events, told.map(|(n, phase)| DeviceEvent::Touch(n, phase, ivec2(4, 2))));
    }
}
