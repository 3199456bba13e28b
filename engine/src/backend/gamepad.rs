//! Game pads, through gilrs.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use super::pads::{Change, Pads};
use crate::input::{DeviceEvent, Pad, PadAxis};

/// Every pad that is plugged in, now or later.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    pads: Pads,
    /// Whether those that were there at the start have been reported.
    counted: bool,
}

impl Gamepads {
    /// Starts listening. Where the system has no pad support, no pad is ever heard.
    pub fn open() -> Self {
        // The default filters would take off a dead zone, which is the game's to choose.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        Self { gilrs: gilrs.ok(), pads: Pads::default(), counted: false }
    }

    /// Hands over what the pads did since the last call.
    pub fn poll(&mut self, mut report: impl FnMut(DeviceEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !std::mem::replace(&mut self.counted, true) {
            for (id, _) in gilrs.gamepads() {
                self.pads.apply(Some(id.into()), Change::Connected, &mut report);
            }
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            if let Some(change) = change(event.event) {
                self.pads.apply(Some(event.id.into()), change, &mut report);
            }
        }
    }
}

fn change(event: EventType) -> Option<Change> {
    Some(match event {
        EventType::Connected => Change::Connected,
        EventType::Disconnected => Change::Disconnected,
        EventType::ButtonPressed(button, _) => Change::Button(pad_button(button)?, true),
        EventType::ButtonReleased(button, _) => Change::Button(pad_button(button)?, false),
        EventType::ButtonChanged(button, pull, _) => match button {
            Button::LeftTrigger2 => Change::Axis(PadAxis::LeftTrigger, pull),
            Button::RightTrigger2 => Change::Axis(PadAxis::RightTrigger, pull),
            _ => return None,
        },
        EventType::AxisChanged(axis, lean, _) => match axis {
            Axis::LeftStickX => Change::Axis(PadAxis::LeftX, lean),
            Axis::LeftStickY => Change::Axis(PadAxis::LeftY, -lean),
            Axis::RightStickX => Change::Axis(PadAxis::RightX, lean),
            Axis::RightStickY => Change::Axis(PadAxis::RightY, -lean),
            _ => return None,
        },
        _ => return None,
    })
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
        Button::LeftThumb => Pad::LeftThumb,
        Button::RightThumb => Pad::RightThumb,
        Button::Start => Pad::Start,
        Button::Select => Pad::Select,
        _ => return None,
    })
}
