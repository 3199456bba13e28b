//! What a prompt calls a key or a button.

use super::{Device, DeviceEvent, Key, Mouse, Pad, PadEvent, PadId, Source};

/// What is known of the player's devices: which is in hand, and how the keys are marked.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    pub device: Device,
    /// Whether the last press was on a touch screen.
    pub is_touch: bool,
    marks: Vec<(Key, char)>,
}

impl Labels {
    pub(crate) fn handle(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::KeyLabel(key, mark) => {
                self.marks.retain(|known| known.0 != key);
                self.marks.push((key, mark));
            }
            DeviceEvent::Pad(pad, PadEvent::Down(_)) => self.is_touch = pad == PadId::TOUCH,
            DeviceEvent::Touch(..) => (self.device, self.is_touch) = (Device::Pad, true),
            DeviceEvent::Down(source) => {
                self.device = source.device();
                self.is_touch &= self.device == Device::Pad;
            }
            _ => {}
        }
    }

    pub(crate) fn of(&self, source: Source) -> String {
        use Source::{Key as K, Mouse as M, Pad as P};
        let short = match source {
            K(Key::Escape) => "Esc",
            K(Key::Left) | P(Pad::Left) => "←",
            K(Key::Right) | P(Pad::Right) => "→",
            K(Key::Up) | P(Pad::Up) => "↑",
            K(Key::Down) | P(Pad::Down) => "↓",
            P(Pad::StickLeft) => "Stick ←",
            P(Pad::StickRight) => "Stick →",
            P(Pad::StickUp) => "Stick ↑",
            P(Pad::StickDown) => "Stick ↓",
            P(Pad::RightStickLeft) => "R Stick ←",
            P(Pad::RightStickRight) => "R Stick →",
            P(Pad::RightStickUp) => "R Stick ↑",
            P(Pad::RightStickDown) => "R Stick ↓",
            M(Mouse::Left) => "L Click",
            M(Mouse::Right) => "R Click",
            M(Mouse::Middle) => "M Click",
            _ => {
                let mark = self.marks.iter().find(|known| source == K(known.0));
                let name = || source.name().replace("Left", "L ").replace("Right", "R ");
                return mark.map_or_else(name, |&(_, mark)| capital(mark).into());
            }
        };
        short.into()
    }
}

/// A letter as a key shows it. `ß` has no capital of one letter.
fn capital(mark: char) -> char {
    let mut capitals = mark.to_uppercase();
    capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(mark)
}
