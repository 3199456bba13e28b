//! What every backend's pads share: their numbers, axes as buttons, and all of them as one.

use crate::input::{DeviceEvent, Pad, PadAxis, PadEvent, PadId};

/// How far an axis must go to press its button, and how far back it must come to release it.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

type Report<'a> = &'a mut dyn FnMut(DeviceEvent);

/// What a platform says of one pad. It may say the same again.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub(crate) enum Change {
    Connected,
    Disconnected,
    Button(Pad, bool),
    /// From -1 to 1.
    Axis(PadAxis, f32),
}

struct State {
    /// The platform's own number for it. The touch controls have none.
    device: Option<usize>,
    id: PadId,
    down: [bool; Pad::ALL.len()],
    axes: [i16; PadAxis::ALL.len()],
}

#[derive(Default)]
pub(crate) struct Pads(Vec<State>);

impl Pads {
    /// Reports what a change to a device, or with none to the touch controls, amounts to.
    pub(crate) fn apply(&mut self, device: Option<usize>, change: Change, report: Report<'_>) {
        let known = self.0.iter().position(|pad| pad.device == device);
        let is_news = !matches!(change, Change::Disconnected);
        let Some(at) = known.or_else(|| is_news.then(|| self.connect(device, report))?) else {
            return;
        };
        match change {
            Change::Connected => {}
            Change::Button(button, down) => self.press(at, button, down, report),
            Change::Axis(axis, value) => self.lean(at, axis, value, report),
            Change::Disconnected => {
                PadAxis::ALL.iter().for_each(|&axis| self.lean(at, axis, 0.0, report));
                Pad::ALL.iter().for_each(|&button| self.press(at, button, false, report));
                report(DeviceEvent::Pad(self.0.remove(at).id, PadEvent::Disconnected));
            }
        }
    }

    fn connect(&mut self, device: Option<usize>, report: Report<'_>) -> Option<usize> {
        let is_free = |id: &PadId| self.0.iter().all(|pad| pad.id != *id);
        let id = match device {
            Some(_) => (0..PadId::TOUCH.0).map(PadId).find(is_free)?,
            None => PadId::TOUCH,
        };
        if id != PadId::TOUCH {
            report(DeviceEvent::Pad(id, PadEvent::Connected));
        }
        self.0.push(State { device, id, down: [false; _], axes: [0; _] });
        Some(self.0.len() - 1)
    }

    fn press(&mut self, at: usize, button: Pad, down: bool, report: Report<'_>) {
        if std::mem::replace(&mut self.0[at].down[button as usize], down) == down {
            return;
        }
        let event = if down { PadEvent::Down } else { PadEvent::Up };
        report(DeviceEvent::Pad(self.0[at].id, event(button)));
        match (down, self.0.iter().filter(|pad| pad.down[button as usize]).count()) {
            (true, 1) => report(DeviceEvent::Down(button.into())),
            (false, 0) => report(DeviceEvent::Up(button.into())),
            _ => {}
        }
    }

    fn lean(&mut self, at: usize, axis: PadAxis, value: f32, report: Report<'_>) {
        let share = (value.clamp(-1.0, 1.0) * f32::from(i16::MAX)).round() as i16;
        if std::mem::replace(&mut self.0[at].axes[axis as usize], share) == share {
            return;
        }
        report(DeviceEvent::Pad(self.0[at].id, PadEvent::Axis(axis, share)));
        // A stick that is flicked across lets go of one end before it presses the other.
        for down in [false, true] {
            for &(button, sign) in ends(axis) {
                let lean = value * sign;
                if !(RELEASE..PRESS).contains(&lean) && (lean >= PRESS) == down {
                    self.press(at, button, down, report);
                }
            }
        }
    }
}

/// The buttons that an axis counts as, each with the sign that presses it.
fn ends(axis: PadAxis) -> &'static [(Pad, f32)] {
    match axis {
        PadAxis::LeftX => &[(Pad::StickLeft, -1.0), (Pad::StickRight, 1.0)],
        PadAxis::LeftY => &[(Pad::StickUp, -1.0), (Pad::StickDown, 1.0)],
        PadAxis::RightX => &[(Pad::RightStickLeft, -1.0), (Pad::RightStickRight, 1.0)],
        PadAxis::RightY => &[(Pad::RightStickUp, -1.0), (Pad::RightStickDown, 1.0)],
        PadAxis::LeftTrigger => &[(Pad::LeftTrigger, 1.0)],
        PadAxis::RightTrigger => &[(Pad::RightTrigger, 1.0)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(pads: &mut Pads, device: Option<usize>, change: Change) -> Vec<DeviceEvent> {
        let mut events = Vec::new();
        pads.apply(device, change, &mut |event| events.push(event));
        events
    }

    fn of(id: u8, event: PadEvent) -> DeviceEvent {
        DeviceEvent::Pad(PadId(id), event)
    }

    #[test]
    fn a_new_pad_takes_the_lowest_free_number_and_the_others_keep_theirs() {
        let pads = &mut Pads::default();
        assert_eq!(told(pads, Some(7), Change::Connected), [of(0, PadEvent::Connected)]);
        assert_eq!(told(pads, Some(7), Change::Connected), []);
        assert_eq!(told(pads, Some(3), Change::Connected), [of(1, PadEvent::Connected)]);
        assert_eq!(told(pads, Some(7), Change::Disconnected), [of(0, PadEvent::Disconnected)]);
        assert_eq!(told(pads, Some(7), Change::Disconnected), []);
        assert_eq!(told(pads, Some(9), Change::Connected), [of(0, PadEvent::Connected)]);
        assert_eq!(told(pads, Some(3), Change::Disconnected), [of(1, PadEvent::Disconnected)]);
    }

    #[test]
    fn a_button_is_down_until_the_last_pad_lets_go_or_is_unplugged() {
        let (pads, south) = (&mut Pads::default(), Pad::South);
        let (down, up) = (PadEvent::Down(south), PadEvent::Up(south));
        let first = told(pads, None, Change::Button(south, true));
        assert_eq!(first, [of(255, down), DeviceEvent::Down(south.into())]);
        let second = told(pads, Some(0), Change::Button(south, true));
        assert_eq!(second, [of(0, PadEvent::Connected), of(0, down)]);
        assert_eq!(told(pads, None, Change::Button(south, false)), [of(255, up)]);
        let last = told(pads, Some(0), Change::Disconnected);
        assert_eq!(last, [of(0, up), DeviceEvent::Up(south.into()), of(0, PadEvent::Disconnected)]);
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let pads = &mut Pads::default();
        let leans = [0.3, 0.52, 0.48, 0.52, 0.4, -1.5, f32::NAN];
        let events =
            leans.map(|lean| told(pads, None, Change::Axis(PadAxis::RightX, lean))).concat();
        assert!(events.contains(&of(255, PadEvent::Axis(PadAxis::RightX, -i16::MAX))));
        let merged: Vec<_> =
            events.into_iter().filter(|event| !matches!(event, DeviceEvent::Pad(..))).collect();
        let press = |end: Pad| [DeviceEvent::Down(end.into()), DeviceEvent::Up(end.into())];
        assert_eq!(merged, [Pad::RightStickRight, Pad::RightStickLeft].map(press).concat());
    }
}
