//! Game pads, through gilrs.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

use super::stick;
use crate::input::{DeviceEvent, Pad};

/// Every pad that is plugged in, now or later.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    down: Vec<(GamepadId, Pad)>,
}

impl Gamepads {
    /// Starts listening. Where the system has no pad support, no pad is ever heard.
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), down: Vec::new() }
    }

    /// Hands over what the pads did since the last call.
    pub fn poll(&mut self, mut report: impl FnMut(DeviceEvent)) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    if let Some(pad) = pad_button(button) {
                        let down = matches!(event.event, EventType::ButtonPressed(..));
                        self.set(event.id, pad, down, &mut report);
                    }
                }
                EventType::AxisChanged(axis, lean, _) => {
                    let ends = match axis {
                        Axis::LeftStickX => [Pad::StickLeft, Pad::StickRight],
                        Axis::LeftStickY => [Pad::StickDown, Pad::StickUp],
                        _ => continue,
                    };
                    for (pad, down) in stick::ends(ends, lean) {
                        self.set(event.id, pad, down, &mut report);
                    }
                }
                EventType::Disconnected => {
                    for (_, pad) in self.down.extract_if(.., |held| held.0 == event.id) {
                        report(DeviceEvent::Up(pad.into()));
                    }
                }
                _ => {}
            }
        }
    }

    fn set(&mut self, id: GamepadId, pad: Pad, down: bool, report: &mut impl FnMut(DeviceEvent)) {
        match (self.down.iter().position(|&held| held == (id, pad)), down) {
            (None, true) => {
                self.down.push((id, pad));
                report(DeviceEvent::Down(pad.into()));
            }
            (Some(at), false) => {
                self.down.remove(at);
                report(DeviceEvent::Up(pad.into()));
            }
            _ => {}
        }
    }
}

fn pad_button(button: Button) -> Option<Pad> {
    Some(match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::North => Pad::North,
        Button::West => Pad::West,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::LeftTrigger => Pad::LeftShoulder,
        Button::RightTrigger => Pad::RightShoulder,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::Start => Pad::Start,
        Button::Select => Pad::Select,
        _ => return None,
    })
}
