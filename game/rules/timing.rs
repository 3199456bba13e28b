//! Times that the rules take from the art.

use std::sync::OnceLock;

use bb_engine::Clips;
use bb_engine::time::Ticks;

use crate::assets::Assets;

/// A time in one of the built-in animations. A level's own art never changes it.
pub(crate) struct Timing {
    sheet: &'static str,
    tag: &'static str,
    frame: Option<usize>,
    ticks: OnceLock<Ticks>,
}

impl Timing {
    /// How long a tag lasts.
    pub(crate) const fn length(sheet: &'static str, tag: &'static str) -> Self {
        Self { sheet, tag, frame: None, ticks: OnceLock::new() }
    }

    /// How long after a tag begins one of its frames comes up.
    pub(crate) const fn frame(sheet: &'static str, tag: &'static str, frame: usize) -> Self {
        Self { sheet, tag, frame: Some(frame), ticks: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> Ticks {
        *self.ticks.get_or_init(|| {
            let Self { sheet, tag, frame, .. } = *self;
            let clips = Clips::load(&Assets, "sheets", &[sheet]).expect("it is built in");
            let clip = clips.get(sheet, tag);
            let ticks = clip.and_then(|it| frame.map_or(Some(it.length()), |at| it.start_of(at)));
            ticks.unwrap_or_else(|| panic!("the sheet `{sheet}` has no such frame in `{tag}`"))
        })
    }
}
