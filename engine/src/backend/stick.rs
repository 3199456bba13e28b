//! A stick as four buttons.

use crate::input::Pad;

/// How far the stick must lean to press a direction, and how far back it must come to release it.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

/// Whether each end of an axis is now down. One that is neither pressed nor released is left out.
pub fn ends([low, high]: [Pad; 2], lean: f32) -> impl Iterator<Item = (Pad, bool)> {
    let ends = [(low, -lean), (high, lean)].into_iter();
    ends.filter(|end| !(RELEASE..PRESS).contains(&end.1)).map(|(pad, lean)| (pad, lean >= PRESS))
}
