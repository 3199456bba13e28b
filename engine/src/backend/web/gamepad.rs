//! Game pads, through the browser's Gamepad API.

use super::page;
use crate::backend::stick;
use crate::input::{DeviceEvent, Pad};

/// Each button's number in the API's standard layout.
#[rustfmt::skip]
const BUTTONS: [(u32, Pad); 14] = [
    (0, Pad::South), (1, Pad::East), (2, Pad::West), (3, Pad::North),
    (4, Pad::LeftShoulder), (5, Pad::RightShoulder), (6, Pad::LeftTrigger), (7, Pad::RightTrigger),
    (8, Pad::Select), (9, Pad::Start),
    (12, Pad::Up), (13, Pad::Down), (14, Pad::Left), (15, Pad::Right),
];
const AXES: [[Pad; 2]; 2] = [[Pad::StickLeft, Pad::StickRight], [Pad::StickUp, Pad::StickDown]];

/// Every pad that is plugged in, now or later, as one.
pub struct Gamepads {
    down: [bool; Pad::ALL.len()],
}

impl Gamepads {
    /// Starts listening.
    pub fn open() -> Self {
        Self { down: [false; _] }
    }

    /// Hands over how the pads have changed since the last call.
    pub fn poll(&mut self, mut report: impl FnMut(DeviceEvent)) {
        let held = page::pad_buttons();
        let buttons = BUTTONS.map(|(number, pad)| (pad, held >> number & 1 != 0));
        let stick =
            (0..).zip(AXES).flat_map(|(axis, ends)| stick::ends(ends, page::pad_axis(axis)));
        for (pad, down) in buttons.into_iter().chain(stick) {
            if std::mem::replace(&mut self.down[pad as usize], down) != down {
                report(if down { DeviceEvent::Down } else { DeviceEvent::Up }(pad.into()));
            }
        }
    }
}
