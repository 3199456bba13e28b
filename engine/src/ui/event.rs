//! From device events to what widgets answer to.

use super::Command;
use crate::geom::IVec2;
use crate::input::{Controls, DeviceEvent, Key, Mouse, Source, TouchPhase};
use crate::time::Ticks;

/// A held direction repeats after this long, and then this often.
const REPEAT_DELAY: Ticks = Ticks(20);
const REPEAT_EVERY: Ticks = Ticks(5);
/// The notches of the wheel that Page Up and Page Down stand for.
const PAGE: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UiEvent {
    /// With whether it comes from a key that is being held.
    Command(Command, bool),
    Typed(char),
    Hover(IVec2),
    /// The mouse's button or a finger has come down at `from`, and has just moved by `by` to `at`.
    Drag {
        from: IVec2,
        at: IVec2,
        by: IVec2,
    },
    Click {
        from: IVec2,
        at: IVec2,
    },
    Wheel(i32),
}

/// A pad does not repeat and each keyboard has its own pace, so repeating is done here.
#[derive(Default)]
pub(crate) struct Interpreter {
    /// The last press, if it gave a command, and for how long it has been held.
    commanding: Option<(Source, Command, Ticks)>,
    pointer: IVec2,
    /// Where the mouse's button or a finger came down, and which finger.
    pressed: Option<(IVec2, Option<u8>)>,
}

impl Interpreter {
    /// It must hear every event but a key's own repeats. Unless a menu `listens`, nothing begins.
    /// While a menu `is_typing`, letters are no commands.
    pub(crate) fn hear(
        &mut self,
        event: DeviceEvent,
        controls: &Controls,
        listens: bool,
        is_typing: bool,
    ) -> Option<UiEvent> {
        const LEFT: Source = Source::Mouse(Mouse::Left);
        let heard = match event {
            DeviceEvent::Down(LEFT) if listens => self.press(self.pointer, None),
            DeviceEvent::Up(LEFT) => self.release(None),
            DeviceEvent::Pointer(at) if at != self.pointer => {
                self.slide(at, None).or(Some(UiEvent::Hover(at)))
            }
            DeviceEvent::Touch(finger, phase, at) => match phase {
                TouchPhase::Began if listens && self.pressed.is_none() => {
                    self.press(at, Some(finger))
                }
                TouchPhase::Began => None,
                TouchPhase::Moved => self.slide(at, Some(finger)),
                TouchPhase::Ended => self.release(Some(finger)),
                TouchPhase::Cancelled => self.release(Some(finger)).and(None),
            },
            DeviceEvent::Wheel(notches) => Some(UiEvent::Wheel(notches.y)),
            DeviceEvent::Down(Source::Key(Key::PageUp)) => Some(UiEvent::Wheel(-PAGE)),
            DeviceEvent::Down(Source::Key(Key::PageDown)) => Some(UiEvent::Wheel(PAGE)),
            DeviceEvent::Down(source) => {
                let types = is_typing && matches!(source, Source::Key(_));
                let command =
                    if types { Command::always(source) } else { Command::of(source, controls) };
                self.commanding = command.filter(|_| listens).map(|it| (source, it, Ticks::ZERO));
                command.map(|command| UiEvent::Command(command, false))
            }
            DeviceEvent::Up(source) => self.commanding.take_if(|held| held.0 == source).and(None),
            DeviceEvent::Typed(letter) if !self.holds_letter() => Some(UiEvent::Typed(letter)),
            DeviceEvent::FocusLost => {
                (self.commanding, self.pressed) = (None, None);
                None
            }
            _ => None,
        };
        heard.filter(|_| listens)
    }

    /// Whether a key that could type has been taken as a command, and so must not type too.
    fn holds_letter(&self) -> bool {
        matches!(self.commanding, Some((key @ Source::Key(_), ..)) if Command::always(key).is_none())
    }

    fn press(&mut self, at: IVec2, finger: Option<u8>) -> Option<UiEvent> {
        (self.pointer, self.pressed) = (at, Some((at, finger)));
        self.slide(at, finger)
    }

    fn slide(&mut self, at: IVec2, finger: Option<u8>) -> Option<UiEvent> {
        let from = self.pressed.filter(|pressed| pressed.1 == finger).map(|pressed| pressed.0);
        let by = at.saturating_sub(self.pointer);
        if from.is_some() || finger.is_none() {
            self.pointer = at;
        }
        from.map(|from| UiEvent::Drag { from, at, by })
    }

    fn release(&mut self, finger: Option<u8>) -> Option<UiEvent> {
        let (from, _) = self.pressed.take_if(|pressed| pressed.1 == finger)?;
        Some(UiEvent::Click { from, at: self.pointer })
    }

    /// Whether the mouse's button or a finger is down.
    pub(crate) fn is_pressed(&self) -> bool {
        self.pressed.is_some()
    }

    /// Forgets a press that began on a scene which is no longer on top.
    pub(crate) fn drop_press(&mut self) {
        self.pressed = None;
    }

    /// Lets a tick pass, and returns the command that is due again.
    pub(crate) fn tick(&mut self) -> Option<UiEvent> {
        let (_, command, age) = self.commanding.as_mut()?;
        age.count_up();
        let due = age.0.checked_sub(REPEAT_DELAY.0)?.is_multiple_of(REPEAT_EVERY.0);
        let repeats = matches!(command, Command::Move(_) | Command::Erase | Command::Delete);
        (due && repeats).then_some(UiEvent::Command(*command, true))
    }
}
