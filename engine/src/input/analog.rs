//! From sticks and triggers as a pad reports them to a tick's axes.

use super::{PadAxis, PadId, PlayerInput, Stick};
use crate::geom::Vec2;

/// A worn stick rests up to this far from its middle, and may reach no further than the other.
const DEAD_ZONE: f32 = 0.2;
const OUTER_ZONE: f32 = 0.95;
const TRIGGER_DEAD_ZONE: f32 = 0.05;

/// Where each pad's axes stand. Of several pads, the one that leans furthest counts.
#[derive(Clone, Debug, Default)]
pub(super) struct Analog(Vec<(PadId, [f32; PadAxis::ALL.len()])>);

impl Analog {
    pub(crate) fn set(&mut self, pad: PadId, axis: PadAxis, lean: i16) {
        let known = self.0.iter().position(|known| known.0 == pad);
        let at = known.unwrap_or_else(|| {
            self.0.push((pad, Default::default()));
            self.0.len() - 1
        });
        self.0[at].1[axis as usize] = f32::from(lean) / f32::from(i16::MAX);
    }

    pub(crate) fn forget(&mut self, pad: PadId) {
        self.0.retain(|known| known.0 != pad);
    }

    pub(crate) fn stick(&self, stick: Stick) -> Vec2 {
        let leans = self.0.iter().map(|pad| Vec2::from(stick.axes().map(|it| pad.1[it as usize])));
        let lean = leans.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        lean.normalize_or_zero() * beyond(DEAD_ZONE, lean.length())
    }

    pub(crate) fn fill(&self, mut input: PlayerInput) -> PlayerInput {
        for trigger in [PadAxis::LeftTrigger, PadAxis::RightTrigger] {
            let pull = self.0.iter().map(|pad| pad.1[trigger as usize]).fold(0.0, f32::max);
            input = input.with_axis(trigger, beyond(TRIGGER_DEAD_ZONE, pull));
        }
        [Stick::Left, Stick::Right]
            .into_iter()
            .fold(input, |to, it| to.with_stick(it, self.stick(it)))
    }
}

fn beyond(dead_zone: f32, lean: f32) -> f32 {
    ((lean - dead_zone) / (OUTER_ZONE - dead_zone)).clamp(0.0, 1.0)
}
