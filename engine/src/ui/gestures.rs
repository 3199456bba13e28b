//! What the mouse and fingers do on a canvas.

use crate::geom::IVec2;
use crate::input::{DeviceEvent, Mouse, Source, TouchPhase};

/// A step of a stroke, or of a move of the view. Its points are pixels of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The mouse has moved with no stroke in hand.
    Hover(IVec2),
    /// A stroke begins. A finger counts as the left button.
    Press(IVec2, Mouse),
    /// It goes on to here.
    Drag(IVec2),
    /// It ends.
    Release,
    /// It was not meant, and is to be taken back: a second finger has come down, or the system has taken the first.
    Cancel,
    /// Two fingers have moved.
    Pinch {
        /// The point that is now between them.
        about: IVec2,
        /// How far that has moved.
        by: IVec2,
        /// How many times further apart they are.
        scale: f32,
    },
    /// One of those two has been lifted, with this point between them.
    PinchEnd(IVec2),
}

/// Turns device events into [`Gesture`]s, so that one set of tools serves the mouse and touch.
///
/// ```
/// use bb_engine::input::{DeviceEvent, Mouse, TouchPhase};
/// use bb_engine::{geom::ivec2, ui::{Gesture, Gestures}};
///
/// let mut gestures = Gestures::default();
/// let mut touch = |finger, x| {
///     gestures.hear(DeviceEvent::Touch(finger, TouchPhase::Began, ivec2(x, 50)), |at| at.x > 20)
/// };
/// assert_eq!(touch(0, 10), None);
/// assert_eq!(touch(1, 40), Some(Gesture::Press(ivec2(40, 50), Mouse::Left)));
/// assert_eq!(touch(2, 90), Some(Gesture::Cancel));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Gestures {
    pointer: IVec2,
    button: Option<Mouse>,
    /// At most two, which came down on the canvas.
    fingers: Vec<(u8, IVec2)>,
    /// Whether there have been two since there were none. The one that is left then does nothing.
    has_pinched: bool,
}

impl Gestures {
    /// Takes in an event. A stroke begins only where `is_canvas` holds, and may then go anywhere.
    pub fn hear(
        &mut self,
        event: DeviceEvent,
        is_canvas: impl FnOnce(IVec2) -> bool,
    ) -> Option<Gesture> {
        let is_idle = self.button.is_none() && self.fingers.is_empty();
        match event {
            DeviceEvent::Pointer(at) => {
                self.pointer = at;
                self.button.map(|_| Gesture::Drag(at)).or(is_idle.then_some(Gesture::Hover(at)))
            }
            DeviceEvent::Down(Source::Mouse(button)) if is_idle => {
                self.button = is_canvas(self.pointer).then_some(button);
                self.button.map(|button| Gesture::Press(self.pointer, button))
            }
            DeviceEvent::Up(Source::Mouse(button)) => {
                self.button.take_if(|held| *held == button).map(|_| Gesture::Release)
            }
            DeviceEvent::Touch(finger, TouchPhase::Began, at) => {
                if self.button.is_some() || self.fingers.len() == 2 || is_idle && !is_canvas(at) {
                    return None;
                }
                self.fingers.push((finger, at));
                self.has_pinched = !is_idle;
                Some(if is_idle { Gesture::Press(at, Mouse::Left) } else { Gesture::Cancel })
            }
            DeviceEvent::Touch(finger, phase, at) => self.touch(finger, phase, at),
            DeviceEvent::FocusLost => {
                (self.button, self.fingers) = Default::default();
                (!is_idle).then_some(Gesture::Release)
            }
            _ => None,
        }
    }

    fn touch(&mut self, finger: u8, phase: TouchPhase, at: IVec2) -> Option<Gesture> {
        let (place, before) = (self.fingers.iter().position(|it| it.0 == finger)?, self.pair());
        if phase == TouchPhase::Moved {
            self.fingers[place].1 = at;
        } else {
            self.fingers.remove(place);
        }
        match (before, self.pair(), phase) {
            (Some((from, was)), Some((about, is)), _) => {
                Some(Gesture::Pinch { about, by: about - from, scale: is / was })
            }
            (Some((about, _)), None, _) => Some(Gesture::PinchEnd(about)),
            _ if self.has_pinched => None,
            (.., TouchPhase::Moved) => Some(Gesture::Drag(at)),
            (.., TouchPhase::Ended) => Some(Gesture::Release),
            _ => Some(Gesture::Cancel),
        }
    }

    /// The point between two fingers, and how far apart they are.
    fn pair(&self) -> Option<(IVec2, f32)> {
        let [(_, a), (_, b)] = self.fingers[..] else { return None };
        Some(((a + b) / 2, (a - b).as_vec2().length().max(1.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::ivec2;

    fn heard(events: &[DeviceEvent]) -> Vec<Gesture> {
        let mut gestures = Gestures::default();
        events.iter().filter_map(|&event| gestures.hear(event, |at| at.x > 0)).collect()
    }

    #[test]
    fn the_finger_that_is_left_after_a_pinch_draws_nothing() {
        use TouchPhase::*;
        let steps = [
            (0, Began, 10),
            (1, Began, 30),
            (1, Moved, 50),
            (1, Ended, 50),
            (0, Moved, 20),
            (0, Ended, 20),
        ];
        let events = steps.map(|(finger, phase, x)| DeviceEvent::Touch(finger, phase, ivec2(x, 0)));
        let about = ivec2(30, 0);
        let pinch = Gesture::Pinch { about, by: ivec2(10, 0), scale: 2.0 };
        assert_eq!(heard(&events)[1..], [Gesture::Cancel, pinch, Gesture::PinchEnd(about)]);
    }

    #[test]
    fn a_stroke_is_ended_by_its_own_button_and_may_leave_the_canvas() {
        let [left, right] = [Mouse::Left, Mouse::Right].map(Source::from);
        let (inside, outside) = (ivec2(5, 5), ivec2(-5, 5));
        let events = [
            DeviceEvent::Pointer(inside),
            DeviceEvent::Down(right),
            DeviceEvent::Down(left),
            DeviceEvent::Up(left),
            DeviceEvent::Pointer(outside),
            DeviceEvent::Up(right),
            DeviceEvent::Down(left),
        ];
        let stroke =
            [Gesture::Press(inside, Mouse::Right), Gesture::Drag(outside), Gesture::Release];
        assert_eq!(heard(&events)[1..], stroke);
    }
}
