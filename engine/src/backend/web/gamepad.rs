//! Game pads, through the browser's Gamepad API, and the page's touch controls.

use super::{announced_list, page};
use crate::backend::pads::Pads;
use crate::input::DeviceEvent;

/// Every pad that is plugged in, now or later.
pub struct Gamepads(Pads);

impl Gamepads {
    /// Starts listening.
    pub fn open() -> Self {
        Self(Pads::default())
    }

    /// Hands over what the pads did since the last call.
    pub fn poll(&mut self, mut report: impl FnMut(DeviceEvent)) {
        for (device, change) in announced_list(page::pad_events(cfg!(feature = "gamepad"))) {
            self.0.apply(device, change, &mut report);
        }
    }
}
