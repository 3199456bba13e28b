//! A key and a pad's button that open something from a screen.

use bb_engine::input::{Controls, Device, DeviceEvent, Key, Pad, Source};
use bb_engine::ui::{Command, Prompt};

/// It stands for whichever of the two is on the device in hand.
#[derive(Clone, Copy)]
pub(super) struct Shortcut(pub Key, pub Pad);

impl Shortcut {
    fn source(self, controls: &Controls) -> Source {
        if controls.device() == Device::Pad { self.1.into() } else { self.0.into() }
    }

    pub(super) fn prompt(self, controls: &Controls) -> Prompt {
        Prompt::Source(self.source(controls))
    }

    /// It gives way where the player has bound it to an action that works menus.
    pub(super) fn is_pressed(self, event: DeviceEvent, controls: &Controls) -> bool {
        let source = self.source(controls);
        event == DeviceEvent::Down(source) && Command::of(source, controls).is_none()
    }
}
